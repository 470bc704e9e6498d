// The menu, and the questions that its entries may lead to.

import { hasFourColours, switchColours } from "./cards.js";
import { element } from "./dom.js";
import { button, openSheet, sheet } from "./overlays.js";
import { backToChat } from "./telegram.js";
import { say } from "./words.js";

/** @import { Button } from "./protocol.js" */

/**
 * @param {Button[]} entries
 * @param {(button: Button) => void} press
 */
export function openMenu(entries, press) {
  const tick = element("input", { type: "checkbox", checked: hasFourColours(), onchange: switchColours });
  openSheet(say("live-menu"), [
    element("label", { className: "button" }, say("live-four-colours"), tick),
    ...choices(entries, press),
    button(say("live-to-chat"), backToChat),
    element("p", { className: "keys" }, say("live-keys")),
  ]);
}

/**
 * A text to read, or with answers a question.
 * @param {string} text
 * @param {Button[]} answers
 * @param {(button: Button) => void} press
 */
export function openText(text, answers, press) {
  // The text takes the focus, so that it is read from its start and Enter agrees to nothing.
  const paragraph = element("p", { className: "text", tabIndex: -1 }, text);
  const wayOut = say(answers.length ? "live-back" : "live-close");
  openSheet(text.split("\n")[0], [paragraph, ...choices(answers, press)], wayOut);
  paragraph.focus({ preventScroll: true });
}

/**
 * @param {Button[]} entries
 * @param {(button: Button) => void} press
 */
function choices(entries, press) {
  return entries.map((entry) => {
    const choose = () => {
      sheet.close();
      press(entry);
    };
    return button(entry.label, choose, entry.style);
  });
}
