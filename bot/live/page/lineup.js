// The sides of a lobby with partners, in two columns, and under them whom the draw will place.

import { element } from "./dom.js";
import { lobbyEntry, nameOf } from "./seats.js";

/** @import { Lineup } from "./protocol.js" */

/** @param {Lineup} lineup */
export function drawLineup({ seats, sides, byLot }) {
  const columns = sides.map(({ name, free }, side) => {
    const members = seats.filter((seat) => seat.side === side).map((seat) => lobbyEntry(seat, seats));
    return element("ul", { ariaLabel: name }, ...members, ...Array.from({ length: free }, () => freePlace(side)));
  });
  const undecided = seats.filter((seat) => seat.side === null).map((seat) => nameOf(seat, seats));
  const rest = undecided.length ? [element("p", { className: "note" }, `${byLot} ${undecided.join(", ")}`)] : [];
  return element("div", { className: "lineup" }, ...columns, ...rest);
}

/** @param {number} side */
function freePlace(side) {
  return element(
    "li",
    { className: "free", ariaHidden: "true" },
    element("span", { className: `avatar side-${side}` }),
  );
}
