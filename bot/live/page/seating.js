// Where the players sit and their cards lie, for each amount of room.

import { clamp, inRows, isWide, SMALLEST, SMALLEST_WITH_A_PICTURE, TALL } from "./geometry.js";

/** @import { Place, Point, Size } from "./geometry.js" */

/** @typedef {Point & { width: number, cards: Place[] }} Spot A seat's avatar, the width of its words, and its cards. */

/**
 * @typedef {object} Seating
 * @property {"arc" | "stack" | "strip" | "open"} look How a seat is drawn.
 * @property {Spot[]} spots Clockwise.
 * @property {number} bottom Of those at the top of the felt.
 */

/** How much of a covered card's width, and of its height in widths, its rank and suit need. */
const INDEX = { across: 0.37, down: 0.68 };
/** The same for a small card, whose rank and suit are drawn large. */
const LARGE_INDEX = { across: 0.66, down: 1.22 };
const NARROWEST_FOR_A_FINGER = 25;
const MOST_BACKS = 9;
const LOWEST_FOR_AN_ARC = 440;
const NAME = { width: 92, height: 18 };
const SMALLEST_IN_AN_OPEN_HAND = 20;

/**
 * @param {number[]} counts The cards of each seat but the reader's.
 * @param {Size} felt
 * @param {number} zoom
 * @returns {Seating}
 */
export function farSeats(counts, { width, height }, zoom) {
  const step = Math.min((width - 4) / counts.length, 200);
  const seats = counts.map((count, index) => {
    const { along } = inRows(index, counts.length, counts.length);
    return { along, x: width / 2 + along * step, backs: [...Array(Math.min(count, MOST_BACKS)).keys()] };
  });
  if (height >= LOWEST_FOR_AN_ARC) {
    const drop = counts.length > 2 ? Math.min((height - LOWEST_FOR_AN_ARC) / 4, 56) : 0;
    const spots = seats.map(({ along, x, backs }) => {
      const y = 48 * zoom + (drop && drop * (along / seats[0].along) ** 2);
      const spread = Math.min(15, (step < 80 ? 62 : 96) / Math.max(backs.length - 1, 1));
      const cards = backs.map((back) => {
        const angle = (back - (backs.length - 1) / 2) * spread;
        const [radius, turn] = [25 * zoom, (angle * Math.PI) / 180];
        return { x: x + radius * Math.sin(turn), y: y + 4 - radius * Math.cos(turn), angle, width: 26 * zoom };
      });
      return { x, y, width: step / zoom, cards };
    });
    return { look: "arc", spots, bottom: 108 * zoom + drop };
  }
  if (step < 88)
    return { look: "stack", spots: seats.map(({ x }) => ({ x, y: 19, width: step, cards: [] })), bottom: 63 };
  const backsWidth = step < 150 ? 0 : 52;
  const spots = seats.map(({ x: middle, backs }) => {
    const x = middle - step / 2 + backsWidth + 20;
    const cards = backs.map((back) => ({ x: x - 20 - (backs.length - 1 - back) * 4, y: 21, angle: -8, width: 20 }));
    return { x, y: 21, width: step - backsWidth - 4, cards: backsWidth ? cards : [] };
  });
  return { look: "strip", spots, bottom: 41 };
}

/**
 * The reader's cards: one arc, or several behind each other when one would leave too little of each card.
 * @param {number} count
 * @param {Size} felt
 * @param {number} widest
 * @param {number} allowed Its height. To keep within it, the cards shrink and sink under the felt's edge.
 */
export function nearHand(count, felt, widest, allowed) {
  const room = Math.min(felt.width - 22, 860);
  const shapes = [1, 0.9, 0.8, 0.7, 0.6, 0].map((scale) => {
    const width = Math.max(widest * scale, SMALLEST);
    const fitting = Math.floor((room - width) / Math.max(width * INDEX.across, NARROWEST_FOR_A_FINGER)) + 1;
    const rows = Math.max(1, Math.ceil(count / fitting));
    const lift = width * (rows > 1 ? 0.11 : 0.24);
    const behind = lift + (rows - 1) * INDEX.down * width;
    const [least, best] = rows > 1 ? [0.72, 1.1] : [0.92, isWide(felt) && felt.height < 480 ? 1 : 1.3];
    return { width, rows, lift, least: behind + least * width, best: behind + best * width };
  });
  const { width, rows, lift, least, best } =
    shapes.slice(0, 3).find((shape) => shape.rows === 1 && shape.least <= allowed) ??
    shapes.find((shape) => shape.best <= Math.min(allowed, felt.height * 0.35)) ??
    shapes[shapes.length - 1];
  const top = felt.height - clamp(allowed, least, best);
  const perRow = Math.ceil(count / rows);
  const step = Math.min(width * 0.72, (room - width - (rows > 1 ? 0 : 10)) / Math.max(perRow - 1, 1));
  const sag = rows > 1 ? 3 : width * 0.16;
  const radius = Math.max(900, ((step * (perRow - 1)) / 2) ** 2 / (2 * sag));
  const cards = Array.from({ length: count }, (_, index) => {
    const { row, along } = inRows(index, count, perRow);
    const x = along * step;
    const y = top + lift + width * (TALL / 2 + row * INDEX.down) + x ** 2 / (2 * radius);
    return { x: felt.width / 2 + x, y, angle: (x / radius) * (180 / Math.PI), width };
  });
  return { cards, top, rows };
}

/**
 * Every hand face up under its name, in a grid whose last row is at the bottom of the felt.
 * @param {number[]} counts The reader's last.
 * @param {Size} felt
 * @param {number} widest
 * @param {number} allowed The height of them all.
 * @returns {Seating & { handTop: number }}
 */
export function openHands(counts, felt, widest, allowed) {
  const columns = isWide(felt) ? Math.ceil(counts.length / 2) : counts.length > 3 ? 2 : 1;
  const room = Math.min(felt.width - 12, columns * 420, 860);
  const rowsAt = (/** @type {number} */ card) =>
    Array.from({ length: Math.ceil(counts.length / columns) }, (_, row) =>
      rowOfHands(counts.slice(row * columns, (row + 1) * columns), room, card),
    );
  let card = Math.floor(widest);
  while (card > SMALLEST_IN_AN_OPEN_HAND && sum(rowsAt(card).map((row) => row.height)) > allowed) card--;
  const rows = rowsAt(card);
  const heights = rows.map((row) => row.height);
  const margin = felt.width > 700 && felt.height > 480 ? 28 : 3; // A large table has round corners.
  const [bottom, handTop] = [margin + sum(heights.slice(0, -1)), felt.height - heights[rows.length - 1] - margin / 2];
  const spots = rows.flatMap(({ spots }, row) => {
    const top = row < rows.length - 1 ? margin + sum(heights.slice(0, row)) : handTop;
    /** @type {<Placed extends Point>(placed: Placed) => Placed} */
    const moved = (placed) => ({ ...placed, x: placed.x + (felt.width - room) / 2, y: placed.y + top });
    return spots.map((spot) => ({ ...moved(spot), cards: spot.cards.map(moved) }));
  });
  return { look: "open", spots, bottom, handTop };
}

/**
 * Equal shares of the row, until a long hand needs some of its neighbours' room, and then more lines, which overlap.
 * @param {number[]} counts
 * @param {number} room
 * @param {number} card Its width.
 */
function rowOfHands(counts, room, card) {
  const index = card < SMALLEST_WITH_A_PICTURE ? LARGE_INDEX : INDEX;
  const [gap, tightest, line] = [Math.max(8, card * 0.28), card * index.across, card * index.down + 1];
  const needFor = (/** @type {number} */ cards) => Math.max(card + (cards - 1) * tightest + gap, NAME.width);
  const extras = counts.map((count) => needFor(count) - NAME.width);
  const granted = Math.min(1, (room - NAME.width * counts.length) / sum(extras));
  const perLines = counts.map((count, seat) => {
    const fitting = Math.floor((NAME.width + extras[seat] * granted - gap - card) / tightest + 0.01) + 1;
    return Math.ceil(count / Math.ceil(count / fitting)) || 1;
  });
  const widths = evenedOut(perLines.map(needFor), room);
  let [left, mostLines] = [0, 1];
  const spots = counts.map((count, seat) => {
    const [width, perLine] = [widths[seat], perLines[seat]];
    const step = Math.min(card + 2, (width - gap - card) / Math.max(perLine - 1, 1));
    const x = left + width / 2;
    left += width;
    mostLines = Math.max(mostLines, Math.ceil(count / perLine));
    const cards = Array.from({ length: count }, (_, place) => {
      const { row, along } = inRows(place, count, perLine);
      return { x: x + along * step, y: NAME.height + 1 + (card * TALL) / 2 + row * line, angle: 0, width: card };
    });
    return { x, y: NAME.height / 2, width: width - 4, cards };
  });
  return { spots, height: NAME.height + card * TALL + (mostLines - 1) * line + 3 };
}

/**
 * Shares of `room` that are as equal as the needs allow.
 * @param {number[]} needs
 * @param {number} room
 */
function evenedOut(needs, room) {
  const sorted = [...needs].sort((one, other) => other - one);
  const level = Math.min(...sorted.map((_, larger) => (room - sum(sorted.slice(0, larger))) / (needs.length - larger)));
  return needs.map((need) => Math.max(need, level));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
