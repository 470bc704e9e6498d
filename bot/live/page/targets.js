// The places on the felt that a card can be put on: the bout's cards, and the free slot after them.

import { element, part, redraw, setNumbers } from "./dom.js";

/** @import { Place, Point } from "./geometry.js" */
/** @import { Card, Use } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{ kind: "transfer" | "attack", label: string }} Slot */
/** @typedef {{ kind: "beat" | "beaten" | Slot["kind"], target?: Card, place: Place }} Target */

/** A small card is aimed at as if it were this wide. */
const LEAST_REACH = 60;

export class Targets {
  #root = part("#targets");
  /** @type {Target[]} */
  #targets = [];

  /**
   * @param {Scene["pairs"]} pairs
   * @param {Place[]} places Of the pairs, and last of the slot.
   * @param {Slot | undefined} slot
   * @param {Use[]} uses Their places light up, and can be tapped.
   * @param {(use: Use) => void} play
   */
  show(pairs, places, slot, uses, play) {
    const free = places[places.length - 1];
    this.#targets = pairs.map(([target, answer], at) => ({
      kind: answer ? "beaten" : "beat",
      target,
      place: places[at],
    }));
    if (slot) this.#targets.push({ kind: slot.kind, place: free });
    redraw(this.#root, [slot, uses, this.#targets], () => [
      ...(slot
        ? [placed(element("div", { className: `slot ${slot.kind}`, ariaHidden: "true" }, slot.label), free)]
        : []),
      ...uses.flatMap((use) => {
        const target = this.#targets.find((each) => isFor(use, each));
        if (!target) return [];
        const node = element("button", { className: "target", value: use.target ?? "", onclick: () => play(use) });
        node.setAttribute("aria-label", use.label ?? slot?.label ?? "");
        return placed(node, target.place);
      }),
    ]);
  }

  hide() {
    this.show([], [], undefined, [], () => {});
  }

  /** @param {Point} point The nearest within reach, whether or not the card may go there. */
  under(point) {
    const distance = (/** @type {Target} */ { kind, place: { x, y, width } }) =>
      Math.hypot(x + (kind === "beaten" ? width / 5 : 0) - point.x, y - point.y) / Math.max(width, LEAST_REACH);
    const inReach = this.#targets.filter((target) => distance(target) < 1);
    return inReach.sort((one, other) => distance(one) - distance(other)).shift();
  }

  /** @param {Point} point Of a card that is being dragged. */
  aim(point) {
    const aimed = this.under(point);
    for (const node of this.#root.querySelectorAll("button")) {
      node.classList.toggle("aimed", Boolean(aimed) && node.value === (aimed?.target ?? ""));
    }
  }

  /** @param {number} by Steps among the lit places. */
  focus(by) {
    const nodes = [...this.#root.querySelectorAll("button")];
    const here = nodes.findIndex((node) => node.matches(":focus"));
    nodes[(here + by + nodes.length) % nodes.length]?.focus({ preventScroll: true });
  }
}

/**
 * @param {Use} use
 * @param {Target} target
 */
export function isFor(use, { kind, target }) {
  return use.kind === kind && use.target === target;
}

/**
 * @param {HTMLElement} node
 * @param {Place} place
 */
function placed(node, place) {
  setNumbers(node, place);
  return node;
}
