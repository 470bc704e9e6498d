// What a card looks like and is called. `faces.svg` has the suits and the court.

import { element } from "./dom.js";
import { say, words } from "./words.js";

/** @import { Card } from "./protocol.js" */

/** @param {Card} card "Queen of spades" */
export function cardName(card) {
  const rank = card.slice(0, -1);
  return say(`live-card-${card.slice(-1)}`, { rank: Number(rank) || say(`live-rank-${rank.toLowerCase()}`) });
}

/** @param {[Card, Card | null]} pair */
export function pairName([attack, answer]) {
  const card = cardName(attack);
  return answer ? say("live-beaten", { card, answer: cardName(answer) }) : say("live-unbeaten", { card });
}

/** @param {Card} trump "Hearts are trumps." */
export function trumpName(trump) {
  return say({ s: "live-trump-s", h: "live-trump-h", d: "live-trump-d" }[trump.slice(-1)] ?? "live-trump-c");
}

/** @param {string} text A phone would draw its suit signs as emoji, whose black is lost on a dark ground. */
export function withPlainSuits(text) {
  return text.replace(/([♠♥♦♣])\uFE0F?/g, "$1\uFE0E");
}

/**
 * A sentence with each card that it names drawn as a small one. No line breaks between a card and its answer.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withSmallCards(text) {
  const runs = text.replace(/ ← /g, "\u00A0←\u00A0").split(/((?:10|[\p{Lu}\d])[♠♥♦♣♤♡♢♧])\uFE0F?/u);
  return runs.map((run, index) => {
    if (index % 2 === 0) return withPlainSuits(run);
    const sign = run.slice(-1);
    const card = element("span", {}, run.slice(0, -1), element("span", {}, withPlainSuits(sign)));
    card.dataset.suit = "shdc"["♠♥♦♣♤♡♢♧".indexOf(sign) % 4];
    return card;
  });
}

/** @param {Card} card */
export function face(card) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const narrowed = rank === "10" ? { textLength: "32", lengthAdjust: "spacingAndGlyphs" } : undefined;
  const index = [svg("text", { x: "18", y: "33", ...narrowed }, words.ranks[rank]), pip(suit, 18, 51, 0.24)];
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: `suit-${suit}`, "data-rank": rank, "aria-hidden": "true" },
    svg("g", { class: "picture" }, ...picture(rank, suit)),
    svg("g", { class: "index" }, ...index),
  );
}

/** @param {Card} card Only its suit is drawn. */
export function suitSign(card) {
  const suit = card.slice(-1);
  return svg("svg", { viewBox: "0 0 100 100", class: `suit-${suit}` }, pip(suit, 50, 50, 1));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function picture(rank, suit) {
  if (Number(rank)) return [pip(suit, 61, 98, 0.58)];
  if (rank === "A") return [svg("use", { href: "#A", x: "58", y: "97" }), pip(suit, 58, 96, 0.44)];
  return []; // `courts.js` puts the figure behind it.
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  return svg("use", { href: `#${suit}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
