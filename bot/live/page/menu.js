// The sheets: the page's own menu, the menus that the bot sends, and its questions.

import { drawBlocks, hasIcon, redrawBlocks } from "./blocks.js";
import { element } from "./dom.js";
import { openSheet, sheet, toast } from "./overlays.js";
import { isOn, setPreference } from "./preferences.js";
import { openTelegramLink } from "./telegram.js";
import { say } from "./words.js";

/** @import { Block, Button, Entry, Menu, Reply, State } from "./protocol.js" */

const SWITCHES = { sounds: "live-sounds", "by-suit": "live-by-suit", "four-colours": "live-four-colours" };

export class Menus {
  #content = element("div", { className: "blocks", tabIndex: -1 });
  /** The name of the bot's menu that was opened last. */
  #name = "";
  /** @type {State["menu"]} */
  #entries = [];
  /** @type {Button[]} */
  #otherTables = [];
  #press;

  /** @param {(button: Button) => Promise<void>} press */
  constructor(press) {
    this.#press = press;
  }

  /** @param {Entry} entry */
  choose(entry) {
    if ("menu" in entry) return this.#showMenu(entry.menu);
    if ("link" in entry) return openTelegramLink(entry.link);
    return "copy" in entry ? copy(entry.copy) : this.#press(entry);
  }

  /** @param {Button[]} ofTheReplay */
  openMain(ofTheReplay) {
    const switches = Object.entries(SWITCHES).map(([name, label]) =>
      toggle(say(label), isOn(name), (on) => setPreference(name, on)),
    );
    for (const { name, label, chosen } of this.#entries)
      if (chosen !== undefined) switches.push(toggle(label, chosen, (_, tick) => this.#flip(name, tick)));
    const entries = [...ofTheReplay, ...this.#entries.filter(({ chosen }) => chosen === undefined)];
    const [tiles, rare, ...tables] = this.#closingBlocks([
      { kind: "tiles", entries: entries.filter(hasIcon) },
      { kind: "row", entries: entries.filter((entry) => !hasIcon(entry)) },
      { kind: "note", runs: [say("live-other-tables")] },
      { kind: "row", entries: this.#otherTables },
    ]);
    rare.classList.add("rare");
    const keys = element("p", { className: "note keys" }, say("live-keys"));
    const elsewhere = element("div", { className: "blocks other-tables" }, ...(this.#otherTables.length ? tables : []));
    const settings = element("div", { className: "switches" }, ...switches);
    this.#open("", say("live-menu"), [elsewhere, tiles, settings, rare, keys]);
    this.#content.classList.add("main-menu");
  }

  /** @param {Reply} reply */
  showReply({ text, choices, menu }) {
    if (menu) this.#showMenu(menu);
    else if (choices) {
      /** @type {Block[]} */
      const answers = choices.map((entry) => ({ kind: "row", entries: [entry] }));
      this.#open("", text, this.#closingBlocks([{ kind: "text", runs: [text] }, ...answers]), say("live-back"));
    } else if (text) toast(text);
  }

  /**
   * Keeps an open menu up with its table, or closes it if that has moved on.
   * @param {State} state
   * @param {State | undefined} before
   */
  follow(state, before) {
    this.#entries = state.menu;
    this.#otherTables = state.otherTables;
    if (!this.#isOpen) return;
    const newer = menusIn(state.waysOn).find(({ name }) => name === this.#name);
    if (state.table !== before?.table || state.stage !== before.stage) sheet.close();
    else if (newer) this.#showMenu(newer);
  }

  /**
   * A switch of the bot's sends what the newest state offers, and then shows what the bot has.
   * @param {string} name
   * @param {HTMLInputElement} tick
   */
  async #flip(name, tick) {
    const newest = () => this.#entries.find((entry) => entry.name === name);
    const entry = newest();
    if (entry) await this.#press(entry);
    tick.checked = Boolean(newest()?.chosen);
  }

  get #isOpen() {
    return sheet.open && this.#content.isConnected;
  }

  /** @param {Menu} menu */
  #showMenu(menu) {
    const build = () => [element("h2", {}, menu.title), ...drawBlocks(menu.blocks, (entry) => this.choose(entry))];
    if (!this.#isOpen || this.#name !== menu.name) this.#open(menu.name, menu.title, []);
    redrawBlocks(this.#content, menu, build);
  }

  /**
   * The content takes the focus, so that it is read from its start and Enter agrees to nothing.
   * @param {string} name
   * @param {string} title
   * @param {HTMLElement[]} parts
   * @param {string} [wayOut]
   */
  #open(name, title, parts, wayOut) {
    this.#name = name;
    this.#content = element("div", { className: "blocks", tabIndex: -1 }, ...parts);
    openSheet(title, [this.#content], wayOut);
    this.#content.focus({ preventScroll: true });
  }

  /** @param {Block[]} blocks Their buttons close the sheet. */
  #closingBlocks(blocks) {
    return drawBlocks(blocks, (entry) => {
      sheet.close();
      return this.choose(entry);
    });
  }
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean, tick: HTMLInputElement) => void} changed
 */
function toggle(label, checked, changed) {
  const tick = element("input", { type: "checkbox", role: "switch", checked });
  tick.onchange = () => changed(tick.checked, tick);
  return element("label", {}, label, tick);
}

/**
 * @param {Block[]} blocks
 * @returns {Menu[]}
 */
function menusIn(blocks) {
  const entries = blocks.flatMap((block) => ("entries" in block ? block.entries : []));
  return entries.flatMap((entry) => ("menu" in entry ? [entry.menu, ...menusIn(entry.menu.blocks)] : []));
}

/** @param {string} text The clipboard's own interface is denied to a page in a frame, and in Android's web view. */
function copy(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  getSelection()?.selectAllChildren(document.querySelector("#sheet .note") ?? document.body); // Safari needs one.
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!copied) return; // It stays selected, to be copied by hand.
  getSelection()?.removeAllRanges();
  toast(say("live-copied"));
}
