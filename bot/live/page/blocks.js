// The blocks that the panel and the sheets are made of: texts, choices, rows of buttons and counts.

import { withPlainSuits, withSmallCards } from "./cards.js";
import { element, redraw, setNumbers } from "./dom.js";
import { drawLineup } from "./lineup.js";
import { button } from "./overlays.js";
import { drawStandings } from "./standings.js";
import { say } from "./words.js";

/** @import { Block, CountLine, Entry } from "./protocol.js" */
/** @typedef {(entry: Entry) => unknown} Choose Its promise, if any, settles once the answer is shown. */

/** @type {Record<string, string>} Paths on a grid of 24, by an entry's name. */
export const ICONS = {
  invite: "M10 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3 20c0-8 14-8 14 0M19 8v6M16 11h6",
  computers: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4M9 12v2M15 12v2",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  later: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  count: "M4 18 3 7l5 4 4-7 4 7 5-4-1 11zM5 21h14",
  stats: "M5 20v-7M12 20V4M19 20V9",
  games: "M5.5 13a6.5 6.5 0 1 0 2-5.7L5 9.5M5 5v4.5h4.5",
  standings: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 4 1 5 3.3 5.6M17 6h3c0 4-1 5-3.3 5.6M12 15v5M8 20h8",
  menu: "M12 5v14M5 12h14",
};
ICONS.tally = ICONS.friends = ICONS.count;
ICONS.past = ICONS.games;

/** @param {string} path */
export function icon(path) {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

/** @type {Intl.DateTimeFormatOptions} */
const UPCOMING = { weekday: "long", day: "numeric", month: "long" };
/** @type {Intl.DateTimeFormatOptions} */
const PAST = { day: "numeric", month: "short", year: "numeric" };

/** @param {number} at Epoch seconds. */
function localTime(at, day = UPCOMING) {
  const { lang } = document.documentElement;
  return new Date(at * 1000).toLocaleString(lang, { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {Entry} entry */
export function hasIcon(entry) {
  return entry.name in ICONS;
}

/**
 * Like `redraw`, but a button that had the focus hands it to the new one of the same label.
 * @param {HTMLElement} node
 * @param {unknown} shown
 * @param {() => HTMLElement[]} build
 */
export function redrawBlocks(node, shown, build) {
  const label = node.contains(document.activeElement) && document.activeElement?.textContent;
  redraw(node, shown, build);
  if (label && !node.contains(document.activeElement)) labelled(node, label)?.focus({ preventScroll: true });
}

/**
 * @param {Block[]} blocks
 * @param {Choose} choose
 * @returns {HTMLElement[]}
 */
export function drawBlocks(blocks, choose) {
  return blocks.map((block) => {
    if ("runs" in block) {
      const drawn = block.runs.map((run) => (block.kind === "cards" ? withSmallCards(run) : [withPlainSuits(run)]));
      const runs = drawn.flatMap((run, index) => (index % 2 ? [element("b", {}, ...run)] : run));
      const text = element("p", { className: block.kind === "note" ? "note" : "prose" }, ...runs);
      if (block.kind !== "line") return text;
      if (block.at) text.append(element("small", {}, localTime(block.at, PAST)));
      const beside = button(block.short, () => choose(block.button));
      beside.setAttribute("aria-label", block.button.label);
      return element("div", { className: "line-with-button" }, text, beside);
    }
    if (block.kind === "standings") return drawStandings(block.lines);
    if ("sides" in block) return drawLineup(block);
    if ("at" in block) return element("p", { className: "moment" }, localTime(block.at));
    if ("lines" in block) return element("ul", { className: "tally" }, ...block.lines.map(countLine));
    if ("entries" in block) {
      const keys = block.entries.map((entry) => key(entry, choose));
      if (block.kind === "tiles")
        for (const [at, { name }] of block.entries.entries()) keys[at].prepend(icon(ICONS[name]));
      return element("div", { className: block.kind }, ...keys);
    }
    const options = block.buttons.map((option) => {
      const node = key(option, choose);
      node.setAttribute("aria-pressed", String(option.chosen));
      return Object.assign(node, { className: "option", disabled: block.locked });
    });
    const group = element("div", { role: "group", ariaLabel: block.label }, ...options);
    return element("div", { className: "choice" }, element("small", {}, block.label), group);
  });
}

/** @param {CountLine} line */
function countLine({ place, name, mine, durak, games, percent, epaulettes }) {
  const node = element(
    "li",
    { className: mine ? "mine" : "" },
    element("small", {}, String(place)),
    element("bdi", {}, name),
    element("small", {}, epaulettes ? `🎖${epaulettes}` : ""),
    element("span", {}, say("live-times-durak", { durak, games })),
  );
  setNumbers(node, { percent });
  return node;
}

/** @type {WeakMap<Element, Entry>} */
const entries = new WeakMap();
/** @type {Promise<unknown> | undefined} The choices that await their answers. */
let choosing;

/**
 * A choice changes what its neighbours send: Play must not start the game that was chosen a moment before. So a tap
 * that follows one waits for its answer, and goes to the button that then has the same label.
 * @param {Entry} entry
 * @param {Choose} choose
 */
function key(entry, choose) {
  const tap = () => {
    const root = node.closest("#panel, #sheet");
    const send = () => {
      const now = root && labelled(root, entry.label);
      return now && choose(entries.get(now) ?? entry);
    };
    const sent = choosing ? choosing.then(send) : Promise.resolve(choose(entry));
    if (!("chosen" in entry)) return;
    node.classList.add("awaited");
    const answered = sent.then(() => {
      node.classList.remove("awaited");
      if (choosing === answered) choosing = undefined;
    });
    choosing = answered;
  };
  const node = button(entry.label, tap, entry.style);
  entries.set(node, entry);
  return node;
}

/**
 * @param {Element} root
 * @param {string} label
 */
function labelled(root, label) {
  return [...root.querySelectorAll("button")].find((each) => each.textContent === label);
}
