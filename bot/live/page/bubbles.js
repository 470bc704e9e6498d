// Talk on the felt. The layout gives each line a place where it hides nothing. A line that has none waits its turn,
// and one that has too little is shown a part at a time.

import { element, part, setNumbers } from "./dom.js";

/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Bubble
 * @property {number} seat
 * @property {HTMLElement} node
 * @property {HTMLElement} words
 * @property {number} read How many of its lines there has been time to read.
 * @property {number} [timer]
 */

/** As in the style sheet. */
const LINE_HEIGHT = 17;
const PADDING = 6;
const LINE_MS = 2000;
/** With nobody waiting, a bubble stays for the time of this many more lines. */
const LINGERS = 2;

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
    const words = element("span", {}, element("b", { dir: "auto" }, name), " ", element("bdi", {}, text));
    const node = part("#bubbles").appendChild(element("p", { className: "bubble" }, words));
    this.#bubbles.push({ seat, node, words, read: 0 });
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
      bubble.words.scrollTop = (bubble.read - (bubble.read % lines)) * LINE_HEIGHT;
      bubble.timer ??= setTimeout(() => this.#readOn(bubble), LINE_MS);
    });
  }

  /** @param {Bubble} bubble */
  #readOn(bubble) {
    const awaited = this.#bubbles.some(({ node }) => !node.matches(".shown"));
    const lines = Math.round(bubble.words.scrollHeight / LINE_HEIGHT);
    bubble.timer = undefined;
    bubble.read++;
    if (bubble.read >= lines + (awaited ? 0 : LINGERS)) this.#remove((each) => each === bubble);
    this.#redraw();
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
