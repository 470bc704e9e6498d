// The geometry of the felt: from its size and a scene, where each seat, pile and card belongs. Lengths are in pixels.

/** @import { Scene } from "./scene.js" */

/** @typedef {{ x: number, y: number, angle: number, width: number }} Place A card's middle, its tilt and its width. */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** A card's height over its width. */
export const TALL = 1.4;
/** How much of a covered card's width, and of its height in widths, its rank and suit need. */
const INDEX = { across: 0.37, down: 0.68 };
const NARROWEST_FOR_A_FINGER = 25;
const MOST_BACKS = 9;
const NAME_WIDTH = 76;

export class Layout {
  /** @type {{ x: number, y: number }[]} */
  seats = [];
  /** @type {Place[][]} By seat. A hidden hand shows only so many backs. */
  hands = [];

  /**
   * @param {{ width: number, height: number, prompt: number }} felt With the height of the prompt over the hand.
   * @param {Scene} scene
   * @param {number} near The seat at the bottom.
   * @param {number} slots The attacking cards to make room for.
   */
  constructor({ width, height, prompt }, scene, near, slots) {
    this.width = width;
    /** A hand's card, when it has room. */
    this.card = Math.min(width / 4.2, height / 5.6, 124);
    /** How much seats grow on a large screen. */
    this.zoom = clamp(Math.min(width / 400, height / 520), 0.88, 1.25);

    const held = scene.counts[near] - scene.linedUp.length;
    const hand = fan(held, width, height, scene.hands[near] ? this.card : this.card * 0.7);
    this.hands[near] = hand.places;
    this.seats[near] = { x: width / 2, y: height };
    this.handTop = hand.top;

    const others = scene.counts.map((_, step) => (near + step) % scene.counts.length).slice(1);
    /** Every hand is face up, so the other seats are rows. */
    this.open = others.some((seat) => scene.hands[seat]);
    const bottom = hand.top - prompt - 4;
    const { middle, sides } = this.open ? this.#inRows(others, scene, bottom) : this.#inAnArc(others, scene, bottom);

    // The piles stay where they are when the prompt grows, unless it would reach them.
    const pile = clamp(Math.min(this.card * 0.74, (hand.top - sides) / 2.7), 30, 92);
    const y = Math.min((sides + hand.top) / 2 - 30, bottom - pile * 0.7 - 22);
    // On a phone the piles lie half off the felt, to leave the middle to the bout.
    const inset = clamp((width - 400) / 5, 0, 110) + pile * 0.16;
    this.stock = { x: inset, y, angle: 0, width: pile };
    this.trump = { x: inset + pile * 0.52, y, angle: 90, width: pile * 0.96 };
    this.discards = { x: width - inset + pile * 0.1, y, angle: 0, width: pile };

    const left = inset + pile * (scene.stock ? 1.36 : 0.8);
    const right = width - inset - pile * 0.6;
    /** Each attacking card's. */
    this.slots = grid(slots, { left, right, top: middle, bottom }, this.card * 0.92);
  }

  /**
   * @param {number[]} others
   * @param {Scene} scene
   * @param {number} bottom
   */
  #inAnArc(others, scene, bottom) {
    const { width, zoom } = this;
    const step = Math.min((width - 4) / others.length, 190);
    const drop = others.length > 2 ? clamp((bottom - 230) * 0.3, 6, 56) : 0;
    const top = 48 * zoom;
    others.forEach((seat, index) => {
      const along = index - (others.length - 1) / 2;
      const outward = others.length > 1 ? along / ((others.length - 1) / 2) : 0;
      const [x, y] = [width / 2 + along * step, top + drop * outward ** 2];
      this.seats[seat] = { x, y };
      const backs = Math.min(scene.counts[seat], MOST_BACKS);
      const spread = Math.min(15, (step < 80 ? 62 : 96) / Math.max(backs - 1, 1));
      this.hands[seat] = Array.from({ length: backs }, (_, back) => {
        const angle = (back - (backs - 1) / 2) * spread;
        const [radius, turn] = [25 * zoom, (angle * Math.PI) / 180];
        return { x: x + radius * Math.sin(turn), y: y + 4 - radius * Math.cos(turn), angle, width: 26 * zoom };
      });
    });
    this.seatWidth = step / zoom;
    const below = top + 62 * zoom;
    return { middle: below + drop * 0.7, sides: below + drop };
  }

  /**
   * @param {number[]} others
   * @param {Scene} scene
   * @param {number} bottom
   */
  #inRows(others, scene, bottom) {
    const row = Math.min(this.card * 1.05, (bottom * 0.62) / others.length);
    const width = (row - 4) / TALL;
    const left = Math.max(6, this.width / 2 - 300);
    const room = this.width - 2 * left - NAME_WIDTH - width - 4;
    others.forEach((seat, index) => {
      const y = 8 + row * (index + 0.5);
      this.seats[seat] = { x: left + NAME_WIDTH / 2, y };
      const step = Math.min(width + 2, room / Math.max(scene.counts[seat] - 1, 1));
      this.hands[seat] = Array.from({ length: scene.counts[seat] }, (_, card) => {
        return { x: left + NAME_WIDTH + 4 + width / 2 + card * step, y, angle: 0, width };
      });
    });
    this.seatWidth = NAME_WIDTH;
    const below = 12 + row * others.length;
    return { middle: below, sides: below };
  }
}

/**
 * Where the card lies that beats the one at `slot`. The beaten card's rank and suit stay in view.
 * @param {Place} slot
 * @returns {Place}
 */
export function answerPlace({ x, y, width }) {
  return { x: x + width * 0.33, y: y + width * 0.16, angle: 8, width };
}

/**
 * One arc of cards, or several behind each other when one would leave too little of each card.
 * @param {number} count
 * @param {number} feltWidth
 * @param {number} feltHeight
 * @param {number} widest
 */
function fan(count, feltWidth, feltHeight, widest) {
  const room = Math.min(feltWidth - 22, 860);
  const fitting = (/** @type {number} */ width) =>
    Math.floor((room - width) / Math.max(width * INDEX.across, NARROWEST_FOR_A_FINGER)) + 1;
  const shapes = [1, 0.9, 0.8, 0.7].map((scale) => {
    const width = widest * scale;
    const rows = Math.max(1, Math.ceil(count / fitting(width)));
    return { width, rows, height: width * ((rows > 1 ? 1.12 : 1.3) + (rows - 1) * INDEX.down) };
  });
  const { width, rows, height } =
    shapes.slice(0, 3).find((shape) => shape.rows === 1) ??
    shapes.find((shape) => shape.height < feltHeight * 0.33) ??
    shapes[3];
  const top = feltHeight - height;
  const perRow = Math.ceil(count / rows);
  const step = Math.min(width * 0.72, (room - width - (rows > 1 ? 0 : 10)) / Math.max(perRow - 1, 1));
  const radius = rows > 1 ? room * 6 : Math.max(room * 2.6, 900);
  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const along = ((index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2) * step;
    const y = top + width * (TALL / 2 + row * INDEX.down) + along ** 2 / (2 * radius);
    return { x: feltWidth / 2 + along, y, angle: (along / radius) * (180 / Math.PI), width };
  });
  return { places, top: top - (rows > 1 ? 4 : width * 0.16) };
}

/**
 * Rows of pairs, with a further row only where that makes the cards much larger.
 * @param {number} count
 * @param {Box} box
 * @param {number} widest
 * @returns {Place[]}
 */
function grid(count, { left, top, right, bottom }, widest) {
  const pair = { across: 1.5, down: 1.72 };
  let [columns, width] = [count || 1, 0];
  for (let tried = Math.max(count, 1); tried > 0; tried--) {
    const rows = Math.ceil(count / tried);
    const fits = Math.min(widest, (right - left) / tried / pair.across, (bottom - top) / rows / pair.down);
    if (fits > width * (rows > Math.ceil(count / columns) ? 1.15 : 1))
      [columns, width] = [Math.ceil(count / rows), fits];
  }
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const across = (index % columns) - (Math.min(columns, count - row * columns) - 1) / 2;
    return {
      x: (left + right) / 2 + (across * pair.across - 0.2) * width,
      y: (top + bottom) / 2 + ((row - (rows - 1) / 2) * pair.down - 0.1) * width,
      angle: -3,
      width,
    };
  });
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
