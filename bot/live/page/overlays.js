// What comes over the table for a moment: a toast, a sheet, words for a screen reader, and the guard against a
// double tap.

import { withSmallCards } from "./cards.js";
import { element, part, setNumbers, setText } from "./dom.js";
import { Sheet } from "./sheet.js";
import { say } from "./words.js";

const DOUBLE_TAP_MS = 500;
const NEWS_KEPT = 8;

export const sheet = new Sheet();
/** The felt's own toast would lie under the sheet. */
const sheetToast = element("p", { id: "sheet-toast", role: "alert" });

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [style]
 */
export function button(label, onclick, style = "") {
  return element("button", { className: `button ${style}`, type: "button", onclick }, label);
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 * @param {string} wayOut
 */
export function openSheet(title, content, wayOut = say("live-close")) {
  const close = button(wayOut, () => sheet.close(), "quiet");
  setText(sheetToast, "");
  sheet.show(title, element("div", {}, ...content, sheetToast, close));
  ignoreSecondTap();
}

let toastTimer = 0;

/** @param {string} text Empty to take the toast away. */
export function toast(text) {
  for (const node of [part("#toast"), sheetToast]) setText(node, "");
  if (text) (sheet.open ? sheetToast : part("#toast")).append(...withSmallCards(text));
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), 2000 + 50 * text.length);
}

/** @param {string} text For a screen reader. */
export function announce(text) {
  const news = part("#news");
  if (text) news.append(element("p", {}, text));
  if (news.children.length > NEWS_KEPT) news.firstElementChild?.remove();
}

/** @type {PointerEvent | undefined} */
let lastLift;
const cover = element("div", { className: "cover" });
let coverTimer = 0;

/** @param {PointerEvent} event After a tap elsewhere, the next one is no double tap. */
function noteLift(event) {
  lastLift = event;
  if (event.target !== cover) cover.remove();
}
addEventListener("pointerup", noteLift, { capture: true });

/** Covers the place that was just tapped, since another card or button may slide under the finger. */
export function ignoreSecondTap() {
  if (!lastLift || performance.now() - lastLift.timeStamp > DOUBLE_TAP_MS) return;
  setNumbers(document.body.appendChild(cover), { x: lastLift.clientX, y: lastLift.clientY });
  clearTimeout(coverTimer);
  coverTimer = setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}
