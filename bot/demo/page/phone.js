// One chat on one person's phone.

import { Bubble, element } from "./message.js";

const TOAST_MS = 2500;

export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Phone {
  root = document.querySelector("#phone").content.firstElementChild.cloneNode(true);
  #bubbles = new Map();
  #chat;
  #viewer;
  #holders;
  #toastTimer;

  constructor(chat, username) {
    this.#chat = chat;
    const composer = this.#part(".composer");
    composer.onsubmit = (event) => {
      event.preventDefault();
      this.send(composer.elements.text.value);
      composer.reset();
    };
    this.#part(".start").onclick = () => this.open(`https://t.me/${username}`);
    this.#part(".alert button").onclick = () => (this.#part(".alert").hidden = true);
    this.#part(".commands").onclick = () => this.#toggleMenu(username);
  }

  showGroup(group, viewer) {
    this.root.classList.add("group");
    this.#showTitle(group.title, "Group chat");
    this.#showMessages(group.messages, viewer);
  }

  showPrivate(friend) {
    this.#showTitle(friend.name, "Private chat with the bot");
    this.#showMessages(friend.messages, friend);
    this.#part(".description").textContent = friend.description;
    this.#part(".description").hidden = friend.started || !friend.description;
    this.#part(".start").hidden = friend.started;
    this.#part(".composer").hidden = !friend.started;
  }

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

  async send(text) {
    await this.#act("/send", { chat: this.#chat, text });
    this.#part(".scroller").scrollTop = 0; // The bottom: the scroller runs upwards.
  }

  open(url) {
    return this.#act("/open", { url });
  }

  async press(message, data) {
    const { text, alert } = await this.#act("/press", { chat: this.#chat, message, data });
    if (alert) {
      this.#part(".alert p").textContent = text;
      this.#part(".alert").hidden = false;
      this.#part(".alert button").focus();
    } else if (text) {
      this.#toast(text);
    }
  }

  copy(text) {
    navigator.clipboard.writeText(text).then(
      () => this.#toast("Copied"),
      (error) => this.#toast(error.message),
    );
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  async #act(path, body) {
    try {
      return await post(path, { friend: this.#viewer.id, ...body });
    } catch (error) {
      this.#toast(error.message);
      return {};
    }
  }

  #toast(text) {
    const toast = Object.assign(this.#part(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  #toggleMenu(username) {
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

  #showTitle(title, kind) {
    this.root.ariaLabel = title;
    this.#part(".avatar").textContent = [...title][0];
    this.#part("h2").textContent = title;
    this.#part("header p").textContent = kind;
  }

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
      if (!this.#bubbles.has(message.id)) {
        this.#bubbles.set(message.id, new Bubble(this));
        list.insertBefore(this.#bubbles.get(message.id).root, list.children[index] ?? null);
      }
      const look = { own: message.sender === viewer.id, named: this.#chat !== viewer.id };
      this.#bubbles.get(message.id).show(message, look);
    });
  }
}
