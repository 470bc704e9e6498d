// What the page's modules find on `window`, or put there for Telegram's clients.

type ReceiveEvent = (type: string, data?: unknown) => void;

interface Window {
  /** Put there by the apps for Android, iOS and the desktop. `data` is JSON. */
  TelegramWebviewProxy?: { postEvent(type: string, data: string): void };
  /** Called by the app for Android. */
  Telegram?: { WebView: { receiveEvent: ReceiveEvent } };
  /** Called by the apps for iOS and the desktop. */
  TelegramGameProxy?: { receiveEvent: ReceiveEvent };

  /** From `early-socket.js`. */
  earlySocket?: WebSocket;
  /** From `fallback.js`: puts a message of `live.ftl` in the place of the table. The first one stays. */
  showNotice(message: string, canRetry?: boolean): void;
}
