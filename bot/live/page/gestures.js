// The hand as a control: taps, drags and keys on its cards, and what a screen reader is told of them.

import { cardName } from "./cards.js";
import { part } from "./dom.js";
import { say } from "./words.js";

/** @import { Felt } from "./felt.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Card } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(card: Card) => void} tap
 * @property {(card: Card, at: Point) => void} drag The card's middle follows the finger, so the two never disagree.
 * @property {(card: Card, at: Point | null) => void} release At no point if the drag was broken off.
 */

/** A finger that moves less than this has tapped. */
const SLOP = 12;
/** A click this soon after a pointer is lifted belongs to that pointer. */
const CLICK_MS = 400;
/** A card is drawn anew when it moves into the hand's element, so those of a take come a few at a time. */
const JOINING = { cards: 3, everyMs: 50 };

export class Gestures {
  #root = part("#hand");
  /** @type {{ card: Card, pointer: number, start: Point, origin: DOMRect, dragging: boolean } | undefined} */
  #press;
  /** The place in the hand that has the tab stop. */
  #stop = 0;
  #liftedAt = -CLICK_MS;
  #joining = 0;
  #felt;
  #listener;

  /**
   * @param {Felt} felt
   * @param {Listener} listener
   */
  constructor(felt, listener) {
    this.#felt = felt;
    this.#listener = listener;
    this.#root.onpointerdown = (event) => this.#down(event);
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    this.#root.onclick = (event) => {
      // A pointer's taps are told by `#up`. This is a screen reader's, which may have no press before it.
      const card = cardAt(event.target);
      if (card && event.timeStamp - this.#liftedAt > CLICK_MS) listener.tap(card);
    };
    this.#root.onkeydown = (event) => this.#key(event);
    this.#root.oncontextmenu = (event) => event.preventDefault();
  }

  /**
   * Makes these cards, which are on the felt already, the ones that can be played with.
   * @param {Card[]} cards
   * @param {Card[]} chosen
   * @param {number} [most] Of the new ones, how many at once.
   */
  offer(cards, chosen, most = Infinity) {
    clearTimeout(this.#joining);
    const focused = this.#root.contains(document.activeElement) ? document.activeElement : null;
    const all = cards.flatMap((card) => this.#felt.sprites.node(card) ?? []);
    const later = all.filter((node) => node.parentElement !== this.#root).slice(most);
    if (later.length) this.#joining = setTimeout(() => this.offer(cards, chosen, JOINING.cards), JOINING.everyMs);
    const nodes = all.filter((node) => !later.includes(node));
    for (const node of this.#cards()) {
      if (nodes.includes(node)) continue;
      node.removeAttribute("tabindex");
      node.removeAttribute("role");
      part("#cards").append(node);
    }
    nodes.forEach((node, index) => {
      if (this.#root.children[index] !== node) this.#root.insertBefore(node, this.#root.children[index] ?? null);
      const key = node.matches(".lined-up") ? "live-lined-up" : node.matches(".playable") ? "live-playable" : "";
      const card = cardAt(node) ?? "";
      const name = cardName(card);
      node.setAttribute("role", "button");
      node.setAttribute("aria-label", key ? say(key, { card: name }) : name);
      if (chosen.includes(card)) node.setAttribute("aria-pressed", "true");
      else node.removeAttribute("aria-pressed");
      if (node === focused) this.#stop = index;
    });
    this.#setStop(this.#stop, Boolean(focused));
  }

  /** @param {Card} [card] Without one, the first that can be played. */
  focus(card) {
    const index = this.#cards().findIndex((node) => (card ? node.dataset.card === card : node.matches(".playable")));
    this.#setStop(index < 0 ? this.#stop : index, true);
  }

  /** Forgets the finger that is down. */
  breakOff() {
    this.#press = undefined;
  }

  #cards() {
    return [...this.#root.children].filter((node) => node instanceof HTMLElement);
  }

  /**
   * @param {number} index
   * @param {boolean} focus
   */
  #setStop(index, focus) {
    const nodes = this.#cards();
    this.#stop = Math.max(0, Math.min(index, nodes.length - 1));
    for (const [each, node] of nodes.entries()) node.tabIndex = each === this.#stop ? 0 : -1;
    if (focus) nodes[this.#stop]?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const card = cardAt(event.target);
    const here = this.#cards().findIndex((node) => node.dataset.card === card);
    /** @type {Record<string, number>} */
    const ways = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: Infinity };
    if (event.key in ways) this.#setStop(ways[event.key], true);
    else if (card && (event.key === "Enter" || event.key === " ")) event.repeat || this.#listener.tap(card);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const card = cardAt(event.target);
    if (!card || event.button || this.#press?.dragging) return;
    const origin = this.#felt.root.getBoundingClientRect();
    this.#press = { card, pointer: event.pointerId, start: pointOf(event, origin), origin, dragging: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    const at = pointOf(event, press.origin);
    press.dragging ||= Math.hypot(at.x - press.start.x, at.y - press.start.y) > SLOP;
    if (press.dragging) this.#listener.drag(press.card, at);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.#press = undefined;
    this.#liftedAt = event.timeStamp;
    const lifted = event.type === "pointerup";
    if (press.dragging)
      this.#listener.release(press.card, lifted ? pointOf(event, this.#felt.root.getBoundingClientRect()) : null);
    else if (lifted) this.#listener.tap(press.card);
  }
}

/**
 * @param {PointerEvent} event
 * @param {DOMRect} felt
 */
function pointOf({ clientX, clientY }, felt) {
  return { x: clientX - felt.left, y: clientY - felt.top };
}

/** @param {EventTarget | null} target */
function cardAt(target) {
  return (target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card")) || undefined;
}
