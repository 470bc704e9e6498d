// The line to the Telegram client that shows the page: https://core.telegram.org/api/web-events.
// A client ignores an event that it does not know, so none is held back for the client's version.

/** The page never changes the address's hash, so this outlives a reload. */
export const launch = new URLSearchParams(location.hash.slice(1));

const framed = parent !== window;
const heard = new EventTarget();

/**
 * Any site may frame the page and read what is sent here, so it must hold no secret.
 * @param {string} eventType
 * @param {object} eventData
 */
export function post(eventType, eventData = {}) {
  if (window.TelegramWebviewProxy) window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (framed) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/**
 * @param {string} eventType
 * @param {(data: Record<string, unknown>) => void} listener
 */
export function on(eventType, listener) {
  heard.addEventListener(eventType, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @type {ReceiveEvent} */
function receiveEvent(eventType, eventData) {
  heard.dispatchEvent(new CustomEvent(eventType, { detail: Object(eventData) }));
}

/**
 * @param {string | null} json
 * @returns {Record<string, unknown>} Empty unless it is an object's JSON.
 */
export function parseObject(json) {
  try {
    return Object(JSON.parse(json ?? ""));
  } catch {
    return {};
  }
}

window.Telegram = { WebView: { receiveEvent } };
window.TelegramGameProxy = { receiveEvent };

if (framed) {
  addEventListener("message", (event) => {
    if (event.source !== parent) return;
    const { eventType, eventData } = parseObject(event.data);
    if (typeof eventType === "string") receiveEvent(eventType, eventData);
  });
  on("reload_iframe", () => {
    post("iframe_will_reload");
    location.reload();
  });
  post("iframe_ready", { reload_supported: true });
}
