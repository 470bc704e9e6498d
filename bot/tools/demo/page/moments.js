// A date_time entity, in the browser's zone and language, as Telegram's apps show it in theirs.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const PARTS = {
  w: { weekday: "short" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "2-digit", minute: "2-digit" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
};

/**
 * Nothing for an empty format, whose text stays as it was sent. The bot sends no relative one.
 * @param {import("./state.js").Entity} entity
 */
export function moment({ unix_time, date_time_format = "" }) {
  const parts = [...date_time_format].flatMap((letter) => PARTS[letter] ?? []);
  if (unix_time === undefined || !parts.length) return undefined;
  return new Date(unix_time * 1000).toLocaleString(undefined, Object.assign({}, ...parts));
}
