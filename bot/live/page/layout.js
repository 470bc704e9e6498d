// The geometry of the felt. From the top it is bands that never overlap: the far seats, talk, the bout between the
// piles, the captions, and the near hand. Seats and hand leave room for six pairs, a line of talk and a prompt, so
// neither moves when those come and go. The bout gives way to captions, but never to talk: that has its one line,
// and whatever room the bout leaves. A replay's open hands need more, so they leave room only for what is there.

import { clamp, inRows, isWide, SMALLEST, TALL } from "./geometry.js";
import { farSeats, nearHand, openHands } from "./seating.js";

/** @import { Place, Point, Size } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Seating, Spot } from "./seating.js" */

/**
 * @typedef {object} Contents What the felt must find room for, beside the scene.
 * @property {number} slots Attacking cards.
 * @property {number} captions Their height.
 * @property {boolean} talk The table has it, so a line is kept free for it.
 * @property {(Size & { seat: number })[]} bubbles Oldest first.
 */

/** What a card and its answer take, in card widths. */
const PAIR = { across: 1.43, down: 1.63 };
const FULL_BOUT = 6;
const TALK_LINE = 26;
/** The trump's caption, under the stock. */
const CAPTION = { width: 60, height: 20 };

export class Layout {
  /** @type {Spot[]} By seat. A hidden hand shows only so many backs. */
  seats = [];
  /** The near hand is several arcs deep. */
  deepHand = false;

  /**
   * @param {Size} felt
   * @param {Scene} scene
   * @param {number} near The seat at the bottom.
   * @param {Contents} contents
   */
  constructor(felt, scene, near, { slots, captions, talk, bubbles }) {
    const { width, height } = felt;
    this.width = width;
    this.height = height;
    const wide = isWide(felt);
    /** A hand's card, when it has room. */
    this.card = Math.min(width / 4.2, Math.max(height / 5.6, wide ? Math.min(height / 4, 80) : 0), 124);
    /** How much seats and words grow on a large screen. */
    this.zoom = clamp(Math.min(width / 400, height / 520), 0.9, 1.25);

    const besideOneRow = wide ? (width - FULL_BOUT * PAIR.across * SMALLEST) / 2.5 : Infinity;
    const pile = clamp(Math.min(this.card * 0.64, height / 7, besideOneRow), 35, 92);
    // On a phone the piles lie partly off the felt, to leave the middle to the bout.
    const inset = clamp((width - 640) / 4, 0, 100) + pile * 0.26;
    const left = Math.max(inset + pile * 1.26, CAPTION.width);
    const room = width - left - Math.max(inset + pile * 0.55, 30);
    const perRow = Math.floor(room / (PAIR.across * SMALLEST));
    const leastFor = (/** @type {number} */ pairs) => Math.ceil(Math.max(pairs, 1) / perRow) * PAIR.down * SMALLEST;

    const open = scene.hands.every(Boolean);
    const kept = open ? leastFor(slots) + (bubbles.length ? TALK_LINE : 0) : leastFor(FULL_BOUT) + TALK_LINE;
    const seating = this.#seat(felt, scene, near, height - kept - (wide ? 28 : 44));
    this.look = seating.look;
    this.seatsBottom = seating.bottom;
    this.handTop = seating.handTop;

    const bottom = this.handTop - captions - 2;
    const pileHeight = pile * TALL + CAPTION.height;
    const keepsLine = open ? bubbles.length > 0 : talk;
    const top = seating.bottom + (keepsLine ? TALK_LINE : 0);

    // Things stay in the middle of the band as it usually is, until captions would reach them.
    const usual = (seating.bottom + this.handTop - 46 * this.zoom) / 2;
    const middleOf = (/** @type {number} */ tall) => clamp(usual, top + tall / 2, bottom - tall / 2);
    const y = middleOf(pileHeight) - CAPTION.height / 2;
    this.stock = { x: inset, y, angle: 0, width: pile };
    this.trump = { x: inset + pile * 0.52, y, angle: 90, width: pile * 0.96 };
    this.discards = { x: width - inset, y, angle: 0, width: pile * 0.86 };

    // The bout keeps its distance from the piles, or the trump would seem to be part of it, unless its cards need the room.
    const within = (/** @type {number} */ across) =>
      grid(slots, { width: across, height: bottom - top }, this.card * 0.92);
    const apart = within(room - pile * 0.5);
    const bout = apart.card < SMALLEST ? within(room) : apart;
    const [from, to] = bout === apart ? [left + pile * 0.3, left + room - pile * 0.2] : [left, left + room];
    const middle = clamp(width / 2, from + bout.width / 2, to - bout.width / 2);
    /** Each attacking card's. */
    this.slots = bout.slots.map((slot) => ({ ...slot, x: slot.x + middle, y: slot.y + middleOf(bout.height) }));
    const talkEnd = Math.min(...[bout.height, pileHeight].map((tall) => middleOf(tall) - tall / 2));
    /** Of each bubble that there is room for. */
    this.bubbles = this.#talk(bubbles, width, Math.max(talkEnd, top));
    /** The captions should be cut down to what cannot be missed. */
    this.cramped = bottom - top < Math.max(leastFor(slots), pileHeight) - 0.5;
  }

  /**
   * @param {Size} felt
   * @param {Scene} scene
   * @param {number} near
   * @param {number} allowed The height of all seats and hands together.
   * @returns {Seating & { handTop: number }}
   */
  #seat(felt, { counts, hands, linedUp }, near, allowed) {
    const order = counts.map((_, step) => (near + 1 + step) % counts.length);
    const held = order.map((seat) => counts[seat]);
    let seating;
    if (hands.every(Boolean))
      seating = openHands(held, felt, this.card * 0.8, Math.min(allowed - 5, felt.height * 0.6));
    else {
      const far = farSeats(held.slice(0, -1), felt, this.zoom);
      const widest = hands[near] ? this.card : this.card * 0.7;
      const { cards, top, rows } = nearHand(counts[near] - linedUp.length, felt, widest, allowed - far.bottom);
      seating = { ...far, spots: [...far.spots, { x: felt.width / 2, y: felt.height, width: 0, cards }], handTop: top };
      this.deepHand = rows > 1;
    }
    for (const [index, seat] of order.entries()) this.seats[seat] = seating.spots[index];
    return seating;
  }

  /**
   * Each bubble goes under its speaker, and under the older ones in its way. It gets as many lines as there is room
   * for, and waits if that is none.
   * @param {Contents["bubbles"]} bubbles
   * @param {number} feltWidth
   * @param {number} end
   */
  #talk(bubbles, feltWidth, end) {
    /** @type {(Point & Size)[]} By the top left corner. */
    const placed = [];
    for (const { seat, width, height } of bubbles) {
      const x = clamp(this.seats[seat].x - width / 2, 4, feltWidth - width - 4);
      const inTheWay = placed.filter((other) => other.x < x + width + 3 && x < other.x + other.width + 3);
      const y = Math.max(this.seatsBottom + 1, ...inTheWay.map((other) => other.y + other.height + 3));
      if (y - 1 + TALK_LINE > end + 0.5) break;
      placed.push({ x, y, width, height: Math.min(height, end - y - 2) });
    }
    return placed;
  }
}

/**
 * Where the card lies that beats the one at `slot`. The beaten card's rank and suit stay in view.
 * @param {Place} slot
 * @returns {Place}
 */
export function answerPlace({ x, y, width }) {
  return { x: x + width * 0.33, y: y + width * 0.14, angle: 6, width };
}

/**
 * Rows of pairs round the origin, with a further row only where that makes the cards much larger, or large enough.
 * @param {number} count
 * @param {Size} room
 * @param {number} widest
 */
function grid(count, room, widest) {
  let [rows, columns, card] = [1, count, 0];
  for (let tried = 1; tried <= count; tried++) {
    const across = Math.ceil(count / tried);
    const fits = Math.min(widest, room.width / across / PAIR.across, room.height / tried / PAIR.down);
    if (fits > card * (card < SMALLEST ? 1 : 1.25)) [rows, columns, card] = [tried, across, fits];
  }
  const step = {
    across: Math.min(card * PAIR.across * 1.08, room.width / Math.max(columns, 1)),
    down: Math.min(card * PAIR.down * 1.05, room.height / rows),
  };
  const slots = Array.from({ length: count }, (_, index) => {
    const { row, along } = inRows(index, count, columns);
    const y = (row - (rows - 1) / 2) * step.down - card * 0.085;
    return { x: along * step.across - card * 0.19, y, angle: -2, width: card };
  });
  return { slots, card, width: columns * step.across, height: rows * step.down };
}
