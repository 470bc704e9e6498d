// The buttons beside the hand. Take and Done each have a side of their own, so neither appears where the other was.

import { part, redraw } from "./dom.js";
import { button } from "./overlays.js";
import { say } from "./words.js";

/** @import { Hand } from "./hand.js" */
/** @import { Button } from "./protocol.js" */

/** @typedef {{ label: string, style?: string, press: () => void, command?: unknown }} Action */

/** @type {Partial<Record<Button["name"], string>>} Any other stands under the notices, which say what it is for. */
const PLACES = {
  take: "#left",
  wait: "#left",
  done: "#right",
  ahead: "#right",
  undone: "#right",
  join: "#right",
  hint: "#hint",
};

/**
 * @param {Button[]} buttons
 * @param {Hand} hand
 * @param {(button: Button) => void} press
 */
export function showActions(buttons, hand, press) {
  const at = (/** @type {string} */ place) =>
    buttons
      .filter(({ name }) => (PLACES[name] ?? "#offers") === place)
      .map((each) => ({ ...each, press: () => press(each) }));
  fill("#hint", at("#hint"));
  fill("#offers", at("#offers"));
  const { length: count } = hand.lead;
  const label = count > 1 ? say("live-play", { count }) : say("live-lead");
  const lead = { label, style: "primary", press: () => hand.playLead() };
  fill("#left", count ? [{ label: say("live-back"), press: () => hand.cancel() }] : at("#left"));
  fill("#right", count ? [lead] : at("#right"));
}

/**
 * @param {string} selector
 * @param {Action[]} actions
 */
function fill(selector, actions) {
  redraw(part(selector), actions, () => actions.map(({ label, press, style }) => button(label, press, style)));
}
