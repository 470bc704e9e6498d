// What this device remembers of its person: the menu's switches, and the pointers that they have used.

/** @type {Map<string, boolean>} A browser may deny storage to a page in a frame. Then a choice lasts for this visit. */
const known = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {string} name Everything is off at first. */
export function isOn(name) {
  try {
    if (!known.has(name)) known.set(name, localStorage.getItem(name) === "true");
  } catch {}
  return known.get(name) ?? false;
}

/**
 * @param {string} name
 * @param {boolean} on
 */
export function setPreference(name, on) {
  if (isOn(name) === on) return;
  known.set(name, on);
  try {
    localStorage.setItem(name, String(on));
  } catch {}
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onPreferenceChange(listener) {
  listeners.push(listener);
}
