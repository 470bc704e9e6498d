// What the live table's page and the bot say to each other. Every text is plain, worded by the server, and never HTML.
//
// The page is at DURAK_PUBLIC_URL/table/?id=TABLE. Opened as the Main Mini App it has no `id`, and the server takes the
// table from the signed `start_param`; with neither it shows the person's latest table. Relative to the page:
//
//   NAME.js, .css, .svg    the files of this folder
//   words?language=CODE    `Words` as JSON, for any language code. It needs no sign-in
//   socket                 the WebSocket: one JSON object in each text frame, of at most 8 kB towards the server

/** Rank and suit, as in a record: "6s", "10h", "Qd", "Ac". */
export type Card = string;
export type Suit = "s" | "h" | "d" | "c";

export interface Words {
  language: string;
  /** What is printed on a card, by the rank in its name: { "10": "10", Q: "Д" }. */
  ranks: Record<string, string>;
  /** Every message of `live.ftl`. A variable is left as "{name}" for the page to fill, so none can choose a plural. */
  messages: Record<string, string>;
}

// From the page

export type PageFrame = Hello | Beat | Request;

/** The first frame, within 5 s. It is answered by a `State`, or by `Goodbye`. */
export interface Hello {
  type: "hello";
  initData: string;
  /** From the address at first, and from the last `State` on a reconnect. */
  table: string | null;
  visible: boolean;
}

/** Sent when `visible` changes, and every 8 s. It is answered by `Pong`. A socket that is silent for 30 s is closed. */
export interface Beat {
  type: "beat";
  visible: boolean;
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
  table: string;
  command: Command;
}

/** A verb and fields of `model/commands.py`, all as text. A test holds these to it. */
export type Command =
  /** Any cards may be tried, and the refusal says why not. For "beat" they are the attacking card, then its answer. */
  | { do: "move"; bout: string; action: "attack" | "beat" | "transfer"; cards: string }
  /** For a card that has no `Use`. It plays nothing, and is refused with the reason. */
  | { do: "why"; bout: string; card: Card }
  | { do: "say"; text: string }
  | { do: "replay" }
  /** A `Review` follows. Only where `Result.reviewable`. */
  | { do: "review" }
  | Offered;

/** A command that the server has put on a button or a card. The page sends it back as it came. */
export interface Offered {
  do: string;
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
   * are kicked, blocked or erased · 4404 no such table any more · 4409 replaced by the person's newer pages ·
   * 4429 too many frames · 4503 full or unavailable just now, or no `Hello` in time
   */
  code: 4400 | 4401 | 4403 | 4404 | 4409 | 4429 | 4503;
  text: string;
  /** Whether to try again by itself, after a few seconds. */
  retry: boolean;
}

/** Follows the commit. If the request changed what this page shows, that `State` comes before it. */
export interface Reply {
  type: "reply";
  id: string;
  ok: boolean;
  /** Why it was refused; or a hint, a question or a notice. Empty when the table says it all. */
  text: string;
  /** Makes `text` a question, with these answers. The page adds the way to back out. */
  choices?: Button[];
  /** A hint's cards, to light up. */
  cards?: Card[];
  replay?: Step[];
}

/** Comes after the reply to `review`, once it has had its turn. */
export interface Review {
  type: "review";
  table: string;
  text: string;
  /** The index of the replay's step from which the game was lost, if one was proved. */
  turningPoint: number | null;
}

export interface Button {
  /** "take", "done", or else its command's verb. The page chooses a place by it. */
  name: string;
  label: string;
  command: Offered;
  style?: "primary" | "danger";
}

/** All that the page shows. It is sent whenever any of it changes. */
export interface State {
  type: "state";
  /** Changes when the page follows its person to the next lobby or game. */
  table: string;
  /** The reader's, for `words`. */
  language: string;
  stage: "lobby" | "playing" | "finished" | "closed";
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
  /** What is rarely wanted: rules, leave, kick, cancel, mute. */
  menu: Button[];
  /** Null in a lobby, and at a closed table. */
  game: Game | null;
  /** The latest lines, oldest first. Null where the reader cannot talk. */
  talk: { lines: { seat: number; text: string }[]; longest: number } | null;
  result: Result | null;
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
}

export interface Position {
  bout: number;
  /** The turned-up card, which is the stock's last. */
  trump: Card;
  stock: number;
  discards: number;
  /** Cards held, by seat. */
  counts: number[];
  /** Each attacking card, with its answer. */
  pairs: [Card, Card | null][];
  attacker: number;
  defender: number;
  /** The seat that all can see is to move. Null while throwers are asked. */
  acting: number | null;
}

export interface Game extends Position {
  /** Sorted, trumps last. Empty for someone who watches. */
  hand: Card[];
  /** What each card can do now. With one use a tap does it; with several, the drop or a question chooses. */
  uses: Record<Card, Use[]>;
  /** Thrown in ahead, for the reader's eyes only. They are still in `hand`, and their use is "take-back". */
  linedUp: Card[];
  /** Up to `most` of one group's cards can be played as one "attack". */
  together: { cards: Card[]; most: number }[];
}

export interface Use {
  /** "line-up" leaves the card in the hand until the rules come to this seat, which may be at once. */
  kind: "attack" | "beat" | "transfer" | "line-up" | "take-back";
  /** The card that it beats. */
  target?: Card;
  /** "Beat 7♠", "Transfer". Only where the card has several uses. */
  label?: string;
  command: Offered;
}

/** Each has a `text` for a screen reader, which may be empty. Who drew after a bout shows in `counts` and `hand`. */
export type GameEvent = { text: string } & (
  | { kind: "deal" }
  | { kind: "attack" | "transfer"; seat: number; cards: Card[] }
  | { kind: "beat"; seat: number; cards: [Card]; target: Card }
  /** The defender says so. The cards stay until "taken". */
  | { kind: "take" | "resign"; seat: number }
  /** The bout's end: `pairs` go to the defender `seat`, or with `shed` to the discards. `out` have no cards left. */
  | { kind: "taken" | "discarded"; seat: number; pairs: [Card, Card | null][]; shed: [number, Card][]; out: number[] }
);

export interface Clock {
  /** Null for the throwers, who share one. */
  seat: number | null;
  /** Seconds, when the frame was sent. A player may turn out to have more, never less. */
  left: number;
  total: number;
}

export interface Result {
  losers: number[];
  epaulettes: 0 | 1 | 2;
  /** "Anna is the durak!", and a line about epaulettes. */
  verdict: string;
  /** Places, if the table keeps them. */
  places: string[];
  /** The series so far: its heading, then a line a player. It may be empty. */
  series: string[];
  reviewable: boolean;
}

/** A finished game's position, with every hand open. The first is the deal. */
export interface Step extends Position {
  hands: Card[][];
  /** What led here from the step before. */
  events: GameEvent[];
}
