// A Mini App opened on a phone. Inside its frame, `web-app.js` stands in for Telegram's script.

import { element, find } from "./dom.js";

export class MiniApp {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #phone;
  #leave;
  #closed;
  #changed;

  /**
   * @param {HTMLElement} phone
   * @param {() => void} closed
   * @param {() => void} changed Told when `asks` may have changed.
   */
  constructor(phone, closed, changed) {
    this.#phone = phone;
    this.#leave = find(phone, ".leave-app", HTMLButtonElement);
    this.#closed = closed;
    this.#changed = changed;
  }

  get isOpen() {
    return Boolean(this.#frame);
  }

  /** Whether the table asks for a move. */
  get asks() {
    return Boolean(this.#prompt?.matches(".my-turn"));
  }

  get #prompt() {
    return this.#frame?.contentDocument?.querySelector("#prompt");
  }

  /**
   * @param {string} url
   * @param {string} initData
   */
  open(url, initData) {
    this.#frame?.remove();
    const { pathname, search } = new URL(url); // The demo may have been opened as localhost.
    const src = `${pathname}${search}#${new URLSearchParams({ tgWebAppData: initData })}`;
    this.#frame = element("iframe", { src, title: "Table", onload: () => this.#loaded() });
    this.#frame.addEventListener("telegram", (event) => {
      const call = "detail" in event && event.detail; // The frame has a CustomEvent class of its own.
      if (call === "close") this.close();
      else if (call === "show back" || call === "hide back") this.#offer(call === "show back");
    });
    this.#phone.append(this.#frame);
    this.#offer(false);
  }

  close() {
    if (!this.#frame) return;
    this.#frame.remove();
    this.#frame = undefined;
    this.#leave.hidden = true;
    this.#closed();
    this.#changed();
  }

  focus() {
    this.#frame?.focus();
  }

  #loaded() {
    if (this.#prompt) new MutationObserver(this.#changed).observe(this.#prompt, { attributeFilter: ["class"] });
    this.#changed();
    this.focus();
  }

  /** @param {boolean} back As in Telegram, the app's Back takes the place of Close. */
  #offer(back) {
    const goBack = () => this.#frame?.contentWindow?.dispatchEvent(new Event("backButtonClicked"));
    this.#leave.hidden = false;
    this.#leave.textContent = back ? "Back" : "Close";
    this.#leave.onclick = back ? goBack : () => this.close();
  }
}
