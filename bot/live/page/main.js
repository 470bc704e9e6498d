// The start. It imports little, so that the socket signs in while the rest of the page is still on its way.

import { Connection } from "./connection.js";
import { fitIntoTelegram, initData, language } from "./telegram.js";
import { loadWords, words } from "./words.js";

/** @import { Table } from "./table.js" */

fitIntoTelegram();
const connection = initData
  ? new Connection(new URLSearchParams(location.search).get("id"), {
      state: (state) =>
        inTurn(async (table) => {
          if (state.language !== words.language) {
            await loadWords(state.language);
            table.clear(); // The cards' ranks are in the old language.
          }
          table.receive(state);
        }),
      online: (online) => inTurn((table) => table.setOnline(online)),
      review: (review) => inTurn((table) => table.showReview(review)),
      goodbye: (goodbye) => inTurn((table) => table.sendAway(goodbye)),
    })
  : undefined;

const loaded = Promise.all([
  import("./table.js"),
  import("./cards.js").then(({ loadFaces }) => loadFaces()),
  loadWords(language),
]).then(([{ Table }]) => connection && new Table((id, command) => connection.request(id, command)));
/** @type {Promise<unknown>} */
let shown = loaded;

/** @param {(table: Table) => unknown} action Runs once the page has loaded, and the actions before it are done. */
function inTurn(action) {
  shown = shown.then(() => loaded.then((table) => table && action(table))).catch(reportError);
}

if (!connection) loaded.then(() => import("./panel.js")).then(({ showOutsideTelegram }) => showOutsideTelegram());
