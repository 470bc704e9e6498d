// The page's own words, from `live.ftl`. Sentences about the game come ready-made in each state.

import { fetchPatiently } from "./connection.js";

/** @import { Words } from "./protocol.js" */

/** @type {Words} */
export let words = { language: "", ranks: {}, messages: {} };

/** @param {string} language */
export async function loadWords(language) {
  words = JSON.parse(await fetchPatiently(`words?language=${encodeURIComponent(language)}`));
  document.documentElement.lang = words.language;
  document.title = say("live-title");
  for (const node of document.querySelectorAll("[data-label]")) {
    const label = say(node.getAttribute("data-label") ?? "");
    node.setAttribute("aria-label", label);
    if (node instanceof HTMLButtonElement) node.title = label;
  }
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = say(node.getAttribute("data-text") ?? "");
  }
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return words.messages[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
