// The start: fetches the words and the faces while the socket opens, then hands each state to the table.

import { loadFaces } from "./cards.js";
import { Connection } from "./connection.js";
import { button } from "./overlays.js";
import { showMessage } from "./panel.js";
import { Table } from "./table.js";
import { backToChat, fitIntoTelegram, initData, language, scriptMissing } from "./telegram.js";
import { loadWords, say, words } from "./words.js";

const REPLACED = 4409;

fitIntoTelegram();
/** @type {Promise<unknown>} Whatever comes from the server is shown after this, and so in order. */
let ready = Promise.all([loadWords(language), loadFaces()]);
const inTurn = (/** @type {() => unknown} */ action) => {
  ready = ready.then(action).catch(reportError);
};

if (initData) {
  const table = new Table((id, command) => connection.request(id, command));
  /** @type {Connection} */
  const connection = new Connection(new URLSearchParams(location.search).get("id"), {
    state: (state) =>
      inTurn(async () => {
        if (state.language !== words.language) {
          await loadWords(state.language);
          table.clear(); // The cards' ranks are in the old language.
        }
        table.receive(state);
      }),
    online: (online) => inTurn(() => table.setOnline(online)),
    goodbye: ({ code, text }) =>
      inTurn(() => {
        table.clear();
        const again = code === REPLACED ? [button(say("live-play-here"), () => location.reload(), "primary")] : [];
        showMessage(text, ...again, button(say("live-to-chat"), backToChat));
      }),
  });
} else {
  inTurn(() => {
    if (!scriptMissing) return showMessage(say("live-outside"));
    const again = button(say("live-try-again"), () => location.reload(), "primary");
    showMessage(say("live-no-script"), again);
  });
}
