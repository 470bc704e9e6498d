// A game in a frame, as `game_frames.py` writes it.

import type { Offered } from "./state.js";

/** Rank and suit, as in a record: "6s", "10h", "Qd", "Ac". */
export type Card = string;
export type Suit = "s" | "h" | "d" | "c";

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
  /** The attacker or the defender, with the partner who is out and whose turn they are playing. */
  playingFor: [seat: number, absent: number][];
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
  /** Up to `most` of one group's cards can be led as one "attack". */
  together: { cards: Card[]; most: number }[];
  lastBout: BoutEnd | null;
  /** The text of the last event, for a page that did not see it. */
  latest: string;
  /** This is one of the reader's first games. */
  tips: boolean;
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

/** Each has a `text`, which may be empty. Who drew after a bout shows in `counts` and `hand`. */
export type GameEvent = { text: string } & (
  | { kind: "deal" }
  | { kind: "attack" | "transfer"; seat: number; cards: Card[] }
  | { kind: "beat"; seat: number; cards: [Card]; target: Card }
  /** The defender says so. The cards stay until "taken". */
  | { kind: "take" | "resign"; seat: number }
  | BoutEnd
);

/** `pairs` go to the defender `seat`, or with `shed` to the discards. `out` have no cards left. */
export interface BoutEnd {
  kind: "taken" | "discarded";
  text: string;
  seat: number;
  pairs: [Card, Card | null][];
  shed: [number, Card][];
  out: number[];
}

/** A finished game's position, with every hand open. The first is the deal. */
export interface Step extends Position {
  hands: Card[][];
  /** What led here from the step before. */
  events: GameEvent[];
}
