// One message as a bubble with its keyboard. Text reaches the page only as text nodes, never as markup.

import { element } from "./dom.js";
import { Keyboard, withSuits } from "./keyboard.js";
import { moment } from "./moments.js";

/** @import { Phone } from "./phone.js" */
/** @import { Button, Entity, Message } from "./state.js" */

const LINKS = /https:\/\/t\.me\/\S+|(?<!\S)\/\w+(?:@\w+)?/g;

export class Bubble {
  root = element("article");
  #photo = element("img", { alt: "Picture" }); // Kept across edits, so that it does not blink.
  #content = element("div", { className: "content" });
  #avatar = element("span", { className: "avatar", ariaHidden: "true" });
  #reply = element("button", { className: "reply", tabIndex: -1, title: "Reply" }, "↩\uFE0E");
  #drawn = "";
  #id = 0;
  #phone;

  /** @param {Phone} phone */
  constructor(phone) {
    this.#phone = phone;
    this.keyboard = new Keyboard((button) => this.#press(button));
    const actions = element("div", { className: "actions" }, this.#reply);
    const bubble = element("div", { className: "bubble" }, this.#avatar, this.#content, actions);
    bubble.onclick = (event) => {
      // A finger cannot hover, so a tap on the message brings out Reply.
      const plain = event.target instanceof Element && !event.target.closest("a, button");
      if (plain && getSelection()?.isCollapsed) this.#reply.focus({ preventScroll: true });
    };
    this.root.append(bubble, this.keyboard.root);
  }

  /**
   * @param {Message} message
   * @param {{ own: boolean, inGroup: boolean }} look
   */
  show(message, { own, inGroup }) {
    const drawn = JSON.stringify([message, own]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#id = message.id;

    const named = inGroup && !own && !message.joined;
    this.root.className = message.joined ? "service" : own ? "own" : "";
    this.root.classList.toggle("wide", Boolean(message.keyboard.length || message.photo));
    this.#avatar.hidden = !named;
    this.#avatar.textContent = [...message.name][0];
    this.#avatar.dataset.colour = String(message.sender % 5);
    this.#reply.ariaLabel = `Reply to ${message.name}`;
    this.#reply.onclick = () => this.#phone.replyTo(message);
    this.#content.replaceChildren(...this.#parts(message, named));
    this.keyboard.show(message.keyboard);
  }

  /**
   * @param {Message} message
   * @param {boolean} named
   */
  *#parts(message, named) {
    const from = [named && message.name, message.via && `via @${message.via}`].filter(Boolean).join(" ");
    if (from) yield element("p", { className: "sender" }, from);
    if (message.reply_to) {
      const { name, text } = message.reply_to;
      yield element("blockquote", {}, element("b", {}, name), element("span", {}, text));
    }
    if (message.photo) {
      const [width, height] = message.photo.size;
      yield Object.assign(this.#photo, { src: `/files/${message.photo.id}`, width, height });
    }
    if (message.document) {
      const { id, name } = message.document;
      yield element("a", { className: "document", href: `/files/${id}`, download: name }, name);
    }
    const text = message.joined ? [`${message.name} joined the group`] : this.#text(message);
    yield element("p", { className: "text" }, ...text);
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
      const piece = over.map(moment).find(Boolean) ?? text.slice(cuts[index], end);
      const link = over.find((span) => span.target)?.target;
      if (!link || over.some((span) => span.type === "code")) {
        return element("span", { className }, ...withSuits(piece));
      }
      /** @param {Event} event */
      const onclick = (event) => {
        event.preventDefault();
        if (link.startsWith("/")) this.#phone.send(link);
        else this.#phone.open(link);
      };
      return element("a", { className, href: "#", onclick }, piece);
    });
  }

  /** @param {Button} button */
  #press(button) {
    if (button.url) this.#phone.open(button.url);
    else if (button.web_app) this.#phone.openApp(button.web_app);
    else if (button.copy_text) this.#phone.copy(button.copy_text);
    else if (typeof button.inline_query === "string") this.#phone.pickChat(button.inline_query);
    else if (button.data) this.#phone.press(this.#id, button.data);
  }
}
