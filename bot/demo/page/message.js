// One message as a bubble with its keyboard. Text reaches the page only as text nodes, never as markup.

import { element } from "./dom.js";

/** @import { Phone } from "./phone.js" */
/** @import { Button, Entity, Message } from "./state.js" */

const LINKS = /https:\/\/t\.me\/\S+|(?<!\S)\/\w+(?:@\w+)?/g;

export class Bubble {
  root = element("article");
  #photo = element("img", { alt: "Picture" }); // Kept across edits, so that it does not blink.
  #drawn = "";
  #phone;

  /** @param {Phone} phone */
  constructor(phone) {
    this.#phone = phone;
  }

  /**
   * @param {Message} message
   * @param {{ own: boolean, named: boolean }} look
   */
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

  /** @param {Message} message Its entities count UTF-16 units, as JavaScript does. */
  #text({ text, entities }) {
    const links = [...text.matchAll(LINKS)].map((found) => ({
      type: "link",
      offset: found.index,
      length: found[0].length,
      target: found[0],
    }));
    /** @type {(Entity & { target?: string })[]} */
    const spans = [...entities, ...links];
    const edges = new Set([0, text.length, ...spans.flatMap((span) => [span.offset, span.offset + span.length])]);
    const cuts = [...edges].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const over = spans.filter((span) => span.offset < end && end <= span.offset + span.length);
      const className = over.map((span) => span.type).join(" ");
      const piece = text.slice(cuts[index], end);
      const link = over.find((span) => span.target)?.target;
      if (!link || over.some((span) => span.type === "code")) return element("span", { className }, piece);
      /** @param {Event} event */
      const onclick = (event) => {
        event.preventDefault();
        if (link.startsWith("/")) this.#phone.send(link);
        else this.#phone.open(link);
      };
      return element("a", { className, href: "#", onclick }, piece);
    });
  }

  /**
   * @param {Message} message
   * @param {Button} button
   */
  #button(message, button) {
    const onclick = () => {
      if (button.url) this.#phone.open(button.url);
      else if (button.copy_text) this.#phone.copy(button.copy_text);
      else if (button.data) this.#phone.press(message.id, button.data);
    };
    const className = `${button.style ?? "plain"} ${button.url ? "leaves" : ""}`;
    return element("button", { className, onclick }, button.label);
  }
}
