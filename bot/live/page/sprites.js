// The cards on the screen. Each keeps its element wherever it goes, and glides from where it is to where it belongs.

import { face } from "./cards.js";
import { element, part } from "./dom.js";

/** @import { Place } from "./geometry.js" */
/** @import { Card } from "./protocol.js" */

/**
 * @typedef {object} Sprite
 * @property {string} key The card, or else a name for this back.
 * @property {Card} [card]
 * @property {Place} place
 * @property {number} z
 * @property {string} [look] Class names.
 * @property {Place} [from] Where it comes from, face down, if it is new.
 * @property {number} [delay] Milliseconds until a new one sets off.
 */

/** @typedef {{ node: HTMLElement, transform: string, flight?: Animation }} Shown */

const FLIGHT = { duration: 380, easing: "cubic-bezier(.3, .35, .2, 1)" };
const TURN_MS = 240;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Sprites {
  /** @type {Map<string, Shown>} */
  #shown = new Map();
  #layer = part("#cards");

  /** @param {string} key */
  node(key) {
    return this.#shown.get(key)?.node;
  }

  /**
   * @param {Sprite[]} sprites
   * @param {(key: string) => Place | undefined} exit Where a card that is no longer among them flies off to.
   * @param {boolean} [atOnce] Those that are shown already do not glide.
   */
  show(sprites, exit, atOnce) {
    const keys = new Set(sprites.map((sprite) => sprite.key));
    let leaving = 0;
    for (const [key, shown] of this.#shown) {
      if (keys.has(key)) continue;
      this.#shown.delete(key);
      const place = stillness.matches ? undefined : exit(key);
      if (place) this.#sendOff(shown, place, Math.min(leaving++ * 18, 160));
      else shown.node.remove();
    }
    for (const sprite of sprites) {
      const known = this.#shown.get(sprite.key);
      const shown = known ?? this.#add(sprite);
      shown.node.className = `card ${sprite.card ? "" : "back"} ${sprite.look ?? ""}`;
      shown.node.style.zIndex = String(sprite.z);
      if (known && atOnce) this.hold(sprite.key, sprite.place);
      else this.#move(shown, sprite.place, known ? 0 : (sprite.delay ?? 0));
    }
  }

  /**
   * Puts a card somewhere at once.
   * @param {string} key
   * @param {Place} place
   */
  hold(key, place) {
    const shown = this.#shown.get(key);
    if (!shown) return;
    shown.flight?.cancel();
    shown.transform = shown.node.style.transform = transformOf(place);
  }

  /** @param {string} key */
  shake(key) {
    const transform = [0, -4, 4, -2, 0].map((angle) => `rotate(${angle}deg)`);
    if (!stillness.matches) this.node(key)?.firstElementChild?.animate({ transform }, 300);
  }

  /** @param {Sprite} sprite */
  #add({ key, card, from, place, delay = 0 }) {
    const paper = element(
      "div",
      { className: "paper" },
      card ? face(card) : "",
      element("div", { className: "reverse" }),
    );
    const node = this.#layer.appendChild(element("div", {}, paper));
    if (card) node.dataset.card = card;
    const shown = { node, transform: transformOf(from ?? place) };
    node.style.transform = shown.transform;
    this.#shown.set(key, shown);
    if (stillness.matches) return shown;
    if (delay) node.animate({ opacity: [0, 1] }, { delay, duration: from ? 1 : 150, fill: "backwards" });
    if (card && from) turn(paper, delay, "up");
    return shown;
  }

  /**
   * @param {Shown} shown
   * @param {Place} place
   * @param {number} delay
   */
  #move(shown, place, delay) {
    const transform = transformOf(place);
    if (transform === shown.transform) return;
    const from = shown.flight?.playState === "running" ? getComputedStyle(shown.node).transform : shown.transform;
    shown.flight?.cancel();
    shown.transform = shown.node.style.transform = transform;
    if (stillness.matches) return;
    shown.flight = shown.node.animate({ transform: [from, transform] }, { ...FLIGHT, delay, fill: "backwards" });
  }

  /**
   * @param {Shown} shown
   * @param {Place} place
   * @param {number} delay
   */
  #sendOff(shown, place, delay) {
    const { node } = shown;
    this.#layer.append(node);
    node.className = "card";
    delete node.dataset.card;
    this.#move(shown, place, delay);
    if (node.firstElementChild) turn(node.firstElementChild, delay, "down");
    const fading = node.animate({ opacity: [1, 0] }, { delay: delay + FLIGHT.duration, duration: 120 });
    fading.onfinish = () => node.remove();
  }
}

/**
 * @param {Element} paper
 * @param {number} delay
 * @param {"up" | "down"} side
 */
function turn(paper, delay, side) {
  const timing = { delay, duration: TURN_MS };
  paper.animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] }, timing);
  const [first, last] = side === "up" ? [1, 0] : [0, 1];
  paper.lastElementChild?.animate(
    { opacity: [first, first, last, last], offset: [0, 0.5, 0.5, 1] },
    { ...timing, fill: side === "up" ? "backwards" : "forwards" },
  );
}

/** @param {Place} place A card's element is 100 px wide. */
function transformOf({ x, y, angle, width }) {
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) rotate(${angle.toFixed(1)}deg) scale(${(width / 100).toFixed(3)})`;
}
