// Talk on the felt. The layout gives each line a place where it hides nothing. A line that has none waits its turn.

import { element, part, setNumbers } from "./dom.js";

/** @import { Layout } from "./layout.js" */

/** @typedef {{ seat: number, node: HTMLElement, lasts: number, timer?: number }} Bubble */

/** As in the style sheet. */
const LINE_HEIGHT = 17;
const PADDING = 6;

/** @param {string} text One emoji is a reaction, and needs no bubble. */
export function isEmoji(text) {
  return /^\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?$/u.test(text);
}

export class Bubbles {
  /** @type {Bubble[]} Oldest first. */
  #bubbles = [];
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * It replaces its speaker's last line, and shows at the next drawing.
   * @param {number} seat
   * @param {string} name
   * @param {string} text
   */
  add(seat, name, text) {
    this.#remove((bubble) => bubble.seat === seat);
    const line = element("span", {}, element("b", { dir: "auto" }, name), " ", element("bdi", {}, text));
    const node = part("#bubbles").appendChild(element("p", { className: "bubble" }, line));
    this.#bubbles.push({ seat, node, lasts: 4000 + 60 * text.length });
  }

  clear() {
    this.#remove(() => true);
  }

  /** With none cut short. */
  sizes() {
    for (const { node } of this.#bubbles) node.style.removeProperty("--lines");
    return this.#bubbles.map(({ seat, node }) => ({ seat, width: node.offsetWidth, height: node.offsetHeight }));
  }

  /** @param {Layout} layout */
  show({ bubbles, seats, seatsBottom }) {
    this.#bubbles.forEach((bubble, index) => {
      const [box, speaker] = [bubbles[index], seats[bubble.seat]];
      bubble.node.classList.toggle("shown", Boolean(box));
      if (!box) return;
      const lines = Math.max(1, Math.floor((box.height - PADDING + 1) / LINE_HEIGHT));
      setNumbers(bubble.node, { x: box.x, y: box.y, lines, tail: speaker.x - box.x });
      bubble.node.classList.toggle("tailed", speaker.y < box.y && box.y < seatsBottom + LINE_HEIGHT);
      bubble.timer ??= setTimeout(() => {
        this.#remove((each) => each === bubble);
        this.#redraw();
      }, bubble.lasts);
    });
  }

  /** @param {(bubble: Bubble) => boolean} goes */
  #remove(goes) {
    for (const { node, timer } of this.#bubbles.filter(goes)) {
      clearTimeout(timer);
      node.remove();
    }
    this.#bubbles = this.#bubbles.filter((bubble) => !goes(bubble));
  }
}
