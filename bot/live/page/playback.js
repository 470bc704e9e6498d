// Shows the server's states at a pace that the eye can follow. One state may hold several moves and a bout's end;
// each gets a frame of its own.

import { trumpName } from "./cards.js";
import { after, beforeTheDeal, beforeTheLead, endsBout, sceneOf } from "./scene.js";
import { yourPartners } from "./seats.js";
import { inView } from "./telegram.js";

/** @import { GameEvent, State } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Frame
 * @property {State} state
 * @property {Scene | null} scene
 * @property {GameEvent} [event] What leads to it.
 * @property {string} latest What happened last. It stays until the next thing does.
 * @property {number} wait Milliseconds since the cards last moved, at least.
 * @property {boolean} [passing] On the way to `state`, whose moves are not on offer yet.
 */

const MOVE_MS = 450;
const LAST_LOOK_MS = 900;
const DRAW_MS = 450;
const DEAL_MS = 1300;
/** With more frames waiting than this, each is shown for less. */
const BACKLOG = 6;

export class Playback {
  /** @type {(Frame | (() => void))[]} */
  #queue = [];
  /** @type {Frame | undefined} The newest, shown or not. */
  #last;
  #movedAt = 0;
  #timer = 0;
  #show;

  /** @param {(frame: Frame) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {State} state */
  add(state) {
    const frames = framesTo(state, this.#last);
    this.#last = frames[frames.length - 1];
    this.#queue.push(...frames);
    this.#run(!inView());
  }

  /** @param {() => void} action Is run once every state so far has been shown. */
  whenShown(action) {
    this.#queue.push(action);
    this.#run(false);
  }

  catchUp() {
    this.#run(true);
  }

  /** @param {boolean} hurry */
  #run(hurry) {
    clearTimeout(this.#timer);
    while (this.#queue.length) {
      const next = this.#queue[0];
      const wait = hurry || typeof next === "function" ? 0 : next.wait * Math.min(1, BACKLOG / this.#queue.length);
      const left = this.#movedAt + wait - performance.now();
      if (left > 0) {
        this.#timer = setTimeout(() => this.#run(false), left);
        return;
      }
      this.#queue.shift();
      if (typeof next === "function") next();
      else {
        if (next.event || next.wait || next.passing) this.#movedAt = performance.now();
        this.#show(next);
      }
    }
  }
}

/**
 * @param {State} state
 * @param {Frame | undefined} last
 * @returns {Frame[]}
 */
function framesTo(state, last) {
  if (!state.game) return [{ state, scene: null, latest: "", wait: 0 }];
  const goal = sceneOf(state.game, state.me);
  /** @type {Frame[]} */
  const frames = [];
  let scene = last?.state.table === state.table ? last.scene : null;
  const missedNothing = scene && (state.events.length || state.game.latest === last?.state.game?.latest);
  let latest = last && missedNothing ? last.latest : state.game.latest;
  // Until the cards are drawn for the last bout, the seats keep the roles that they had.
  let told = last && scene ? { ...state, seats: last.state.seats } : state;
  state.events.forEach((event, index) => {
    const later = state.events.slice(index + 1);
    const lastBout = !later.some(endsBout);
    if (event.kind === "deal") {
      if (scene || !lastBout) return; // A reconnect before the first move is told of the deal again.
      scene = beforeTheLead(goal, later);
      latest = `${trumpName(goal.trump)} ${yourPartners(state)}`.trim();
      frames.push({ state, scene: beforeTheDeal(scene), latest, wait: 0, passing: true });
      frames.push({ state, scene, event, latest, wait: 100, passing: true });
    } else if (scene) {
      const own = event.seat === state.me && index === 0;
      const dealt = frames[frames.length - 1]?.event?.kind === "deal";
      const wait = endsBout(event) ? LAST_LOOK_MS : dealt ? DEAL_MS : own ? 0 : MOVE_MS;
      // A computer leads at once, so how the last bout ended stays beside another's lead.
      const othersLead = event.kind === "attack" && !scene.pairs.length && event.seat !== state.me;
      latest = othersLead ? `${latest} ${event.text}`.trim() : event.text || latest;
      scene = after(scene, event);
      frames.push({ state: told, scene, event, latest, wait, passing: true });
      if (endsBout(event) && lastBout) {
        told = state;
        scene = beforeTheLead(goal, later);
        frames.push({ state, scene, latest, wait: DRAW_MS, passing: true });
      }
    }
  });
  const { event, wait = 0 } = frames.pop() ?? {};
  return [...frames, { state, scene: goal, event, latest, wait }];
}
