// Table talk: a strip of reactions in the header, and a sheet with the latest lines and the field to write in.

import { icon } from "./blocks.js";
import { element, part, redraw } from "./dom.js";
import { announce, openSheet, sheet, toast } from "./overlays.js";
import { say } from "./words.js";

/** @import { Remark, Reply, State } from "./protocol.js" */

const REACTIONS = ["👍", "😂", "😱", "😭", "🤔", "🔥"];

/** @param {Remark[]} lines */
export function remarks(lines) {
  return lines.map(({ name, text }) =>
    element("li", {}, element("b", { dir: "auto" }, name), " ", element("bdi", {}, text)),
  );
}

export class Talk {
  #opener = part("#open-talk");
  #write = element("button", { className: "icon", onclick: () => this.#openSheet() }, icon("m4 20 1-5L16 4l4 4L9 19z"));
  #strip = element("div", { id: "reactions", role: "group", hidden: true });
  #list = element("ul", { className: "remarks" });
  /** It outlasts its sheet, so a half-written line is not lost. */
  #field = element("input", { required: true, autocomplete: "off", enterKeyHint: "send" });
  /** @type {Set<string> | undefined} The lines of the last state. Those of a page's first are not news. */
  #heard;
  #send;

  /** @param {(text: string) => Promise<Reply>} send */
  constructor(send) {
    this.#send = send;
    const keys = REACTIONS.map((sign) =>
      element("button", { className: "icon", onclick: () => this.#react(sign) }, sign),
    );
    this.#strip.append(...keys, this.#write);
    this.#opener.before(this.#strip);
    this.#opener.onclick = () => {
      this.#unfold(true);
      keys[0].focus();
    };
    const foldFrom = (/** @type {Event} */ { target }) =>
      (target instanceof Node && this.#strip.contains(target)) || this.#unfold(false);
    for (const elsewhere of ["pointerdown", "focusin"]) addEventListener(elsewhere, foldFrom, { capture: true });
    this.#strip.addEventListener("keydown", ({ key }) => key === "Escape" && this.#opener.focus());
    sheet.addEventListener("open", () => this.#unfold(false));
  }

  /**
   * @param {Pick<State, "talk" | "result">} state
   * @returns {Remark[]} The new lines.
   */
  show({ talk, result }) {
    part("header").classList.toggle("reacting", Boolean(talk && result));
    this.#opener.hidden = this.#strip.hidden = !talk;
    if (!talk && this.#field.isConnected) sheet.close();
    this.#strip.setAttribute("aria-label", say("live-talk"));
    this.#write.setAttribute("aria-label", say("live-write"));
    this.#field.maxLength = talk?.longest ?? 0;
    const lines = talk?.lines ?? [];
    redraw(this.#list, lines, () => remarks(lines));
    const keyOf = (/** @type {Remark} */ { seat, at }) => `${seat} ${at}`;
    const fresh = lines.filter((line) => this.#heard && !this.#heard.has(keyOf(line)));
    if (talk) this.#heard = new Set(lines.map(keyOf));
    for (const { name, text } of fresh) announce(say("live-says", { name, text }));
    return fresh;
  }

  /** @param {boolean} open A wide window has room for the strip all the time. */
  #unfold(open) {
    part("header").classList.toggle("unfolded", open);
    this.#opener.setAttribute("aria-expanded", String(open));
  }

  /** @param {string} sign */
  async #react(sign) {
    this.#opener.focus();
    this.#unfold(false);
    toast((await this.#send(sign)).text);
  }

  #openSheet() {
    const field = this.#field;
    field.placeholder = say("live-talk-field");
    field.setAttribute("aria-label", say("live-talk"));
    const submit = element("button", { className: "button primary" }, say("live-send"));
    const form = element("form", {}, field, submit);
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      const { ok, text } = await this.#send(field.value);
      submit.disabled = false;
      if (!ok) return toast(text);
      field.value = "";
      if (form.isConnected) sheet.close();
    };
    openSheet(say("live-talk"), [this.#list, form]);
    field.focus({ preventScroll: true });
    part("#sheet").scrollTop = part("#sheet").scrollHeight;
  }
}
