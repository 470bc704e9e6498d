// A look back at the last bout's cards.

import { markUsed } from "./captions.js";
import { cardName, face, pairName } from "./cards.js";
import { element, part } from "./dom.js";
import { openSheet, sheet } from "./overlays.js";
import { nameOf } from "./seats.js";
import { say } from "./words.js";

/** @import { BoutEnd, Card, Seat } from "./protocol.js" */

/**
 * @param {BoutEnd | null | undefined} end
 * @param {Seat[]} seats
 */
export function offerLastBout(end, seats = []) {
  if (!end && sheet.open && document.querySelector("#sheet .heaps")) sheet.close();
  part("#last-bout").hidden = !end;
  part("#last-bout").onclick = () => end && open(end, nameOf(seats[end.seat], seats));
}

/**
 * @param {BoutEnd} end
 * @param {string} defender
 */
function open({ text, pairs, shed }, defender) {
  markUsed("lastBout");
  const heaps = pairs.map((pair) => heap(pair, pairName(pair)));
  const alsoShed = shed.map(([, card]) => heap([card], cardName(card)));
  openSheet(say("live-last-bout"), [
    element("h2", { className: "heaps-title" }, say("live-last-bout")),
    element("p", { className: "heaps-title" }, say("live-who-defended"), " ", element("bdi", {}, defender)),
    element("ul", { className: "heaps" }, ...heaps),
    element("p", { className: "heaps-title" }, text, " ", shed.length ? say("live-shed") : ""),
    ...(shed.length ? [element("ul", { className: "heaps" }, ...alsoShed)] : []),
  ]);
}

/**
 * @param {(Card | null)[]} cards
 * @param {string} name
 */
function heap(cards, name) {
  const papers = cards.flatMap((card) => (card ? element("div", { className: "paper" }, face(card)) : []));
  return element("li", {}, ...papers, element("span", { className: "unseen" }, name));
}
