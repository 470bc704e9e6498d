// One message as a bubble with its keyboard. Text reaches the page only as text nodes, never as markup.

const LINKS = /https:\/\/t\.me\/\S+|(?<!\S)\/\w+(?:@\w+)?/g;

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export class Bubble {
  root = element("article");
  #photo = element("img", { alt: "Picture" }); // Kept across edits, so that it does not blink.
  #drawn;
  #phone;

  constructor(phone) {
    this.#phone = phone;
  }

  show(message, { own, named }) {
    const drawn = JSON.stringify([message, own]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const bubble = element("div", { className: "bubble" });
    if (message.only_for) bubble.append(element("p", { className: "only-you" }, "Only you can see this"));
    if (named && !own) bubble.append(element("p", { className: "sender" }, message.name));
    if (message.photo) {
      const [width, height] = message.photo.size;
      bubble.append(Object.assign(this.#photo, { src: `/files/${message.photo.id}`, width, height }));
    }
    if (message.document) {
      const { id, name } = message.document;
      bubble.append(element("a", { className: "document", href: `/files/${id}`, download: name }, name));
    }
    bubble.append(element("p", { className: "text" }, ...this.#text(message)));

    const rows = message.keyboard.map((row) =>
      element("div", { className: "row" }, ...row.map((button) => this.#button(message, button))),
    );
    this.root.classList.toggle("own", own);
    this.root.classList.toggle("wide", Boolean(rows.length || message.photo));
    this.root.replaceChildren(bubble, ...rows);
  }

  // Entities count UTF-16 units, as JavaScript does.
  #text({ text, entities }) {
    const links = [...text.matchAll(LINKS)].map((found) => ({
      type: "link",
      offset: found.index,
      length: found[0].length,
      target: found[0],
    }));
    const spans = [...entities, ...links];
    const edges = new Set([0, text.length, ...spans.flatMap((span) => [span.offset, span.offset + span.length])]);
    const cuts = [...edges].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const over = spans.filter((span) => span.offset < end && end <= span.offset + span.length);
      const className = over.map((span) => span.type).join(" ");
      const piece = text.slice(cuts[index], end);
      const link = over.find((span) => span.target);
      if (!link || over.some((span) => span.type === "code")) return element("span", { className }, piece);
      const onclick = (event) => {
        event.preventDefault();
        if (link.target.startsWith("/")) this.#phone.send(link.target);
        else this.#phone.open(link.target);
      };
      return element("a", { className, href: "#", onclick }, piece);
    });
  }

  #button(message, button) {
    const onclick = () => {
      if (button.url) this.#phone.open(button.url);
      else if (button.copy_text) this.#phone.copy(button.copy_text);
      else this.#phone.press(message.id, button.data);
    };
    const className = `${button.style ?? "plain"} ${button.url ? "leaves" : ""}`;
    return element("button", { className, onclick }, button.label);
  }
}
