// Making and finding elements, with their types.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Older browsers have these only as attributes.
    if (/^(role$|aria)/.test(name)) node.setAttribute(name.replace("aria", "aria-").toLowerCase(), value);
    else Object.assign(node, { [name]: value });
  }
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

/** @param {string} selector */
export function part(selector) {
  return find(document, selector, HTMLElement);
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

/**
 * Leaves an unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Hands numbers to the style sheet, as custom properties.
 * @param {HTMLElement} node
 * @param {Record<string, number>} numbers
 */
export function setNumbers(node, numbers) {
  for (const [name, number] of Object.entries(numbers)) node.style.setProperty(`--${name}`, String(number));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children only if what they show has changed, so that they keep the focus and a press.
 * @param {Element} node
 * @param {unknown} shown
 * @param {() => (Node | string)[]} build
 */
export function redraw(node, shown, build) {
  const key = JSON.stringify(shown);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...build());
}
