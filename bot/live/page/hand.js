// Playing cards. A tap or a drop becomes one of the uses that the server offered. The card goes there at once, and
// comes back if the server refuses. A card that is dropped on a place never makes any move but that place's.

import { markUsed } from "./captions.js";
import { Gestures } from "./gestures.js";
import { after, arranged } from "./scene.js";
import { isFor, Targets } from "./targets.js";
import { haptic } from "./telegram.js";
import { say } from "./words.js";

/** @import { Felt } from "./felt.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Frame } from "./playback.js" */
/** @import { Card, Command, Reply, Use } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Slot } from "./targets.js" */

/** @typedef {{ kind: Use["kind"], cards: Card[], target?: Card, bout: number }} Sent A move that awaits its reply. */

/**
 * @typedef {object} Host
 * @property {(command: Command) => Promise<Reply>} ask Settles once the outcome is on the screen.
 * @property {() => void} redraw
 * @property {() => void} catchUp
 */

export class Hand {
  targets = new Targets();
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Scene | undefined} As it is shown, with the moves that are on their way. */
  #scene;
  /** @type {Set<Sent>} */
  #sent = new Set();
  /** @type {Card[]} Raised, and not played yet: the cards of a lead, or one card that needs a place. */
  #chosen = [];
  /** The last tap raised the only chosen card, so another on it leads it. Other taps on chosen cards put them back. */
  #secondTapLeads = false;
  /** @type {{ card: Card, at: Point } | undefined} */
  #dragged;
  /** @type {Card[]} */
  #advised = [];
  #felt;
  #host;

  /**
   * @param {Felt} felt
   * @param {Host} host
   */
  constructor(felt, host) {
    this.#felt = felt;
    this.#host = host;
    this.gestures = new Gestures(felt, {
      tap: (card) => this.#tap(card),
      drag: (card, at) => this.#drag(card, at),
      release: (card, at) => this.#drop(card, at),
    });
  }

  get awaitsReply() {
    return this.#sent.size > 0;
  }

  /** The cards that have been chosen for a lead. */
  get lead() {
    return this.#uses(this.#chosen[0]).some(({ kind }) => kind === "attack") ? this.#chosen : [];
  }

  /** A card is raised, and waits to be told where to go. */
  get needsPlace() {
    return this.#chosen.length > 0 && !this.lead.length;
  }

  /** What it asks of the reader, in place of the game's prompt. */
  get prompt() {
    if (this.needsPlace) return say("live-choose");
    if (!this.lead.length) return "";
    const full = this.lead.length >= this.#mates(this.lead[0]).most;
    if (this.#secondTapLeads) return say(full ? "live-tap-again" : "live-tap-again-or-add");
    return say(full ? "live-press-play" : "live-press-play-or-add");
  }

  /** Which of a first game's pointers apply. */
  get pointers() {
    const offered = Object.keys(this.#game?.uses ?? {}).flatMap((card) => this.#uses(card));
    const free = Boolean(this.#frame?.state.myTurn) && !this.#chosen.length && !this.#sent.size;
    return {
      play: free && offered.length > 0,
      transfer: free && offered.some(({ kind }) => kind === "transfer"),
      together: free && Boolean(this.#game?.together.length),
    };
  }

  /** @param {Frame} frame */
  follow(frame) {
    const moved = frame.state.table !== this.#frame?.state.table;
    this.#frame = frame;
    if (moved) {
      this.#sent.clear();
      this.gestures.breakOff();
      this.#dragged = undefined;
    }
    if (moved || frame.event) this.#advised = [];
    // After a move, a choice holds only for a card that still has places to choose between.
    this.#chosen = moved ? [] : this.#chosen.filter((card) => this.#uses(card).length > (frame.event ? 1 : 0));
  }

  /**
   * @param {Scene} scene
   * @param {number} near
   * @param {Frame["event"]} event
   */
  show(scene, near, event) {
    const shown = arranged([...this.#sent].reduce((at, sent) => foreseen(at, sent, near), scene));
    this.#scene = shown;
    const held = shown.hands[near] ?? [];
    if (this.#dragged && !held.includes(this.#dragged.card)) this.#dragged = undefined;
    const { lead } = this;
    const playable = lead.length ? this.#mates(lead[0]).cards : held.filter((card) => this.#uses(card).length);
    const slot = this.#slot;
    const marks = {
      playable,
      raised: this.#chosen.length ? this.#chosen : this.#advised,
      dimOthers: Boolean(playable.length || (this.#game && this.#frame?.state.myTurn && !this.#sent.size)),
      slot: Boolean(slot),
      dragged: this.#dragged && { cards: this.#carried(this.#dragged.card), at: this.#dragged.at },
    };
    const layout = this.#felt.show(shown, near, marks, event);
    const inPlay = this.#frame?.state.stage === "playing" ? held : [];
    this.gestures.offer(inPlay, this.#chosen, event?.kind === "taken" && this.#frame?.passing ? 0 : Infinity);
    const uses = lead.length ? [this.#attempt("attack", lead)] : this.#uses(this.#dragged?.card ?? this.#chosen[0]);
    this.targets.show(shown.pairs, layout.slots, slot, uses, (use) => this.#play(this.#chosen, use));
    return { scene: shown, layout };
  }

  /** While the felt shows something other than the game. */
  hide() {
    this.gestures.offer([], []);
    this.targets.hide();
  }

  /** @param {Card[]} cards */
  advise(cards) {
    this.#advised = cards;
    this.#choose([]);
  }

  playLead() {
    this.#play(this.lead, this.#attempt("attack", this.lead));
  }

  /** Puts back whatever is chosen. */
  cancel() {
    const [first] = this.#chosen;
    if (!first) return;
    this.#choose([]);
    this.gestures.focus(first);
  }

  /** The game, while its moves are on offer. */
  get #game() {
    return this.#frame?.passing || this.#frame?.state.stage !== "playing" ? null : this.#frame.state.game;
  }

  /** @returns {Slot | undefined} */
  get #slot() {
    if (this.lead.length) return { kind: "attack", label: say("live-lead") };
    const uses = Object.keys(this.#game?.uses ?? {}).flatMap((card) => this.#uses(card));
    return uses.some(({ kind }) => kind === "transfer") ? { kind: "transfer", label: say("live-transfer") } : undefined;
  }

  /** @param {Card} card Less the uses that a move on its way has overtaken. */
  #uses(card) {
    const overtakes = (/** @type {Sent} */ sent, /** @type {Use} */ use) =>
      sent.cards.includes(card) ||
      sent.kind === "transfer" ||
      (sent.kind === "beat" && (use.kind === "transfer" || use.target === sent.target));
    return (this.#game?.uses[card] ?? []).filter((use) => ![...this.#sent].some((sent) => overtakes(sent, use)));
  }

  /** @param {Card} card The cards that it can be led with, itself among them. */
  #mates(card) {
    const groups = this.#sent.size ? [] : (this.#game?.together ?? []);
    return groups.find(({ cards }) => cards.includes(card)) ?? { cards: [card], most: 1 };
  }

  /** @param {Card} card A chosen card takes the others along. */
  #carried(card) {
    return this.#chosen.includes(card) ? this.#chosen : [card];
  }

  /**
   * A move that the server may not have offered. If it refuses, it says why.
   * @param {"attack" | "beat" | "transfer"} kind
   * @param {Card[]} cards
   * @param {Card} [target]
   * @returns {Use}
   */
  #attempt(kind, cards, target) {
    const named = [...(target ? [target] : []), ...cards].join(" ");
    /** @type {Command} */
    const command = { do: "move", bout: String(this.#game?.bout), action: kind, cards: named };
    return { kind, target, command };
  }

  /** @param {Card} card */
  #tap(card) {
    const uses = this.#uses(card);
    if (!this.#game) this.#host.catchUp();
    else if (!uses.length) this.#askWhyNot(card);
    else if (this.lead.length || this.#mates(card).most > 1) this.#tapToLead(card);
    else if (uses.length === 1) this.#play([card], uses[0]);
    else this.#choose(this.#chosen.includes(card) ? [] : [card]);
  }

  /** @param {Card} card */
  #tapToLead(card) {
    const [{ lead }, mates] = [this, this.#mates(card)];
    markUsed("together");
    if (lead.includes(card) && this.#secondTapLeads) this.playLead();
    else if (lead.includes(card)) this.#choose(lead.filter((each) => each !== card));
    else if (!mates.cards.includes(lead[0])) this.#choose([card], true);
    else if (lead.length < mates.most) this.#choose([...lead, card]);
    else this.#felt.sprites.shake(card);
  }

  /** @param {Card} card */
  #askWhyNot(card) {
    if ([...this.#sent].some((sent) => sent.cards.includes(card))) return;
    this.#felt.sprites.shake(card);
    this.#host.ask({ do: "why", bout: String(this.#game?.bout), card });
  }

  /** @param {Card[]} cards */
  #choose(cards, secondTapLeads = false) {
    haptic("selection");
    this.#chosen = cards;
    this.#secondTapLeads = secondTapLeads;
    this.#host.redraw();
    if (this.needsPlace) this.targets.focus(1);
  }

  /**
   * @param {Card} card
   * @param {Point} at
   */
  #drag(card, at) {
    const starts = !this.#dragged;
    this.#dragged = { card, at };
    if (starts) {
      this.#host.catchUp();
      this.#choose(this.lead.includes(card) ? this.lead : []);
    }
    if (!this.#dragged) return; // It has left the hand meanwhile.
    this.#felt.carry(this.#carried(card), at);
    this.targets.aim(at);
  }

  /**
   * @param {Card} card
   * @param {Point | null} at
   */
  #drop(card, at) {
    const [held, layout] = [this.#dragged, this.#felt.layout];
    this.#dragged = undefined;
    if (held && at && layout && this.#game) {
      const onFelt = at.y < layout.handTop;
      // A lined-up card is on the felt already, and is taken back by bringing it to the hand.
      if (!this.#scene?.linedUp.includes(card)) onFelt && this.#dropOnFelt(card, at);
      else if (!onFelt) this.#tap(card);
    }
    this.#host.redraw();
  }

  /**
   * @param {Card} card
   * @param {Point} at
   */
  #dropOnFelt(card, at) {
    const uses = this.#uses(card);
    // Only for the defender does it matter where a card falls.
    const place = this.#game?.defender === this.#frame?.state.me ? this.targets.under(at) : undefined;
    if (this.lead.length) this.playLead();
    else if (place?.kind === "beaten") this.#felt.sprites.shake(card);
    else if (place) {
      this.#play([card], uses.find((use) => isFor(use, place)) ?? this.#attempt(place.kind, [card], place.target));
    } else if (!uses.length) this.#askWhyNot(card);
    else if (uses.length > 1 || this.#slot)
      this.#choose([card]); // It may have been meant for either.
    else this.#play([card], uses[0]);
  }

  /**
   * @param {Card[]} cards
   * @param {Use} use
   */
  async #play(cards, { kind, target, command }) {
    if (!cards.length) return;
    const sent = { kind, cards, target, bout: this.#game?.bout ?? 0 };
    const wasChosen = this.#chosen.length > 0;
    this.#chosen = [];
    this.#advised = [];
    this.#sent.add(sent);
    haptic("light");
    const asking = this.#host.ask(command);
    this.#host.redraw();
    if (wasChosen) this.gestures.focus();
    const { ok } = await asking;
    this.#sent.delete(sent);
    if (ok) markUsed(kind === "transfer" ? "transfer" : "play");
    this.#host.redraw();
    if (!ok) for (const card of cards) this.#felt.sprites.shake(card);
  }
}

/**
 * The scene as it will be if the server agrees.
 * @param {Scene} scene
 * @param {Sent} sent
 * @param {number} seat
 * @returns {Scene}
 */
function foreseen(scene, { kind, cards, target, bout }, seat) {
  if (scene.bout !== bout || !cards.every((card) => scene.hands[seat]?.includes(card))) return scene;
  const others = scene.linedUp.filter((card) => !cards.includes(card));
  if (kind === "line-up") return { ...scene, linedUp: [...others, ...cards] };
  if (kind === "take-back") return { ...scene, linedUp: others };
  if (kind !== "beat") return after(scene, { kind, seat, cards, text: "" });
  const waits = scene.pairs.some(([attack, answer]) => attack === target && !answer);
  return target && waits ? after(scene, { kind, seat, cards: [cards[0]], target, text: "" }) : scene;
}
