// A championship's standings, the breather's countdown above them, and in the end its champion.

import { element, setNumbers, setText } from "./dom.js";
import { asDigits } from "./seats.js";

/** @import { Clock, Standing } from "./protocol.js" */

/** @param {Standing[]} lines */
export function drawStandings(lines) {
  const rows = lines.map(({ place, name, points, remark, mine }) =>
    element(
      "li",
      { className: mine ? "mine" : "" },
      element("small", {}, place),
      element("span", {}, element("bdi", {}, name), " ", element("small", {}, remark)),
      element("b", {}, points),
    ),
  );
  return element("ul", { className: "standings" }, ...rows);
}

export const breather = element("div", { className: "breather", role: "timer", hidden: true });
let ticker = 0;

/** @param {Clock | null} clock One that has just arrived. */
export function setBreather(clock) {
  clearTimeout(ticker);
  breather.hidden = !clock;
  if (!clock) return;
  const endsAt = performance.now() + clock.left * 1000;
  const tick = () => {
    const left = Math.max(0, endsAt - performance.now()) / 1000;
    setText(breather, asDigits(Math.ceil(left)));
    setNumbers(breather, { time: left / clock.total });
    if (left) ticker = setTimeout(tick, (left % 1) * 1000 + 5);
  };
  tick();
}
