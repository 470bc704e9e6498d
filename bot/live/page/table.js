// The page as a whole: shows each frame in its parts, and sends what the reader does to the server.

import { showActions } from "./actions.js";
import { isEmoji } from "./bubbles.js";
import { showCaptions } from "./captions.js";
import { part, setText } from "./dom.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { offerLastBout } from "./last-bout.js";
import { Menus } from "./menu.js";
import { Onward } from "./onward.js";
import { announce, ignoreSecondTap, sheet, toast } from "./overlays.js";
import { hidePanel, isPanelOpen, showGoodbye, showPanel } from "./panel.js";
import { Playback } from "./playback.js";
import { isOn, onPreferenceChange } from "./preferences.js";
import { Replay } from "./replay.js";
import { endsBout } from "./scene.js";
import { nameOf, Seats, verdictOf } from "./seats.js";
import { playEvent, playSound } from "./sounds.js";
import { setBreather } from "./standings.js";
import { Talk } from "./talk.js";
import { haptic, offerBack, onBack } from "./telegram.js";
import { say } from "./words.js";

/** @import { Frame } from "./playback.js" */
/** @import { Button, Command, Entry, GameEvent, Goodbye, ReplayedGame, Reply, Review, State } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

/** Buttons that are shown only together with the position that they are for. */
const MOVES = ["take", "wait", "done", "ahead", "undone"];

export class Table {
  /** @type {Frame | undefined} */
  #frame;
  /** The buttons that have been pressed and not answered yet. */
  #pressed = new Set();
  #prompted = "";
  #felt = new Felt(() => this.#draw());
  #seats = new Seats();
  #playback = new Playback((frame) => this.#show(frame));
  #replay = new Replay((event) => this.#draw(event));
  #menus = new Menus((button) => this.#press(button));
  #onward = new Onward(
    () => isPanelOpen() && !sheet.open && !document.hidden,
    (button) => this.#press(button),
  );
  #talk = new Talk((text) => this.#request({ do: "say", text }));
  #hand = new Hand(this.#felt, {
    ask: (command) => this.#ask(command),
    redraw: () => this.#draw(),
    catchUp: () => this.#playback.catchUp(),
  });
  #send;

  /** @param {(table: string, command: Command) => Promise<Reply>} send */
  constructor(send) {
    this.#send = send;
    part("#open-menu").onclick = () => this.#menus.openMain(this.#replay.game?.menu ?? []);
    onPreferenceChange(() => this.#draw());
    this.#felt.root.addEventListener("click", (event) => event.target === this.#felt.root && this.#hand.cancel());
    addEventListener("keydown", (event) => this.#key(event));
    for (const change of ["open", "close"]) sheet.addEventListener(change, () => this.#offerBack());
    onBack(() => (sheet.open ? sheet.close() : this.#replay.close()));
  }

  /** @param {State} state */
  receive(state) {
    this.#setClock(state);
    // A refusal or a hint from the last bout would hide how that ended.
    if (state.events.some(endsBout)) toast("");
    this.#playback.add(state);
  }

  /** @param {string | undefined} table */
  async openReplay(table, atTurningPoint = false) {
    await this.#press({ name: "replay", label: "", command: { do: "replay" }, table });
    if (atTurningPoint && this.#replay.isOpen) toast((await this.#request({ do: "review" }, table)).text);
  }

  /** @param {Review} review */
  showReview({ table, text, turningPoint }) {
    if (table !== this.#replay.game?.table) return;
    toast(turningPoint === null ? text : "");
    this.#replay.mark(turningPoint ?? undefined, text);
    this.#replay.toTurningPoint();
  }

  /** @param {boolean} online */
  setOnline(online) {
    part("#offline").hidden = online;
    if (!online) this.#setClock(undefined);
  }

  /** @param {Goodbye} goodbye */
  sendAway(goodbye) {
    this.clear();
    document.body.classList.add("at-panel");
    showGoodbye(goodbye);
  }

  clear() {
    this.#playback.catchUp();
    this.#frame = undefined;
    this.#replay.close();
    this.#clearFelt();
    this.#setClock(undefined);
    this.#onward.set(null);
    showActions([], this.#hand, () => {});
    sheet.close();
    for (const selector of ["#open-menu", "#offline"]) part(selector).hidden = true;
    this.#talk.show({ talk: null, result: null });
    setText(part("#notices"), "");
  }

  /** @param {State | undefined} state */
  #setClock(state) {
    const resting = state?.stage === "standings";
    this.#seats.setClock(resting ? undefined : state);
    setBreather(resting ? state.clock : null);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const [before, { state, event, passing }] = [this.#frame, frame];
    this.#frame = frame;
    this.#hand.follow(frame);
    if (state.table !== before?.state.table) this.#clearFelt();
    if (callsTheReader(state, before?.state)) this.#replay.close();
    this.#menus.follow(state, before?.state);
    this.#onward.set(state.onward);
    if (before?.state.table && state.table && state.stage !== "standings" && state.title !== before.state.title)
      toast(say("live-now-at", { table: state.title }));
    else if (state.stage !== before?.state.stage) toast("");
    const said = this.#talk.show(state).filter(({ seat }) => frame.scene && state.seats[seat]);
    for (const { seat, text } of said)
      if (!isEmoji(text)) this.#felt.bubbles.add(seat, nameOf(state.seats[seat], state.seats), text);
    this.#draw(this.#replay.isOpen ? undefined : event);
    for (const { seat, text } of said) if (isEmoji(text)) this.#seats.react(seat, text);
    playEvent(event);
    announce(event?.text ?? "");
    if (passing) return;
    const prompt = verdictOf(state) ?? state.prompt;
    if (prompt !== this.#prompted) announce(prompt);
    this.#prompted = prompt;
    if (!before) return;
    const shownBefore = before.passing ? undefined : before.state;
    if (state.result && !shownBefore?.result) {
      const lost = state.result.losers.includes(state.me ?? -1);
      haptic(lost ? "error" : "success");
      playSound(lost ? "lost" : "won");
    } else if (state.honours.length && !shownBefore?.honours.length) {
      playSound("won");
    } else if (state.myTurn && !shownBefore?.myTurn) {
      haptic("medium");
      playSound("turn");
    }
  }

  /** @param {GameEvent} [event] What has just happened, for the cards to act out. */
  #draw(event) {
    if (!this.#frame) return;
    const { state, scene, passing } = this.#frame;
    const atPanel = !passing && state.stage !== "playing" && !this.#replay.isOpen;
    const { title, subtitle, me, table } = this.#replay.game ?? state;
    setText(part("#heading h1"), title);
    setText(part("#heading p"), me === null && table !== null ? say("live-watching", { game: subtitle }) : subtitle);
    setText(part("#notices"), state.notices.join("\n"));
    part("#open-menu").hidden = false;
    document.body.classList.toggle("watching", state.me === null);
    document.body.classList.toggle("at-panel", atPanel);
    document.body.classList.toggle("four-colours", isOn("four-colours"));
    this.#felt.root.setAttribute("aria-busy", String(passing || this.#hand.awaitsReply || this.#pressed.size > 0));
    this.#offerBack();

    const press = (/** @type {Button} */ button) => this.#press(button);
    showActions(this.#offered, this.#hand, press);
    const choose = (/** @type {Entry} */ entry) => this.#menus.choose(entry);
    if (atPanel) showPanel(state, choose, (atTurningPoint) => this.openReplay(state.pastGame?.table, atTurningPoint));
    else hidePanel();

    // The felt comes last, since it has the room that the rest leaves.
    if (this.#replay.game) this.#drawReplay(this.#replay.game, event);
    else if (scene) this.#drawGame(this.#frame, scene, event);
    else this.#clearFelt();
  }

  /**
   * @param {Frame} frame
   * @param {Scene} scene
   * @param {GameEvent} [event]
   */
  #drawGame({ state, latest, passing }, scene, event) {
    const playing = passing || state.stage === "playing";
    const lastBout = playing ? state.game?.lastBout : null;
    offerLastBout(lastBout, state.seats);
    const pointers = state.game?.tips ? { ...this.#hand.pointers, lastBout: Boolean(lastBout) } : {};
    const look = passing || (this.#hasMoved && !this.#hand.prompt) ? "passing" : state.myTurn ? "my-turn" : "";
    showCaptions(playing ? { latest, prompt: this.#hand.prompt || state.prompt, look, pointers } : {});
    const shown = this.#hand.show(scene, state.me ?? 0, event);
    this.#seats.show(state.seats, shown.scene, shown.layout, state.me, state.result?.epaulettes);
  }

  /**
   * @param {ReplayedGame} game
   * @param {GameEvent} [event]
   */
  #drawReplay(game, event) {
    const { scene, seats, prompt, turning } = this.#replay.shown(game.seats);
    this.#hand.hide();
    offerLastBout(null);
    showCaptions({ prompt, look: turning ? "turning" : "" });
    this.#seats.show(seats, scene, this.#felt.show(scene, game.me ?? 0, {}, event), game.me);
    part("#track input").setAttribute("aria-valuetext", prompt);
    announce(event ? prompt : "");
  }

  /** It was the reader's turn, and their move has no answer yet. They are not asked for it again meanwhile. */
  get #hasMoved() {
    const sent = this.#hand.awaitsReply || MOVES.some((name) => this.#pressed.has(name));
    return sent && Boolean(this.#frame?.state.myTurn);
  }

  /** A game's buttons. */
  get #offered() {
    if (this.#frame?.state.stage !== "playing" || this.#replay.isOpen) return [];
    const busy = this.#frame.passing || this.#hasMoved;
    return this.#frame.state.buttons.filter(({ name }) => !(MOVES.includes(name) && (busy || this.#pressed.has(name))));
  }

  #clearFelt() {
    this.#hand.hide();
    offerLastBout(null);
    showCaptions({});
    this.#felt.clear();
    this.#seats.clear();
  }

  #offerBack() {
    offerBack(sheet.open || this.#replay.isOpen);
  }

  /** @param {Command} command */
  #request(command, table = this.#frame?.state.table) {
    return this.#send(table ?? "", command);
  }

  /**
   * Sends a command and tells the reader the answer.
   * @param {Command} command
   * @param {string} [table]
   */
  async #ask(command, table) {
    ignoreSecondTap();
    toast("");
    const askedAt = this.#frame?.state;
    const reply = await this.#request(command, table);
    // The page may have been taken to the next game meanwhile. `#show` closes a replay that is open by then.
    if (reply.game && reply.replay && this.#frame && !callsTheReader(this.#frame.state, askedAt)) {
      sheet.close();
      this.#replay.open(reply.game, reply.replay);
    }
    if (!reply.ok) haptic("error");
    if (reply.cards) this.#hand.advise(reply.cards);
    this.#menus.showReply(reply);
    if (reply.ok) await new Promise((shown) => this.#playback.whenShown(() => shown(undefined)));
    return reply;
  }

  /** @param {Button} button */
  async #press({ name, command, table }) {
    if (this.#pressed.has(name)) return;
    this.#pressed.add(name);
    haptic("light");
    const asking = this.#ask(command, table);
    this.#draw();
    if (MOVES.includes(name)) this.#hand.gestures.focus(); // The button has gone.
    await asking;
    this.#pressed.delete(name);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (sheet.open || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // By their places on the keyboard, so that they work in a Cyrillic layout.
    const names = { KeyT: ["take"], KeyD: ["done", "ahead"] }[event.code] ?? [];
    const button = this.#offered.find((each) => names.includes(each.name));
    if (event.key === "Escape") {
      this.#hand.cancel();
      this.#replay.close();
    } else if (button && !event.repeat) this.#press(button);
    else if (!way || event.defaultPrevented || event.target instanceof HTMLInputElement) return;
    else if (this.#replay.isOpen) this.#replay.step(way);
    else if (this.#hand.needsPlace) this.#hand.targets.focus(way);
    else this.#hand.gestures.focus();
  }
}

/**
 * Whether a replay must give way: the page has moved, its table is dealt or over, or the reader's turn has come.
 * @param {State} state
 * @param {State | undefined} before
 */
function callsTheReader(state, before) {
  return state.table !== before?.table || state.stage !== before.stage || (state.myTurn && !before.myTurn);
}
