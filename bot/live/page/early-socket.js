// Runs from the page's first bytes, so that the socket's handshakes pass while the rest arrives.
// Like `fallback.js`, it is no module, and is written in ES5.

if (/tgWebAppData=/.test(location.hash)) {
  window.earlySocket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
}
