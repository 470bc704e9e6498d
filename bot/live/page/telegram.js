// The Telegram app around the page. Its script sets the theme's colours and the safe areas as CSS variables.

const app = window.Telegram?.WebApp;
const since = (/** @type {string} */ version) => (app?.initData && app.isVersionAtLeast(version) ? app : undefined);

/** The signed sign-in. It is empty outside Telegram. */
export const initData = app?.initData ?? "";
/** Telegram opened the page, but its script did not arrive. */
export const scriptMissing = !app && location.hash.includes("tgWebAppData");
/** A guess, until the server names the reader's language. */
export const language = app?.initDataUnsafe.user?.language_code ?? navigator.language;

export function fitIntoTelegram() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => {
    document.documentElement.dataset.theme = since("6.0")?.colorScheme ?? (system.matches ? "dark" : "light");
  };
  followTheme();
  app?.onEvent("themeChanged", followTheme);
  app?.ready();
  app?.expand();
  since("7.7")?.disableVerticalSwipes(); // Or dragging a card would close the page.
}

export function inView() {
  return !document.hidden && app?.isActive !== false;
}

/** @param {() => void} listener */
export function onViewChange(listener) {
  document.addEventListener("visibilitychange", listener);
  app?.onEvent("activated", listener);
  app?.onEvent("deactivated", listener);
}

/** @param {() => void} listener */
export function onBack(listener) {
  since("6.1")?.BackButton.onClick(listener);
}

/** @param {boolean} wanted Without it, Android's back gesture closes the page. */
export function offerBack(wanted) {
  since("6.1")?.BackButton[wanted ? "show" : "hide"]();
}

export function backToChat() {
  app?.close();
}

/** @param {"selection" | "light" | "medium" | "error" | "success" | "warning"} kind */
export function haptic(kind) {
  const feedback = since("6.1")?.HapticFeedback;
  if (kind === "selection") feedback?.selectionChanged();
  else if (kind === "light" || kind === "medium") feedback?.impactOccurred(kind);
  else feedback?.notificationOccurred(kind);
}
