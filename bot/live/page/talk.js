// Table talk: a new line appears by its speaker for a while, and a sheet has the latest lines and the field to write in.

import { element, part, redraw, setNumbers } from "./dom.js";
import { announce, openSheet, sheet } from "./overlays.js";
import { say } from "./words.js";

/** @import { Layout } from "./layout.js" */
/** @import { Reply, State } from "./protocol.js" */

export class Talk {
  #opener = part("#open-talk");
  #list = element("ul", { className: "lines" });
  /** @type {string[]} The lines that have been shown. */
  #heard = [];
  #longest = 0;

  /** @param {(text: string) => Promise<Reply>} send */
  constructor(send) {
    this.#opener.onclick = () => this.#open(send);
  }

  /**
   * @param {State} state
   * @param {Layout | undefined} layout
   */
  show({ talk, seats }, layout) {
    this.#opener.hidden = !talk;
    this.#longest = talk?.longest ?? 0;
    const lines = talk?.lines ?? [];
    redraw(this.#list, lines, () =>
      lines.map(({ seat, text }) => element("li", {}, element("b", { dir: "auto" }, seats[seat].name), text)),
    );
    const keys = lines.map((line) => JSON.stringify(line));
    // Lines leave at the top and come at the bottom, and a person may well say the same thing twice.
    const gone = this.#heard.findIndex((_, start) => this.#heard.slice(start).every((key, at) => key === keys[at]));
    const fresh = lines.slice(gone < 0 ? 0 : this.#heard.length - gone);
    this.#heard = keys;
    this.#opener.classList.toggle("has-lines", lines.length > 0);
    for (const { seat, text } of fresh) {
      announce(say("live-says", { name: seats[seat].name, text }));
      if (layout) showBubble(seat, seats[seat].name, text, layout);
    }
  }

  /** @param {(text: string) => Promise<Reply>} send */
  #open(send) {
    const field = element("input", { maxLength: this.#longest, required: true, autocomplete: "off" });
    Object.assign(field, { placeholder: say("live-talk-field"), ariaLabel: say("live-talk"), enterKeyHint: "send" });
    const refusal = element("p", { className: "refusal", role: "alert" });
    const submit = element("button", { className: "button primary" }, say("live-send"));
    const form = element("form", {}, field, submit);
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      const { ok, text } = await send(field.value);
      submit.disabled = false;
      if (!ok) refusal.textContent = text;
      else if (form.isConnected) sheet.close();
    };
    openSheet(say("live-talk"), [this.#list, form, refusal]);
  }
}

/**
 * @param {number} seat
 * @param {string} name A long line covers several seats.
 * @param {string} text
 * @param {Layout} layout
 */
function showBubble(seat, name, text, layout) {
  const { x, y } = layout.seats[seat];
  const near = y > layout.handTop;
  const line = [element("b", { dir: "auto" }, name), " ", element("bdi", {}, text)];
  const bubble = element("p", { className: near ? "bubble near" : "bubble" }, ...line);
  bubble.dataset.seat = String(seat);
  setNumbers(bubble, { along: x / layout.width, y });
  part("#bubbles").querySelector(`[data-seat="${seat}"]`)?.remove();
  part("#bubbles").append(bubble);
  setTimeout(() => bubble.remove(), 4000 + 60 * text.length);
}
