// Playing cards. A tap or a drop becomes one of the uses that the server offered. The card goes there at once, and
// comes back if the server refuses.

import { element, part, redraw, setNumbers } from "./dom.js";
import { Gestures } from "./gestures.js";
import { after } from "./scene.js";
import { haptic } from "./telegram.js";
import { say } from "./words.js";

/** @import { Felt, Marks } from "./felt.js" */
/** @import { Point } from "./gestures.js" */
/** @import { Place } from "./layout.js" */
/** @import { Frame } from "./playback.js" */
/** @import { Card, Command, Reply, Use } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{ kind: Use["kind"], cards: Card[], target?: Card, bout: number }} Sent A move that awaits its reply. */

/**
 * @typedef {object} Host
 * @property {(command: Command) => Promise<Reply>} ask Settles once the outcome is on the screen.
 * @property {() => void} redraw
 * @property {() => void} catchUp
 */

export class Hand {
  /** @type {Card[] | undefined} The cards chosen so far, while choosing several. */
  ticked;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Scene | undefined} As it is shown, with the moves that are on their way. */
  #scene;
  /** @type {Set<Sent>} */
  #sent = new Set();
  /** @type {Card | undefined} A tapped card that has several uses. */
  #picked;
  /** @type {Marks["dragged"]} */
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
      drop: (card, at) => this.#drop(card, at),
    });
  }

  /** Whether several cards could be played as one move. */
  get canTick() {
    return Boolean(this.#game?.together.length) && !this.#sent.size;
  }

  get awaitsReply() {
    return this.#sent.size > 0;
  }

  get choosing() {
    return Boolean(this.#picked);
  }

  /** @param {Frame} frame */
  follow(frame) {
    if (frame.state.table !== this.#frame?.state.table) this.#sent.clear();
    if (frame.event) this.#advised = [];
    this.#frame = frame;
    if (this.#picked && this.#uses(this.#picked).length < 2) this.#picked = undefined;
    this.ticked = this.canTick ? this.ticked?.filter((card) => this.#tickable([]).includes(card)) : undefined;
  }

  /**
   * @param {Scene} scene
   * @param {number} near
   * @param {Frame["event"]} event
   */
  show(scene, near, event) {
    const shown = [...this.#sent].reduce((at, sent) => foreseen(at, sent, near), scene);
    this.#scene = shown;
    const held = shown.hands[near] ?? [];
    if (this.#dragged && !held.includes(this.#dragged.card)) this.#dragged = undefined;
    const playable = this.ticked ? this.#tickable(this.ticked) : held.filter((card) => this.#uses(card).length);
    const marks = {
      playable,
      raised: this.ticked ?? (this.#picked ? [this.#picked] : this.#advised),
      dimOthers: Boolean(playable.length || (this.#game && this.#frame?.state.myTurn && !this.#sent.size)),
      transferSlot: playable.some((card) => this.#uses(card).some((use) => use.kind === "transfer")),
      dragged: this.#dragged,
    };
    const layout = this.#felt.show(shown, near, marks, event);
    this.gestures.offer(this.#frame?.state.stage === "playing" ? held : [], this.ticked);
    this.#showTargets(marks.transferSlot);
    return { scene: shown, layout };
  }

  /** While the felt shows something other than the game. */
  hide() {
    this.gestures.offer([]);
    redraw(part("#targets"), null, () => []);
  }

  /** @param {Card[]} cards */
  advise(cards) {
    this.#advised = cards;
    this.#host.redraw();
  }

  startTicking() {
    this.#picked = undefined;
    this.ticked = [];
    this.#host.redraw();
    this.gestures.focus();
  }

  playTicked() {
    const [cards, game] = [this.ticked, this.#game];
    if (!cards?.length || !game) return;
    this.#play(cards, { kind: "attack", command: playCommand(game.bout, "attack", cards) });
  }

  /** @param {number} by Steps among the places that the picked card can go to. */
  focusTarget(by) {
    const targets = [...part("#targets").querySelectorAll("button")];
    const here = targets.findIndex((target) => target.matches(":focus"));
    targets.at((here + by) % targets.length)?.focus({ preventScroll: true });
  }

  /** Puts back whatever is picked or ticked. */
  cancel() {
    const picked = this.#picked;
    if (!picked && !this.ticked) return;
    this.#picked = this.ticked = undefined;
    this.#host.redraw();
    this.gestures.focus(picked);
  }

  /** The game, while its moves are on offer. */
  get #game() {
    return this.#frame?.passing || this.#frame?.state.stage !== "playing" ? null : this.#frame.state.game;
  }

  /** @param {Card} card Less the uses that a move on its way has overtaken. */
  #uses(card) {
    const overtakes = (/** @type {Sent} */ sent, /** @type {Use} */ use) =>
      sent.cards.includes(card) ||
      sent.kind === "transfer" ||
      (sent.kind === "beat" && (use.kind === "transfer" || use.target === sent.target));
    return (this.#game?.uses[card] ?? []).filter((use) => ![...this.#sent].some((sent) => overtakes(sent, use)));
  }

  /** @param {Card[]} ticked */
  #tickable(ticked) {
    const groups = this.#game?.together.filter(({ cards }) => ticked.every((card) => cards.includes(card))) ?? [];
    return groups.flatMap(({ cards, most }) => (ticked.length < most ? cards : ticked));
  }

  /** @param {Card} card */
  #tap(card) {
    const [game, uses] = [this.#game, this.#uses(card)];
    if (!game) this.#host.catchUp();
    else if (this.ticked) this.#tick(card, this.ticked);
    else if (uses.length === 1) this.#play([card], uses[0]);
    else if (uses.length) this.#pick(card === this.#picked ? undefined : card);
    else if (![...this.#sent].some((sent) => sent.cards.includes(card))) {
      this.#felt.sprites.shake(card);
      this.#host.ask({ do: "why", bout: String(game.bout), card });
    }
  }

  /**
   * @param {Card} card
   * @param {Card[]} ticked
   */
  #tick(card, ticked) {
    if (!this.#tickable(ticked).includes(card)) return this.#felt.sprites.shake(card);
    haptic("selection");
    this.ticked = ticked.includes(card) ? ticked.filter((each) => each !== card) : [...ticked, card];
    this.#host.redraw();
  }

  /** @param {Card | undefined} card */
  #pick(card) {
    haptic("selection");
    this.#picked = card;
    this.#host.redraw();
    if (card) this.focusTarget(1);
  }

  /**
   * @param {Card} card
   * @param {Point} at
   */
  #drag(card, at) {
    const starts = !this.#dragged;
    this.#dragged = { card, place: { ...at, angle: 3, width: (this.#felt.layout?.card ?? 0) * 1.04 } };
    if (starts) {
      this.#picked = undefined;
      haptic("selection");
      this.#host.catchUp();
      this.#host.redraw();
    }
    if (!this.#dragged) return; // It has left the hand meanwhile.
    this.#felt.sprites.hold(card, this.#dragged.place);
    const aim = this.#aim(card, at);
    for (const node of part("#targets").querySelectorAll("button")) {
      node.classList.toggle("aimed", Boolean(aim) && node.value === (aim?.target ?? ""));
    }
  }

  /**
   * @param {Card} card
   * @param {Point | null} at
   */
  #drop(card, at) {
    const [held, layout] = [this.#dragged, this.#felt.layout];
    this.#dragged = undefined;
    const onTable = at && layout && at.y < layout.handTop + layout.card * 0.2;
    const aim = onTable ? this.#aim(card, at) : undefined;
    if (held && aim) return this.#play([card], aim);
    // A lined-up card is on the table already, and is taken back by bringing it to the hand.
    const linedUp = this.#scene?.linedUp.includes(card);
    if (held && at && (linedUp ? !onTable : onTable)) this.#tap(card);
    this.#host.redraw();
  }

  /**
   * What a card is held over. Any unbeaten card may be tried, so that the server can say why not.
   * @param {Card} card
   * @param {Point} at
   * @returns {Use | undefined}
   */
  #aim(card, at) {
    const [game, uses] = [this.#game, this.#uses(card)];
    if (!game || game.defender !== this.#frame?.state.me) return undefined;
    const beats = !uses.length || uses.some((use) => use.kind === "beat");
    const tries = (beats ? (this.#scene?.pairs ?? []) : []).flatMap(([target, answer]) => {
      /** @type {Use} */
      const use = { kind: "beat", target, command: playCommand(game.bout, "beat", [target, card]) };
      return answer ? [] : use;
    });
    const distance = (/** @type {Use} */ use) => {
      const { x, y, width } = this.#placeOf(use);
      return Math.hypot(x - at.x, y - at.y) / Math.max(width, 60);
    };
    // The sort is stable, so an offered use goes before a try at the same card.
    return [...uses, ...tries].filter((use) => distance(use) < 1).sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * @param {Pick<Use, "target">} use
   * @returns {Place} Of the card that it beats, or else of the free slot.
   */
  #placeOf({ target }) {
    const slots = this.#felt.layout?.slots ?? [];
    return slots.at(this.#scene?.pairs.findIndex(([attack]) => attack === target) ?? -1) ?? NOWHERE;
  }

  /** @param {boolean} transferSlot */
  #showTargets(transferSlot) {
    const card = this.#picked ?? this.#dragged?.card;
    const uses = (card ? this.#uses(card) : []).filter(({ kind }) => kind === "beat" || kind === "transfer");
    const mark = (/** @type {HTMLElement} */ node, /** @type {Pick<Use, "target">} */ use) => {
      setNumbers(node, this.#placeOf(use));
      return node;
    };
    redraw(part("#targets"), [card, uses, transferSlot, this.#felt.layout?.slots], () => [
      ...(transferSlot
        ? [mark(element("div", { className: "slot", ariaHidden: "true" }, say("live-transfer")), {})]
        : []),
      ...uses.map((use) => {
        const onclick = () => card && this.#play([card], use);
        const node = element("button", { className: "target", value: use.target ?? "", onclick });
        node.setAttribute("aria-label", use.label ?? "");
        return mark(node, use);
      }),
    ]);
  }

  /**
   * @param {Card[]} cards
   * @param {Use} use
   */
  async #play(cards, { kind, target, command }) {
    const sent = { kind, cards, target, bout: this.#game?.bout ?? 0 };
    const wasAsked = this.choosing || this.ticked;
    this.#picked = this.ticked = undefined;
    this.#advised = [];
    this.#sent.add(sent);
    haptic("light");
    const asking = this.#host.ask(command);
    this.#host.redraw();
    if (wasAsked) this.gestures.focus();
    const { ok } = await asking;
    this.#sent.delete(sent);
    this.#host.redraw();
    if (!ok) for (const card of cards) this.#felt.sprites.shake(card);
  }
}

/** @type {Place} */
const NOWHERE = { x: -1000, y: -1000, angle: 0, width: 0 };

/**
 * @param {number} bout
 * @param {"attack" | "beat"} action
 * @param {Card[]} cards
 * @returns {Command}
 */
function playCommand(bout, action, cards) {
  return { do: "move", bout: String(bout), action, cards: cards.join(" ") };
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
