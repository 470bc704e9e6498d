// What the bot suggests while its name is being typed in a chat, as Telegram lists it above the input.

import { element } from "./dom.js";

/** @typedef {{ query?: string, results?: { title: string, description: string }[] }} Answer */

export class Suggestions {
  #list;
  #input;
  #prefix;
  #ask;
  #send;

  /**
   * @param {HTMLElement} list
   * @param {HTMLInputElement} input
   * @param {string} username
   * @param {(text: string) => Promise<Answer>} ask
   * @param {(query: string | undefined, result: number) => void} send
   */
  constructor(list, input, username, ask, send) {
    this.#list = list;
    this.#input = input;
    this.#prefix = `@${username} `;
    this.#ask = ask;
    this.#send = send;
    input.addEventListener("input", () => this.#follow());
  }

  get shown() {
    return !this.#list.hidden;
  }

  /** @param {string} text What follows the bot's name. */
  type(text) {
    this.#input.value = this.#prefix + text;
    this.#input.focus();
    this.#follow();
  }

  chooseFirst() {
    this.#list.querySelector("button")?.click();
  }

  clear() {
    if (this.#input.value.startsWith(this.#prefix)) this.#input.value = "";
    this.#list.hidden = true;
  }

  async #follow() {
    const typed = this.#input.value;
    /** @type {Answer} */
    const answer = typed.startsWith(this.#prefix) ? await this.#ask(typed.slice(this.#prefix.length)) : {};
    if (typed !== this.#input.value) return;
    const entries = (answer.results ?? []).map(({ title, description }, index) => {
      const onclick = () => {
        this.clear();
        this.#send(answer.query, index);
      };
      return element("button", { onclick }, element("b", {}, title), description);
    });
    this.#list.replaceChildren(...entries);
    this.#list.hidden = !entries.length;
  }
}
