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
      const place = stillness.matches || shown.node.hidden ? undefined : exit(key);
      if (place) this.#sendOff(shown, place, Math.min(leaving++ * 18, 160));
      else shown.node.remove();
    }
    for (const sprite of sprites) {
      const shown = this.#shown.get(sprite.key) ?? this.#add(sprite);
      shown.node.className = `card ${sprite.card ? "" : "back"} ${sprite.look ?? ""}`;
      shown.node.style.zIndex = String(sprite.z);
      if (atOnce && shown.transform !== transformOf(sprite.place)) this.hold(sprite.key, sprite.place);
      else this.#move(shown, sprite.place);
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

  /**
   * One that has to wait is left empty until it sets off, which spreads the work of a deal over many frames.
   * @param {Sprite} sprite
   */
  #add(sprite) {
    const node = this.#layer.appendChild(element("div", { hidden: true }));
    if (sprite.card) node.dataset.card = sprite.card;
    /** @type {Shown} */
    const shown = { node, transform: "" };
    this.#shown.set(sprite.key, shown);
    this.hold(sprite.key, sprite.place);
    if (sprite.delay && !stillness.matches) setTimeout(() => node.isConnected && enter(shown, sprite), sprite.delay);
    else enter(shown, sprite);
    return shown;
  }

  /**
   * @param {Shown} shown
   * @param {Place} place
   * @param {number} delay
   */
  #move(shown, place, delay = 0) {
    const transform = transformOf(place);
    if (transform === shown.transform) return;
    const from = shown.flight?.playState === "running" ? getComputedStyle(shown.node).transform : shown.transform;
    shown.flight?.cancel();
    shown.transform = shown.node.style.transform = transform;
    if (!stillness.matches && !shown.node.hidden) fly(shown, from, delay);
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
 * @param {Shown} shown
 * @param {Sprite} sprite
 */
function enter(shown, { card, from, delay }) {
  const paper = element(
    "div",
    { className: "paper" },
    card ? face(card) : "",
    element("div", { className: "reverse" }),
  );
  shown.node.append(paper);
  shown.node.hidden = false;
  if (stillness.matches) return;
  if (from) fly(shown, transformOf(from), 0);
  else if (delay) shown.node.animate({ opacity: [0, 1] }, 150);
  if (card && from) turn(paper, 0, "up");
}

/**
 * @param {Shown} shown
 * @param {string} from A transform.
 * @param {number} delay
 */
function fly(shown, from, delay) {
  shown.flight = shown.node.animate({ transform: [from, shown.transform] }, { ...FLIGHT, delay, fill: "backwards" });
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
