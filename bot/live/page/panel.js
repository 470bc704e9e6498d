// The panel in the middle of the felt: a lobby, a result, or why there is no table.

import { element, part, redraw } from "./dom.js";
import { button } from "./overlays.js";
import { avatar, nameOf } from "./seats.js";
import { backToChat } from "./telegram.js";
import { say, words } from "./words.js";

/** @import { Button, Goodbye, State } from "./protocol.js" */

const REPLACED = 4409;
const panel = part("#panel");

export function hidePanel() {
  panel.hidden = true;
}

/** @param {Goodbye} goodbye */
export function showGoodbye({ code, text }) {
  const again = code === REPLACED ? [reloadButton(say("live-play-here"))] : [];
  showMessage(text, ...again, button(say("live-to-chat"), backToChat));
}

/** @param {string} label */
function reloadButton(label) {
  return button(label, () => location.reload(), "primary");
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
function showMessage(text, ...buttons) {
  show([text, words.language], () => [
    element("div", { className: "emblem" }),
    element("h2", {}, say("live-title")),
    element("p", { role: "alert" }, text),
    element("div", { className: "buttons" }, ...buttons),
  ]);
}

/**
 * A table that is not being played.
 * @param {State} state
 * @param {(button: Button) => void} press
 * @param {(atTurningPoint: boolean) => void} replay
 */
export function showPanel({ stage, seats, result, prompt, buttons }, press, replay) {
  show([stage, seats, result, prompt, buttons, words.language], () => {
    const keys = buttons.map((each) => button(each.label, () => press(each), each.style));
    if (!result) {
      const roster = seats.map((seat, index) =>
        element(
          "li",
          { className: seat.role },
          avatar(seat, index),
          element("bdi", {}, nameOf(seat)),
          element("small", {}, seat.label),
        ),
      );
      return [
        element("ul", { className: "roster" }, ...(stage === "lobby" ? roster : [])),
        element("p", {}, prompt),
        element("div", { className: "buttons" }, ...keys),
      ];
    }
    const [verdict, ...more] = result.verdict.replace(/^\p{Extended_Pictographic} /u, "").split("\n");
    const [heading = "", ...series] = result.series;
    if (result.reviewable) keys.push(button(say("live-review"), () => replay(true)));
    keys.push(button(say("live-replay"), () => replay(false)));
    return [
      element("h2", {}, verdict),
      element(
        "div",
        { className: "details" },
        element("p", {}, more.join("\n")),
        lines(result.places),
        ...(heading ? [element("h3", {}, heading)] : []),
        lines(series),
      ),
      element("div", { className: "buttons" }, ...keys),
    ];
  });
}

/** @param {string[]} texts */
function lines(texts) {
  return element("ul", {}, ...texts.map((text) => element("li", {}, text)));
}

/**
 * @param {unknown} shown
 * @param {() => HTMLElement[]} build
 */
function show(shown, build) {
  const takesFocus = panel.hidden || panel.contains(document.activeElement);
  panel.hidden = false;
  redraw(panel, shown, build);
  if (takesFocus && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}
