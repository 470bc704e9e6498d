// Making and finding elements, with their types.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/**
 * An element that index.html must have.
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(root, selector, kind) {
  const node = root.querySelector(selector);
  if (!(node instanceof kind)) throw new Error(`${selector} is no ${kind.name}`);
  return node;
}

/**
 * Make a list this long by changing only its end, so that the elements that stay keep their focus.
 * @template {Element} Kind
 * @param {Kind[]} list
 * @param {number} length
 * @param {() => Kind} add Makes an element and puts it into the page.
 */
export function resize(list, length, add) {
  for (const extra of list.splice(length)) extra.remove();
  while (list.length < length) list.push(add());
}
