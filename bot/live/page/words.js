// The page's own words, from the `live` files of `locales/`. Sentences about the game come ready-made in each state.

import { part } from "./dom.js";

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {Record<string, string>} ranks What is printed on a card, by the rank in its name: { Q: "Д" }.
 * @property {Record<string, string>} messages A variable is left as "{name}", so no message can choose a plural.
 */

/** @type {Record<string, Words>} */
const languages = JSON.parse(part("#words").innerHTML);

export const words = { ...languages[document.documentElement.lang] };

/** @param {string} language */
export function setLanguage(language) {
  Object.assign(words, languages[language]);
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
