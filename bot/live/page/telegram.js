// The Telegram app around the page: its sign-in, theme, safe areas and buttons, and whether the page is in view.

import { launch, on, parseObject, post } from "./bridge.js";

const root = document.documentElement;

/** The signed sign-in. It is empty outside Telegram. */
export const initData = launch.get("tgWebAppData") ?? "";

let minimised = false;
on("visibility_changed", ({ is_visible }) => {
  minimised = !is_visible;
});

/**
 * The page fills the web view, and asks for all of the screen's height. It does not follow `viewport_changed`, whose
 * height can be far off on Android after a restore.
 */
export function fitIntoTelegram() {
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme(parseObject(launch.get("tgWebAppThemeParams")));
  on("theme_changed", ({ theme_params }) => setTheme(Object(theme_params)));
  on("safe_area_changed", (insets) => setInsets("safe-area", insets));
  on("content_safe_area_changed", (insets) => setInsets("content-safe-area", insets));
  on("visibility_changed", ({ is_visible }) => is_visible && post("web_app_expand"));

  post("web_app_request_theme"); // After a reload, the one in the address may be out of date.
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
  post("web_app_set_header_color", { color_key: "bg_color" });
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }); // Or dragging a card would close the page.
  post("web_app_expand");
  post("web_app_ready");
}

/** @param {Record<string, unknown>} theme Such as `{ bg_color: "#17212b" }`, which becomes `--tg-theme-bg-color`. */
function setTheme(theme) {
  for (const [name, colour] of Object.entries(theme)) {
    if (typeof colour !== "string" || !/^#[\da-f]{6}$/i.test(colour)) continue;
    root.style.setProperty(`--tg-theme-${name.replaceAll("_", "-")}`, colour);
    if (name === "bg_color") root.dataset.theme = isDark(colour) ? "dark" : "light";
  }
}

/** @param {string} colour As "#rrggbb". */
function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

/**
 * @param {string} area
 * @param {Record<string, unknown>} insets
 */
function setInsets(area, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--tg-${area}-inset-${side}`, `${Number(insets[side]) || 0}px`);
  }
}

export function inView() {
  return !document.hidden && !minimised;
}

/** @param {() => void} listener */
export function onViewChange(listener) {
  document.addEventListener("visibilitychange", listener);
  on("visibility_changed", listener);
}

/** @param {() => void} listener Is told of everything that only a person at the page can do, however often. */
export function onActivity(listener) {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, listener, { capture: true });
  // A browser also sends a move, of no distance, when the page changes under a resting mouse.
  addEventListener("pointermove", (event) => (event.movementX || event.movementY) && listener(), { capture: true });
  addEventListener("focus", listener);
  on("back_button_pressed", listener);
  on("visibility_changed", ({ is_visible }) => is_visible && listener());
}

/** @param {() => void} listener */
export function onBack(listener) {
  on("back_button_pressed", listener);
}

/** @type {boolean | undefined} Unknown at first, since the client keeps its button through a reload. */
let backOffered;

/** @param {boolean} wanted Without it, Android's back gesture closes the page. */
export function offerBack(wanted) {
  if (wanted !== backOffered) post("web_app_setup_back_button", { is_visible: wanted });
  backOffered = wanted;
}

export function backToChat() {
  post("web_app_close");
}

/** @param {string} url At https://t.me/. */
export function openTelegramLink(url) {
  const { pathname, search } = new URL(url);
  post("web_app_open_tg_link", { path_full: pathname + search });
}

/** @param {"selection" | "light" | "medium" | "error" | "success" | "warning"} kind */
export function haptic(kind) {
  const feedback = (/** @type {object} */ data) => post("web_app_trigger_haptic_feedback", data);
  if (kind === "selection") feedback({ type: "selection_change" });
  else if (kind === "light" || kind === "medium") feedback({ type: "impact", impact_style: kind });
  else feedback({ type: "notification", notification_type: kind });
}
