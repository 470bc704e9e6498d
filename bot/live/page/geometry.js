// The lengths that every part of the layout shares, in pixels.

/** @typedef {{ x: number, y: number }} Point On the felt. */
/** @typedef {Point & { angle: number, width: number }} Place A card's middle, its tilt and its width. */
/** @typedef {{ width: number, height: number }} Size */

/** A card's height over its width. */
export const TALL = 1.4;
/** No card of the reader's hand is narrower, nor one of the bout while there is any way to avoid it. */
export const SMALLEST = 44;
/** In an open hand, a card that is narrower than this shows only its rank and suit, drawn large. */
export const SMALLEST_WITH_A_PICTURE = 56;

/** @param {Size} felt As on a phone that lies on its side. */
export function isWide({ width, height }) {
  return width > height * 1.3;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Where one of several things stands, counted from the middle of its row.
 * @param {number} index
 * @param {number} count
 * @param {number} perRow
 */
export function inRows(index, count, perRow) {
  const row = Math.floor(index / perRow);
  return { row, along: (index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2 };
}
