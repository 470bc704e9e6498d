// The way to the bot. A request stays queued until its reply, and is sent again under the same id after a reconnect,
// so a move is neither lost nor made twice.

import { initData, inView, onActivity, onViewChange } from "./telegram.js";

/** @import { Command, Goodbye, PageFrame, Reply, Request, Review, ServerFrame, State } from "./protocol.js" */

/** After the last frame of any kind, so a page that is making moves needs no beats. */
const BEAT_MS = 8000;
/** A touch is told of this much later, unless a request has told of it by then. */
const TOUCH_MS = 3000;
/** A reply that is this late has the line checked. */
const LATE_MS = 500;
/** A beat that is unanswered for this long has a spare line tried. */
const DOUBT_MS = 700;
/** A line that answers nothing for this long is given up. */
const SILENCE_MS = 6000;
const MOST_PATIENCE = 16;
const RETRY_MS = 450;
const TURNED_AWAY_MS = 3000;

/** @param {number} ms On average. The spread keeps a restarted bot's pages from coming back all at once. */
function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms * (0.7 + Math.random() * 0.6)));
}

/** Browsers hold back a socket for seconds once several have failed, so the waiting is done over HTTP. */
async function untilTheBotAnswers() {
  for (;;) {
    await pause(RETRY_MS);
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), SILENCE_MS);
    try {
      if ((await fetch("./", { method: "HEAD", cache: "no-store", signal: timeout.signal })).ok) return;
    } catch {
      // Offline, or the bot is restarting.
    }
  }
}

function newSocket() {
  return new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
}

/** @param {WebSocket | undefined} socket */
function hangUp(socket) {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
}

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(review: Review) => void} review
 * @property {(goodbye: Goodbye) => void} goodbye
 * @property {(online: boolean) => void} online
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {WebSocket | undefined} Takes over if it opens before the socket answers, so a slow line is kept. */
  #spare;
  /** Whether this socket has been sent a state. */
  #greeted = false;
  /** @type {{ request: Request, settle: (reply: Reply) => void }[]} Only the first is on its way. */
  #queue = [];
  #silence = 0;
  #doubt = 0;
  #late = 0;
  #nextBeat = 0;
  /** Stretches the waits for a request that is sent again: on a slow line a long reply looks like silence. */
  #patience = 1;
  #touch = 0;
  #drawn = false;
  #closed = false;
  #table;
  #listener;

  /**
   * @param {string | null} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.#table = table;
    this.#listener = listener;
    onViewChange(() => this.#tellPresence());
    onActivity(() => {
      this.#touch ||= setTimeout(() => this.#tellPresence(), TOUCH_MS);
    });
    for (const change of ["online", "offline"]) addEventListener(change, () => this.#socket && this.#reconnect());
    const early = window.earlySocket; // The bot has closed it if the page was very slow to arrive.
    this.#open(early && early.readyState <= WebSocket.OPEN ? early : undefined);
  }

  /** The page has drawn a state. Until then it cannot stand in for the hand in the chat. */
  drawn() {
    if (this.#drawn) return;
    this.#drawn = true;
    this.#tellPresence();
  }

  /** Hangs up for good. */
  close() {
    this.#closed = true;
    this.#drop();
  }

  /** @param {WebSocket} [spare] */
  #open(spare) {
    if (this.#closed) return;
    const socket = spare ?? newSocket();
    this.#socket = socket;
    const hello = () => this.#send({ type: "hello", initData, table: this.#table });
    if (socket.readyState === WebSocket.OPEN) hello();
    else socket.onopen = hello;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#reconnect();
    this.#expectAnswer();
  }

  /**
   * @param {string | null} table
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  request(table, command) {
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36).padStart(7, "0")).join("");
    this.#forgetTouch();
    return new Promise((settle) => {
      this.#queue.push({ request: { type: "request", id, table: table || null, command }, settle });
      if (this.#queue.length === 1) this.#sendNext();
    });
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#stopWaiting();
    if (frame.type === "state") {
      this.#remember(frame.table ?? "");
      if (!this.#greeted) {
        this.#greeted = true;
        this.#listener.online(true);
        this.#sendNext();
      }
      this.#listener.state(frame);
    } else if (frame.type === "reply" && frame.id === this.#queue[0]?.request.id) {
      this.#patience = 1;
      this.#queue.shift()?.settle(frame);
      this.#sendNext();
    } else if (frame.type === "review") {
      this.#listener.review(frame);
    } else if (frame.type === "goodbye") {
      this.#drop();
      this.#listener.goodbye(frame);
      if (frame.retry) pause(TURNED_AWAY_MS).then(() => this.#open());
    }
  }

  #sendNext() {
    clearTimeout(this.#late);
    if (!this.#greeted || !this.#queue.length) return;
    this.#send(this.#queue[0].request);
    this.#late = setTimeout(() => this.#beat(), LATE_MS);
  }

  /** @param {string} table Kept in the address too, so that a reload comes back to it. */
  #remember(table) {
    if (table === this.#table) return;
    this.#table = table;
    const address = new URL(location.href);
    address.searchParams.set("id", table);
    history.replaceState(null, "", address);
  }

  /** Only for what a person has done. A page cannot know by itself that it is not minimised. */
  #tellPresence() {
    this.#forgetTouch();
    this.#beat(this.#drawn && inView());
  }

  #forgetTouch() {
    clearTimeout(this.#touch);
    this.#touch = 0;
  }

  /** @param {boolean | null} here */
  #beat(here = null) {
    if (!this.#greeted) return;
    this.#send({ type: "beat", here });
    this.#doubt ||= setTimeout(() => this.#trySpare(), DOUBT_MS * this.#patience);
    this.#expectAnswer();
  }

  #trySpare() {
    const spare = newSocket();
    this.#spare = spare;
    spare.onopen = () => {
      this.#spare = undefined;
      this.#drop();
      this.#open(spare);
    };
  }

  #expectAnswer() {
    this.#silence ||= setTimeout(() => this.#reconnect(), SILENCE_MS * this.#patience);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    clearTimeout(this.#doubt);
    this.#silence = this.#doubt = 0;
    hangUp(this.#spare);
    this.#spare = undefined;
  }

  /** @param {PageFrame} frame */
  #send(frame) {
    this.#socket?.send(JSON.stringify(frame));
    clearTimeout(this.#nextBeat);
    this.#nextBeat = setTimeout(() => this.#beat(), BEAT_MS);
  }

  #drop() {
    if (this.#greeted && this.#queue.length) this.#patience = Math.min(4 * this.#patience, MOST_PATIENCE);
    hangUp(this.#socket);
    this.#socket = undefined;
    this.#greeted = false;
    this.#stopWaiting();
  }

  async #reconnect() {
    const worked = this.#greeted;
    this.#drop();
    this.#listener.online(false);
    if (!worked) await untilTheBotAnswers();
    this.#open();
  }
}
