// The panel on the felt: the start menu, a lobby, a result, the standings, or why there is no table.

import { drawBlocks, ICONS, icon, redrawBlocks } from "./blocks.js";
import { element, part } from "./dom.js";
import { button } from "./overlays.js";
import { lobbyEntry, nameOf, verdictOf } from "./seats.js";
import { breather } from "./standings.js";
import { remarks } from "./talk.js";
import { backToChat } from "./telegram.js";
import { say, words } from "./words.js";

/** @import { Choose } from "./blocks.js" */
/** @import { Block, Goodbye, Honour, Result, Seat, State } from "./protocol.js" */

const REPLACED = 4409;
/** More than this many in a lobby are listed in small. */
const ONE_TABLE = 6;
/** In letters. One that names a whole side may be longer, and is set smaller. */
const LONG_HEADING = 48;
const CUP = ICONS.standings;
const FOOLS_CAP = `M6.5 17C6.5 12 5 10 3 12.5 3 6 8 5.5 10 10.5 9.5 5 13 1.5 17 4 14 5 13.5 8 14.5 10.5 17 6.5 21.5 7.5 21 12.5
  19 10 17.5 12 17.5 17zM6 17h12v3H6zM3 13a1.2 1.2 0 1 0 .01 0M21 13a1.2 1.2 0 1 0 .01 0M18.4 3.4a1.2 1.2 0 1 0 .01 0`;

const panel = part("#panel");
/** Only the body scrolls, so the buttons are always in view. */
const [head, body, foot] = ["head", "body blocks", "foot blocks"].map((className) => element("div", { className }));
const fold = element("button", { className: "icon fold", onclick: () => setFolded(!panel.matches(".folded")) });
fold.append(icon("m6 9 6 6 6-6"));
panel.append(element("div", { className: "board" }, head, body, foot, fold));

/** Whether it is on the screen, and not folded away. */
export function isPanelOpen() {
  return !panel.hidden && !panel.matches(".folded");
}

export function hidePanel() {
  panel.hidden = true;
}

/** @param {Goodbye} goodbye */
export function showGoodbye({ code, text }) {
  const again = code === REPLACED ? [button(say("live-play-here"), () => location.reload(), "primary")] : [];
  show("message", () => {
    redrawBlocks(head, words.language, () => [emblem(), element("h2", {}, say("live-title"))]);
    redrawBlocks(body, text, () => [element("p", { role: "alert" }, text)]);
    redrawBlocks(foot, text, () => [...again, button(say("live-to-chat"), backToChat)]);
  });
}

/**
 * A table that is not being played, or none.
 * @param {State} state
 * @param {Choose} choose
 * @param {(atTurningPoint: boolean) => void} replay
 */
export function showPanel(state, choose, replay) {
  const { stage, seats, result, honours, prompt, details, buttons, waysOn, pastGame } = state;
  const talk = (state.talk?.lines.slice(-2) ?? []).map((line) => ({ ...line, name: nameOf(line, seats) }));
  panel.classList.toggle("has-series", details.length > 0);
  show(stage, () => {
    redrawBlocks(head, [stage, result, honours, prompt], () => {
      if (result) return verdict(result, seats);
      if (stage === "standings") return [...honours.map(honour), element("p", {}, prompt), breather];
      return [...(stage === "lobby" ? [] : [emblem()]), element("p", {}, prompt)];
    });
    redrawBlocks(body, [stage, seats, details], () => [
      ...(stage === "lobby" && details[0]?.kind !== "lineup" ? [roster(state)] : []),
      ...drawBlocks(details.map(withFirstNames), choose),
    ]);
    redrawBlocks(foot, [buttons, waysOn, pastGame, talk], () => {
      const [main, others, ...ways] = drawBlocks(
        [
          { kind: "row", entries: buttons.filter(({ style }) => style) },
          { kind: "row", entries: buttons.filter(({ style }) => !style) },
          ...waysOn,
        ],
        choose,
      );
      others.classList.add("rare");
      if (pastGame) others.prepend(button(say("live-replay"), () => replay(false)));
      if (pastGame?.reviewable) others.prepend(button(say("live-review"), () => replay(true)));
      return [element("ul", { className: "remarks" }, ...remarks(talk)), main, ...ways, others];
    });
  });
}

/**
 * @param {Block} block
 * @returns {Block} A series calls its players as their seats do.
 */
function withFirstNames(block) {
  if (block.kind !== "count") return block;
  return { ...block, lines: block.lines.map((line) => ({ ...line, name: nameOf(line, block.lines) })) };
}

/**
 * @param {Result} result
 * @param {Seat[]} seats
 */
function verdict(result, seats) {
  const { congratulation, remark, losers } = result;
  const [first = "", ...more] = [congratulation, verdictOf({ result, seats }), remark].filter(Boolean);
  const badge = element(
    "div",
    { className: congratulation ? "badge" : "badge durak" },
    ...(losers.length ? [icon(congratulation ? CUP : FOOLS_CAP)] : []),
  );
  return [
    badge,
    element("h2", { className: first.length > LONG_HEADING ? "long" : "" }, first),
    element("p", {}, more.join("\n")),
  ];
}

/** @param {Honour} honour */
function honour({ won, title, names }) {
  const badge = element("div", { className: won ? "badge" : "badge durak" }, icon(won ? CUP : FOOLS_CAP));
  const heading = element("h2", { className: names.length > LONG_HEADING ? "long" : "", dir: "auto" }, names);
  return element("div", { className: "honour" }, badge, element("div", {}, element("small", {}, title), heading));
}

/** @param {State} state */
function roster({ seats }) {
  const people = seats.map((seat) => lobbyEntry(seat, seats));
  return element("ul", { className: seats.length > ONE_TABLE ? "roster crowd" : "roster" }, ...people);
}

function emblem() {
  return element("div", { className: "emblem" });
}

/** @param {boolean} folded A result folds away, to show the cards under it. */
function setFolded(folded) {
  panel.classList.toggle("folded", folded);
  fold.setAttribute("aria-pressed", String(folded));
}

/**
 * @param {string} stage
 * @param {() => void} fill
 */
function show(stage, fill) {
  const takesFocus = panel.hidden || panel.contains(document.activeElement);
  if (panel.dataset.stage !== stage || panel.hidden) setFolded(false);
  panel.dataset.stage = stage;
  panel.hidden = false;
  fold.setAttribute("aria-label", say("live-fold"));
  fill();
  if (takesFocus && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}
