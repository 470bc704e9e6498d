// A Mini App opened on a phone. This plays the part of Telegram's web clients, which talk to the app's frame.

import { element, find } from "./dom.js";

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#17212b", hint_color: "#5f6b77", button_color: "#1f6fad" },
  dark: { bg_color: "#1b2633", text_color: "#f1f5f9", hint_color: "#93a3b4", button_color: "#2f7fc4" },
};

function theme() {
  return THEMES[document.documentElement.style.colorScheme === "dark" ? "dark" : "light"];
}

export class MiniApp {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #phone;
  #leave;
  #listener;

  /**
   * @param {HTMLElement} phone
   * @param {object} listener
   * @param {() => void} listener.closed
   * @param {() => void} listener.changed Told when `asks` may have changed.
   * @param {(url: string) => void} listener.openLink
   */
  constructor(phone, listener) {
    this.#phone = phone;
    this.#leave = find(phone, ".leave-app", HTMLButtonElement);
    this.#listener = listener;
    addEventListener("message", ({ source, data }) => {
      if (source === this.#frame?.contentWindow) this.#receive(JSON.parse(data));
    });
    new MutationObserver(() => this.#sendTheme()).observe(document.documentElement, { attributeFilter: ["style"] });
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
    const launch = new URLSearchParams({
      tgWebAppData: initData,
      tgWebAppVersion: "8.0",
      tgWebAppPlatform: "weba",
      tgWebAppThemeParams: JSON.stringify(theme()),
    });
    const src = `${pathname}${search}#${launch}`;
    this.#frame = element("iframe", { src, title: "Table", onload: () => this.#loaded() });
    this.#phone.append(this.#frame);
    this.#offer(false);
  }

  close() {
    if (!this.#frame) return;
    this.#frame.remove();
    this.#frame = undefined;
    this.#leave.hidden = true;
    this.#listener.closed();
    this.#listener.changed();
  }

  focus() {
    this.#frame?.focus();
  }

  #loaded() {
    const { changed } = this.#listener;
    if (this.#prompt) new MutationObserver(changed).observe(this.#prompt, { attributeFilter: ["class"] });
    changed();
    this.focus();
  }

  /** @param {{ eventType: string, eventData: { is_visible?: boolean, path_full?: string } }} event */
  #receive({ eventType, eventData }) {
    if (eventType === "web_app_request_theme") this.#sendTheme();
    else if (eventType === "web_app_setup_back_button") this.#offer(Boolean(eventData.is_visible));
    else if (eventType === "web_app_open_tg_link") this.#listener.openLink(`https://t.me${eventData.path_full}`);
    else if (eventType === "web_app_close") this.close();
  }

  /**
   * @param {string} eventType
   * @param {object} [eventData]
   */
  #send(eventType, eventData) {
    this.#frame?.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), location.origin);
  }

  #sendTheme() {
    this.#send("theme_changed", { theme_params: theme() });
  }

  /** @param {boolean} back As in Telegram, the app's Back takes the place of Close. */
  #offer(back) {
    this.#leave.hidden = false;
    this.#leave.textContent = back ? "Back" : "Close";
    this.#leave.onclick = back ? () => this.#send("back_button_pressed") : () => this.close();
  }
}
