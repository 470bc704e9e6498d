// A message's inline keyboard. An element stands for a place, with rows counted from the bottom, and an edit
// only changes what it shows and does. So focus stays put, and a click hits whatever is there at that moment.

import { element, resize } from "./dom.js";

/** @import { Button } from "./state.js" */

/** @typedef {{ row: number, across: number }} Place Rows up from the bottom, and a fraction of the width. */

/**
 * Text with its suit signs set apart: Telegram draws them as pictures, wider than a letter.
 * @param {string} text
 */
export function withSuits(text) {
  return text.split(/([♠♣♥♦][\uFE0E\uFE0F]?)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return element("span", { className: "♥♦".includes(piece[0]) ? "suit red" : "suit" }, piece[0]);
  });
}

export class Keyboard {
  root = element("div", { className: "keyboard" });
  /** @type {HTMLElement[]} The bottom row first. */
  #rows = [];
  #press;

  /** @param {(button: Button) => void} press */
  constructor(press) {
    this.#press = press;
    this.root.addEventListener("focusin", (event) => this.#keepOneTabStop(event.target));
  }

  get empty() {
    return this.#rows.length === 0;
  }

  /** @param {Button[][]} keyboard */
  show(keyboard) {
    resize(this.#rows, keyboard.length, () =>
      this.root.insertBefore(element("div", { className: "row" }), this.root.firstChild),
    );
    this.#rows.forEach((row, up) => {
      const buttons = keyboard[keyboard.length - 1 - up];
      const keys = keysIn(row);
      resize(keys, buttons.length, () => row.appendChild(element("button", { tabIndex: -1 }, element("span"))));
      for (const [column, key] of keys.entries()) this.#showKey(key, buttons[column]);
    });
    this.#keepOneTabStop(this.entrance());
  }

  /** Where the focus is, or else where it comes in: at the first lit key. */
  entrance() {
    const keys = keysIn(this.root);
    return keys.find((key) => key === document.activeElement) ?? keys.find((key) => key.matches(".lit")) ?? keys.at(0);
  }

  /**
   * @param {Element} key
   * @returns {Place | undefined}
   */
  placeOf(key) {
    const row = this.#rows.findIndex((each) => each.contains(key));
    return row < 0 ? undefined : { row, across: across(key) };
  }

  /** @param {Place} place The key there, or else the nearest. */
  keyAt(place) {
    return keyAcross(this.#rows[Math.min(place.row, this.#rows.length - 1)], place.across);
  }

  /**
   * @param {HTMLButtonElement} key
   * @param {Button} button
   */
  #showKey(key, button) {
    key.className = button.style ? `lit ${button.style}` : "";
    const leaves = Boolean(button.url || button.web_app) || typeof button.inline_query === "string";
    key.classList.toggle("leaves", leaves);
    key.ariaDisabled = leaves || button.data || button.copy_text ? null : "true";
    key.ariaLabel = button.label;
    key.ariaDescription = button.style ? "highlighted" : null;
    key.firstElementChild?.replaceChildren(...withSuits(button.label));
    key.onclick = () => this.#press(button);
  }

  /** @param {EventTarget | null | undefined} stop */
  #keepOneTabStop(stop) {
    for (const key of keysIn(this.root)) key.tabIndex = key === stop ? 0 : -1;
  }
}

/** @param {Element} root */
export function keysIn(root) {
  return [...root.querySelectorAll("button")];
}

/** @param {Element} key How far along its row its middle is, from 0 to 1. */
export function across(key) {
  const keys = [...(key.parentElement?.children ?? [key])];
  return (keys.indexOf(key) + 0.5) / keys.length;
}

/**
 * @param {Element} row
 * @param {number} fraction
 */
export function keyAcross(row, fraction) {
  const keys = keysIn(row);
  return keys[Math.floor(fraction * keys.length)];
}
