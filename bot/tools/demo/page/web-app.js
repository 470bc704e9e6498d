// Stands in for Telegram's script in the live table's page. Like it, it takes the signed data from the address.
// What the page asks of Telegram becomes a "telegram" event on its frame, and Telegram's events are the window's.

(() => {
  const THEMES = {
    light: { bg: "#ffffff", text: "#17212b", hint: "#5f6b77", button: "#1f6fad", "button-text": "#ffffff" },
    dark: { bg: "#1b2633", text: "#f1f5f9", hint: "#93a3b4", button: "#2f7fc4", "button-text": "#ffffff" },
  };
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const demo = frameElement?.ownerDocument.documentElement;
  const initData = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData") ?? "";
  const user = new URLSearchParams(initData).get("user");
  const tell = (/** @type {string} */ detail) => {
    (frameElement ?? window).dispatchEvent(new CustomEvent("telegram", { detail }));
  };

  /** @type {import("../../../live/page/web-app.js").WebApp} */
  const app = {
    initData,
    initDataUnsafe: user ? { user: JSON.parse(user) } : {},
    colorScheme: "light",
    isActive: true,
    isVersionAtLeast: () => true,
    onEvent: (name, listener) => addEventListener(name, listener),
    ready: () => tell("ready"),
    expand: () => tell("expand"),
    close: () => tell("close"),
    disableVerticalSwipes: () => tell("disable swipes"),
    BackButton: {
      show: () => tell("show back"),
      hide: () => tell("hide back"),
      onClick: (listener) => addEventListener("backButtonClicked", listener),
    },
    HapticFeedback: {
      impactOccurred: (style) => tell(`haptic ${style}`),
      notificationOccurred: (type) => tell(`haptic ${type}`),
      selectionChanged: () => tell("haptic selection"),
    },
  };

  const setTheme = () => {
    app.colorScheme = (demo ? demo.style.colorScheme === "dark" : dark.matches) ? "dark" : "light";
    for (const [name, colour] of Object.entries(THEMES[app.colorScheme])) {
      document.documentElement.style.setProperty(`--tg-theme-${name}-color`, colour);
    }
    dispatchEvent(new Event("themeChanged"));
  };
  dark.onchange = setTheme;
  if (demo) new MutationObserver(setTheme).observe(demo, { attributeFilter: ["style"] });
  setTheme();
  window.Telegram = { WebApp: app };
})();
