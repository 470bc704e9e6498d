// What the live table's page and the bot say to each other. Every text is plain, worded by the server, and never HTML.
//
// The page is at DURAK_PUBLIC_URL/table/?id=TABLE. Opened as the Main Mini App it has no `id`, and the server takes the
// table from the signed `start_param`; with neither it shows the person's latest table. Either may be
// `replay_TABLE`, for the page to ask at once for that game's replay. Its WebSocket is at `socket`, beside it:
// one JSON object in each text frame, of at most 8 kB towards the server.

import type { Command, Reply, State } from "./state.js";

export type * from "./game.js";
export type * from "./state.js";

// From the page

export type PageFrame = Hello | Beat | Request;

/** The first frame, within 5 s. It is answered by a `State`, or by `Goodbye`. */
export interface Hello {
  type: "hello";
  initData: string;
  /** From the address at first, and from the last `State` on a reconnect. "" is the start menu. */
  table: string | null;
}

/** Sent after 8 s of silence, and to tell of the person. `Pong` answers it. After 30 s of silence a socket is closed. */
export interface Beat {
  type: "beat";
  /**
   * True: the person has just opened, restored or touched a page that works. Like a `Request`, that makes their hand
   * rest in the chat for 30 s. False: the page is out of view, and the hand returns at once. Null: a timer sent this.
   */
  here: boolean | null;
}

/**
 * One at a time: the next waits for this one's `Reply`. One that has no reply is sent again after a reconnect, with the
 * same `id`, and takes effect at most once.
 */
export interface Request {
  type: "request";
  /** Random: 8 to 32 letters and digits. */
  id: string;
  /** The table of the `State` that the person acted on. */
  table: string | null;
  command: Command;
}

// From the server

export type ServerFrame = State | Reply | Review | Pong | Goodbye;

export interface Pong {
  type: "pong";
}

/** The last frame. The socket then closes with `code`. After any other close, the page reconnects at once. */
export interface Goodbye {
  type: "goodbye";
  /**
   * 4400 a malformed frame · 4401 the sign-in is wrong or stale · 4403 not this person's table, or they
   * are kicked, blocked or erased · 4409 replaced by the person's newer pages · 4429 too many frames ·
   * 4500 the bot has met a bug · 4503 full or unavailable just now, or no `Hello` in time
   */
  code: 4400 | 4401 | 4403 | 4409 | 4429 | 4500 | 4503;
  text: string;
  /** Whether to try again by itself, after a few seconds. */
  retry: boolean;
}

/** Comes after the reply to `review`, once it has had its turn. */
export interface Review {
  type: "review";
  table: string;
  text: string;
  /** The index of the replay's step from which the game was lost, if one was proved. */
  turningPoint: number | null;
}
