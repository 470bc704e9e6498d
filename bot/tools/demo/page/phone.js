// One chat on one person's phone.

import { element, find, resize } from "./dom.js";
import { History } from "./history.js";
import { MiniApp } from "./mini-app.js";
import { Suggestions } from "./suggestions.js";

/** @import { Friend, Group, Message } from "./state.js" */
/** @import { Answer } from "./suggestions.js" */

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
  history = new History(this.#part(".scroller"), this);
  #app;
  #input = find(this.root, ".composer input", HTMLInputElement);
  #autoplay = find(this.root, ".autoplay input", HTMLInputElement);
  #chat;
  #follow;
  #pickChat;
  /** @type {Friend | undefined} */
  #viewer;
  /** @type {HTMLButtonElement[]} */
  #holders = [];
  /** @type {number | undefined} */
  #replyTo;
  /** @type {Element | null} */
  #beforeAlert = null;
  #toastTimer = 0;

  /**
   * @param {number} chat
   * @param {string} username
   * @param {(chat: number) => void} follow Goes to the chat that a link has opened.
   * @param {() => void} changed Told when `tableAsks` may have changed.
   * @param {(friend: number) => Phone | undefined} pickChat Goes to a chat of that friend's, as them.
   */
  constructor(chat, username, follow, changed, pickChat) {
    this.#app = new MiniApp(this.root, { closed: () => this.focus(), changed, openLink: (url) => this.open(url) });
    this.#chat = chat;
    this.#follow = follow;
    this.#pickChat = pickChat;
    this.suggestions = new Suggestions(
      this.#part(".suggestions"),
      this.#input,
      username,
      (text) => this.#act("/suggestions", { chat, text }),
      (query, result) => {
        this.history.focusNext();
        this.#act("/send-suggestion", { query, result });
      },
    );
    this.#part(".mention").onclick = () => this.suggestions.type("");
    this.#part(".composer").onsubmit = (event) => {
      event.preventDefault();
      if (this.suggestions.shown) return this.suggestions.chooseFirst();
      this.send(this.#input.value, this.#replyTo);
      this.#input.value = "";
      this.replyTo(undefined);
    };
    this.#part(".start").onclick = () => this.open(`https://t.me/${username}`);
    this.#part(".alert button").onclick = () => this.#closeAlert();
    this.#part(".commands").onclick = () => this.#toggleMenu(username);
    this.#part(".replying button").onclick = () => this.replyTo(undefined);
    this.#autoplay.onchange = () => this.#act("/autoplay", { on: this.#autoplay.checked });
    this.root.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      if (!this.#part(".alert").hidden) this.#closeAlert();
      else if (!this.#part(".menu").hidden) this.#toggleMenu(username);
      else if (this.suggestions.shown) this.suggestions.clear();
      else if (this.#replyTo) this.replyTo(undefined);
      else this.focus();
    };
  }

  /** Whether the live table is open here, and asks for a move. */
  get tableAsks() {
    return this.#app.asks;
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

  /**
   * @param {Message[]} messages
   * @param {Friend} viewer
   * @param {Friend} other
   */
  showPair(messages, viewer, other) {
    this.#showTitle(other.name, "One-to-one chat, without the bot");
    this.root.ariaLabel = "One-to-one chat";
    this.#showMessages(messages, viewer);
    this.#part(".description").textContent = "Press @ below to type the bot's name, and send the game that it offers.";
    this.#part(".description").hidden = messages.length > 0;
    this.#part(".commands").hidden = true;
    this.#part(".mention").hidden = false;
  }

  /** @param {Friend} friend */
  showPrivate(friend) {
    if (friend.autoplay !== this.#viewer?.autoplay) this.#autoplay.checked = friend.autoplay;
    if (friend.autoplay && !this.#viewer?.autoplay) this.#app.close(); // They play from the chat.
    this.#part(".autoplay").hidden = false;
    this.#showTitle(friend.name, "Chat with the bot");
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
    const bar = this.#part(".holders");
    bar.hidden = false;
    resize(this.#holders, friends.length, () => bar.appendChild(element("button")));
    friends.forEach(({ id, name }, index) => {
      const holder = this.#holders[index];
      if (holder.textContent !== name) holder.textContent = name;
      holder.ariaPressed = String(id === viewer.id);
      holder.onclick = () => choose(id);
    });
  }

  focus() {
    const first = [".alert", ".start"].find((part) => !this.#part(part).hidden);
    if (this.#app.isOpen) this.#app.focus();
    else if (first) this.#part(first === ".alert" ? ".alert button" : first).focus();
    else this.history.focus();
  }

  /** @param {Message | undefined} message */
  replyTo(message) {
    this.#setReply(message);
    this.#input.focus();
  }

  /**
   * @param {string} text
   * @param {number} [replyTo]
   */
  async send(text, replyTo) {
    await this.#act("/send", { chat: this.#chat, text, reply_to: replyTo });
    this.history.toBottom();
  }

  /** @param {string} url */
  open(url) {
    return this.#act("/open", { url });
  }

  /** @param {string} query What is then typed there after the bot's name. */
  pickChat(query) {
    if (this.#viewer) this.#pickChat(this.#viewer.id)?.suggestions.type(query);
  }

  /** @param {string} url */
  async openApp(url) {
    const { initData } = await this.#act("/sign-in", {});
    if (initData) this.#app.open(url, initData);
  }

  /**
   * @param {number} message
   * @param {string} data
   */
  async press(message, data) {
    const { text = "", alert } = await this.#act("/press", { chat: this.#chat, message, data });
    if (alert) {
      if (this.#part(".alert").hidden) this.#beforeAlert = document.activeElement;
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
   * @returns {Promise<{ text?: string, alert?: boolean, initData?: string } & Answer>}
   */
  async #act(path, body) {
    try {
      const answer = await post(path, { friend: this.#viewer?.id, ...body });
      if (answer.opened) this.#follow(answer.opened);
      return answer;
    } catch (error) {
      this.#toast(error instanceof Error ? error.message : String(error));
      return {};
    }
  }

  /** @param {Message | undefined} message */
  #setReply(message) {
    this.#replyTo = message?.id;
    this.#part(".replying").hidden = !message;
    this.#part(".replying b").textContent = message ? `Reply to ${message.name}` : "";
    this.#part(".replying span").textContent = message?.text ?? "";
  }

  #closeAlert() {
    this.#part(".alert").hidden = true;
    if (this.#beforeAlert instanceof HTMLElement && this.#beforeAlert.isConnected) this.#beforeAlert.focus();
    else this.focus();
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
        this.#toggleMenu(username);
        this.history.focusNext();
        this.send(inGroup ? `/${command}@${username}` : `/${command}`);
      };
      return element("button", { onclick }, element("b", {}, `/${command}`), description);
    });
    menu.replaceChildren(...entries);
    menu.hidden = !menu.hidden;
    this.#part(".commands").ariaExpanded = String(!menu.hidden);
    (menu.hidden ? this.#part(".commands") : entries.at(0))?.focus();
  }

  /**
   * @param {string} title
   * @param {string} kind
   */
  #showTitle(title, kind) {
    this.root.ariaLabel = title;
    this.#part("header .avatar").textContent = [...title][0];
    this.#part("header .avatar").dataset.colour = String(Math.abs(this.#chat) % 5);
    this.#part("h2").textContent = title;
    this.#part("header p").textContent = kind;
  }

  /**
   * @param {Message[]} messages
   * @param {Friend} viewer
   */
  #showMessages(messages, viewer) {
    if (viewer.id !== this.#viewer?.id) {
      for (const part of [".alert", ".toast", ".menu"]) this.#part(part).hidden = true; // The last holder's.
      this.#setReply(undefined);
      this.suggestions.clear();
    }
    this.#viewer = viewer;
    this.history.show(messages, viewer.id, this.#chat < 0);
  }
}
