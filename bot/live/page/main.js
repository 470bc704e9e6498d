// The start, and the end after an error: a page that may show a wrong table hangs up, so the chat has the cards again.

import { Connection } from "./connection.js";
import { Table } from "./table.js";
import { fitIntoTelegram, initData, offerBack } from "./telegram.js";
import { setLanguage, words } from "./words.js";

function start() {
  setLanguage(words.language);
  const table = new Table((id, command) => connection.request(id, command));
  const asked = new URLSearchParams(location.search).get("id");
  let toReplay = (asked ?? new URLSearchParams(initData).get("start_param"))?.match(/^replay_([0-9a-f]{12})$/)?.[1];
  const connection = new Connection(asked, {
    state: (state) => {
      if (state.language !== words.language) {
        setLanguage(state.language);
        table.clear(); // The cards' ranks are in the old language.
      }
      table.receive(state);
      connection.drawn();
      if (toReplay) table.openReplay(toReplay);
      toReplay = undefined;
    },
    online: (online) => table.setOnline(online),
    review: (review) => table.showReview(review),
    goodbye: (goodbye) => table.sendAway(goodbye),
  });

  const stop = () => {
    connection.close();
    window.showNotice("live-broken", true);
    offerBack(false);
  };
  // The browser's own remarks, such as a ResizeObserver's, have no error. What a client injects has no file of ours.
  addEventListener("error", ({ error, filename }) => error && filename.startsWith(location.origin) && stop());
  // A DOMException is the browser declining something, such as a sound, or an animation that was cut short.
  addEventListener("unhandledrejection", (event) => event.reason instanceof DOMException || stop());
}

fitIntoTelegram();
if (!initData) window.showNotice("live-outside");
// A browser that runs these scripts but lacks this, as Chromium before 88 does, would draw a heap of cards.
else if (!CSS.supports("aspect-ratio", "1")) window.showNotice("live-unsupported");
else start();
document.documentElement.dataset.started = ""; // Otherwise `fallback.js` speaks.
