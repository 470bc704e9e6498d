// What a page shows and may ask for, as `state.py`, `page_frames.py` and `replies.py` have it.

import type { Card, Game, GameEvent, Step } from "./game.js";

/** A verb and fields of `model/commands.py`, all as text. A test holds these to it. */
export type Command =
  /** Any cards may be tried, and the refusal says why not. For "beat" they are the attacking card, then its answer. */
  | { do: "move"; bout: string; action: "attack" | "beat" | "transfer"; cards: string }
  /** For a card that has no `Use`. It plays nothing, and is refused with the reason. */
  | { do: "why"; bout: string; card: Card }
  | { do: "say"; text: string }
  | { do: "replay" }
  /** A `Review` follows. Only where `PastGame.reviewable`. */
  | { do: "review" }
  | Offered;

/** A command that the server has put on a button or a card. The page sends it back as it came. */
export interface Offered {
  do: string;
}

/** Follows the commit. If the request changed what this page shows, that `State` comes before it. */
export interface Reply {
  type: "reply";
  id: string;
  ok: boolean;
  /** Why it was refused; or a hint, a question or a notice. Empty when the table says it all. */
  text: string;
  /** Makes `text` a question, with these answers. The page adds the way to back out. */
  choices?: Entry[];
  /** To read in a sheet: a count, or the rules. */
  menu?: Menu;
  /** A hint's cards, to light up. */
  cards?: Card[];
  replay?: Step[];
  /** Comes with `replay`. */
  game?: ReplayedGame;
}

export interface Button {
  /** "take", "done", or else its command's verb. The page chooses a place by it. */
  name: string;
  label: string;
  command: Offered;
  /** The table to ask it of, if that is not the state's. */
  table?: string;
  style?: "primary" | "danger";
}

/** What a tap does: send a command, open a menu, open a t.me link, or copy a text. */
export type Entry = Button | (Omit<Button, "command"> & ({ menu: Menu } | { link: string } | { copy: string }));

export interface Menu {
  /** While it is open, a newer one of the same name takes its place. */
  name: string;
  title: string;
  blocks: Block[];
}

export type Block =
  /** Every second run is bold. In "cards", each card that is named is drawn as a small one. */
  | { kind: "text" | "note" | "cards"; runs: string[] }
  /** A text with its button beside it. That shows `short`, and its label is for screen readers. `at` dates it. */
  | { kind: "line"; runs: string[]; button: Button; short: string; at?: number }
  /** A date and time, in epoch seconds. */
  | { kind: "moment"; at: number }
  /** One of several. A locked one is only to be read. */
  | { kind: "choice"; label: string; locked: boolean; buttons: (Button & { chosen: boolean })[] }
  | { kind: "row" | "tiles"; entries: Entry[] }
  | { kind: "count"; lines: CountLine[] }
  | { kind: "standings"; lines: Standing[] }
  | Lineup;

/** Who is with whom in a lobby with partners. It stands in place of the list of seats. */
export interface Lineup {
  kind: "lineup";
  seats: Seat[];
  /** Each one's name for screen readers, and how many of its places are free. */
  sides: { name: string; free: number }[];
  /** Goes before the names of those who have no side yet. */
  byLot: string;
}

export interface CountLine {
  place: number;
  name: string;
  mine: boolean;
  durak: number;
  games: number;
  percent: number;
  epaulettes: number;
}

/** One entrant of a championship, or one side. */
export interface Standing {
  /** "3.", or a side's mark. */
  place: string;
  name: string;
  /** Empty until a round is over. */
  points: string;
  /** "not here" */
  remark: string;
  mine: boolean;
}

/** A championship's champion, or its durak. */
export interface Honour {
  won: boolean;
  title: string;
  names: string;
}

/** All that the page shows. It is sent whenever any of it changes. */
export interface State {
  type: "state";
  /** Changes when the page follows its person to the next lobby or game. Null at the start menu. */
  table: string | null;
  /** The reader's, for `words`. */
  language: string;
  /** "standings" is a championship, under way or over. Its clock is the breather's. */
  stage: "start" | "lobby" | "playing" | "finished" | "closed" | "standings";
  /** "Friday club" */
  title: string;
  /** "Perevodnoy" */
  subtitle: string;
  /** Clockwise. */
  seats: Seat[];
  /** The reader's seat; null for someone who watches. */
  me: number | null;
  /** What to do, or who is awaited; a lobby's advice; why the table closed. It may have several lines. */
  prompt: string;
  /** The game waits for the reader. */
  myTurn: boolean;
  /** Lines to show while they last: a time-out, being away, open votes. */
  notices: string[];
  /** What can be done now, the main thing first. Take and Done are here only while they can be used. */
  buttons: Button[];
  /** What is rarely wanted: rules, the count, leave, kick, cancel. One with `chosen` is a switch. */
  menu: (Button & { chosen?: boolean })[];
  /** For the panel: the start menu's choices, a lobby's rules, the series so far. */
  details: Block[];
  /** For the panel, under `buttons`. */
  waysOn: Block[];
  /** Null in a lobby, and at a closed table. */
  game: Game | null;
  /** The latest lines, oldest first. Null where the reader cannot talk. */
  talk: { lines: Remark[]; longest: number } | null;
  result: Result | null;
  /** Once a championship is over. */
  honours: Honour[];
  /** One of `buttons`, which the page presses once its reader has had time to read how the game ended. */
  onward: Button | null;
  /** The game to look back at: this one if it is finished, or in a lobby the reader's last. */
  pastGame: PastGame | null;
  /** Each takes the page to another of the reader's tables. */
  otherTables: Button[];
  /** What led here since this socket's last `State`, oldest first. A socket's first has none, or else "deal". */
  events: GameEvent[];
  clock: Clock | null;
}

export interface Seat {
  name: string;
  computer: boolean;
  /** "expected" is a lobby's seat whose player is not back yet. */
  role: "attacker" | "defender" | "taking" | "waiting" | "out" | "durak" | "expected";
  /** The role in a word, or "stand-in", or nothing. */
  label: string;
  standIn: boolean;
  /** Partners share one. Null where each plays alone. */
  side: 0 | 1 | null;
}

export interface Remark {
  /** In a lobby, the seat that they had in the last game. */
  seat: number;
  name: string;
  text: string;
  /** Tells a line from the same one said again. */
  at: number;
}

export interface Clock {
  /** Null for the throwers, who share one. */
  seat: number | null;
  /** Seconds, when the frame was sent. A player may turn out to have more, never less. */
  left: number;
  total: number;
}

export interface Result {
  losers: number[];
  /** By seat. */
  epaulettes: (0 | 1 | 2)[];
  /** "You won!", for a reader who played and did not lose. */
  congratulation: string;
  /** "{2} is the durak!", with a seat's number in place of each name. */
  verdict: string;
  /** About epaulettes, if there are any. */
  remark: string;
}

/** "replay" and "review" are asked of its `table`. */
export interface PastGame {
  table: string;
  reviewable: boolean;
}

/** Any finished game that the reader may see. Its replay lies over whatever the page shows. */
export interface ReplayedGame {
  table: string;
  title: string;
  subtitle: string;
  /** As they were at the end. */
  seats: Seat[];
  me: number | null;
  /** For the page's menu, while it is open. */
  menu: Button[];
}
