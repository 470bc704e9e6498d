// One chat on one person's phone.

import { element, find } from "./dom.js";
import { Bubble } from "./message.js";

/** @import { Friend, Group, Message } from "./state.js" */

const TOAST_MS = 2500;

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Phone {
  root = find(document.importNode(find(document, "#phone", HTMLTemplateElement).content, true), ".phone", HTMLElement);
  /** @type {Map<number, Bubble>} */
  #bubbles = new Map();
  #chat;
  /** @type {Friend | undefined} */
  #viewer;
  #holders = "";
  #toastTimer = 0;

  /**
   * @param {number} chat
   * @param {string} username
   */
  constructor(chat, username) {
    this.#chat = chat;
    const composer = find(this.root, ".composer", HTMLFormElement);
    composer.onsubmit = (event) => {
      event.preventDefault();
      this.send(find(composer, "input", HTMLInputElement).value);
      composer.reset();
    };
    this.#part(".start").onclick = () => this.open(`https://t.me/${username}`);
    this.#part(".alert button").onclick = () => (this.#part(".alert").hidden = true);
    this.#part(".commands").onclick = () => this.#toggleMenu(username);
  }

  /**
   * @param {Group} group
   * @param {Friend} viewer
   */
  showGroup(group, viewer) {
    this.root.classList.add("group");
    this.#showTitle(group.title, "Group chat");
    this.#showMessages(group.messages, viewer);
  }

  /** @param {Friend} friend */
  showPrivate(friend) {
    this.#showTitle(friend.name, "Private chat with the bot");
    this.#showMessages(friend.messages, friend);
    this.#part(".description").textContent = friend.description;
    this.#part(".description").hidden = friend.started || !friend.description;
    this.#part(".start").hidden = friend.started;
    this.#part(".composer").hidden = !friend.started;
  }

  /**
   * @param {Friend[]} friends
   * @param {Friend} viewer
   * @param {(id: number) => void} choose
   */
  showHolders(friends, viewer, choose) {
    const holders = `${viewer.id} of ${friends.length}`;
    if (holders === this.#holders) return;
    this.#holders = holders;
    for (const part of [".alert", ".toast", ".menu"]) this.#part(part).hidden = true; // The last holder's.
    const buttons = friends.map(({ id, name }) =>
      element("button", { ariaPressed: String(id === viewer.id), onclick: () => choose(id) }, name),
    );
    this.#part(".holders").replaceChildren("You are", ...buttons);
    this.#part(".holders").hidden = false;
  }

  /** @param {string} text */
  async send(text) {
    await this.#act("/send", { chat: this.#chat, text });
    this.#part(".scroller").scrollTop = 0; // The bottom: the scroller runs upwards.
  }

  /** @param {string} url */
  open(url) {
    return this.#act("/open", { url });
  }

  /**
   * @param {number} message
   * @param {string} data
   */
  async press(message, data) {
    const { text = "", alert } = await this.#act("/press", { chat: this.#chat, message, data });
    if (alert) {
      this.#part(".alert p").textContent = text;
      this.#part(".alert").hidden = false;
      this.#part(".alert button").focus();
    } else if (text) {
      this.#toast(text);
    }
  }

  /** @param {string} text */
  copy(text) {
    navigator.clipboard.writeText(text).then(
      () => this.#toast("Copied"),
      (error) => this.#toast(error.message),
    );
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @returns {Promise<{ text?: string, alert?: boolean }>}
   */
  async #act(path, body) {
    try {
      return await post(path, { friend: this.#viewer?.id, ...body });
    } catch (error) {
      this.#toast(error instanceof Error ? error.message : String(error));
      return {};
    }
  }

  /** @param {string} text */
  #toast(text) {
    const toast = Object.assign(this.#part(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  /** @param {string} username */
  #toggleMenu(username) {
    if (!this.#viewer) return;
    const inGroup = this.#chat !== this.#viewer.id;
    const menu = this.#part(".menu");
    const entries = this.#viewer[inGroup ? "group_menu" : "private_menu"].map(({ command, description }) => {
      const onclick = () => {
        menu.hidden = true;
        this.send(inGroup ? `/${command}@${username}` : `/${command}`);
      };
      return element("button", { onclick }, element("b", {}, `/${command}`), description);
    });
    menu.replaceChildren(...entries);
    menu.hidden = !menu.hidden;
  }

  /**
   * @param {string} title
   * @param {string} kind
   */
  #showTitle(title, kind) {
    this.root.ariaLabel = title;
    this.#part(".avatar").textContent = [...title][0];
    this.#part("h2").textContent = title;
    this.#part("header p").textContent = kind;
  }

  /**
   * @param {Message[]} messages
   * @param {Friend} viewer
   */
  #showMessages(messages, viewer) {
    this.#viewer = viewer;
    const seen = messages.filter((message) => [null, viewer.id].includes(message.only_for));
    for (const [id, bubble] of this.#bubbles) {
      if (!seen.some((message) => message.id === id)) {
        bubble.root.remove();
        this.#bubbles.delete(id);
      }
    }
    const list = this.#part(".messages");
    seen.forEach((message, index) => {
      let bubble = this.#bubbles.get(message.id);
      if (!bubble) {
        bubble = new Bubble(this);
        this.#bubbles.set(message.id, bubble);
        list.insertBefore(bubble.root, list.children[index] ?? null);
      }
      bubble.show(message, { own: message.sender === viewer.id, named: this.#chat !== viewer.id });
    });
  }
}
