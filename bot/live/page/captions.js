// The words over the hand: what has just happened, what to do now, and in a first game a pointer.

import { withSmallCards } from "./cards.js";
import { element, part, redraw, setText } from "./dom.js";
import { isOn, setPreference } from "./preferences.js";
import { say } from "./words.js";

/** The most pressing first. */
const POINTERS = {
  play: "live-pointer-play",
  transfer: "live-pointer-transfer",
  together: "live-pointer-together",
  lastBout: "live-pointer-last-bout",
};

/** @typedef {keyof typeof POINTERS} Pointer */

/**
 * @param {object} captions
 * @param {string} [captions.latest] It is left out if the prompt begins with it.
 * @param {string} [captions.prompt] Lines after the first are shown smaller.
 * @param {"my-turn" | "turning" | "passing" | ""} [captions.look] While "passing", the last prompt keeps its room.
 * @param {Partial<Record<Pointer, boolean>>} [captions.pointers] Those that apply now. One is shown.
 */
export function showCaptions({ latest = "", prompt = "", look = "", pointers = {} }) {
  const news = look !== "passing" && prompt.startsWith(latest) ? "" : latest;
  redraw(part("#latest"), news, () => (news ? withSmallCards(news) : []));
  part("#prompt").className = look;
  const due = Object.entries(pointers).filter(([name, applies]) => applies && !isOn(`used-${name}`));
  const pointer = Object.entries(POINTERS).find(([name]) => due.some(([each]) => each === name));
  setText(part("#pointer"), pointer ? say(pointer[1]) : "");
  if (look === "passing") return;
  const [first, ...more] = prompt.split("\n");
  redraw(part("#prompt"), prompt, () =>
    prompt ? [...withSmallCards(first), element("small", {}, ...withSmallCards(more.join("\n")))] : [],
  );
}

/** @param {Pointer} pointer The reader has done what it points to, so it is not shown again. */
export function markUsed(pointer) {
  setPreference(`used-${pointer}`, true);
}
