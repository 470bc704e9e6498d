// Stepping through a finished game with every hand open.

import { find, part, setNumbers } from "./dom.js";
import { after, arranged } from "./scene.js";
import { say } from "./words.js";

/** @import { GameEvent, ReplayedGame, Seat, Step } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{ scene: Scene, event: GameEvent, bout: number, step: number }} Moment One event, and what it left. */

export class Replay {
  /** @type {ReplayedGame | undefined} While it is open. */
  game;
  /** @type {Moment[]} Empty while it is closed. */
  #moments = [];
  #at = 0;
  /** @type {{ at: number | undefined, text: string } | undefined} */
  #review;
  #slider = find(document, "#track input", HTMLInputElement);
  #redraw;

  /** @param {(event?: GameEvent) => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#slider.oninput = () => this.#go(this.#slider.valueAsNumber);
    part("#previous").onclick = () => this.step(-1);
    part("#next").onclick = () => this.step(1);
    part("#turning-point").onclick = () => this.toTurningPoint();
    part("#close-replay").onclick = () => this.close();
  }

  get isOpen() {
    return this.#moments.length > 0;
  }

  /**
   * @param {ReplayedGame} game
   * @param {Step[]} steps
   */
  open(game, steps) {
    this.game = game;
    this.#moments = steps.flatMap((_, step) => momentsOf(steps, step));
    this.#review = undefined;
    this.#slider.max = String(this.#moments.length - 1);
    part("#turning-point").hidden = true;
    showControls(true);
    this.#go(0);
    part("#next").focus();
  }

  close() {
    if (!this.isOpen) return;
    this.#moments = [];
    this.game = undefined;
    showControls(false);
    this.#redraw();
  }

  /**
   * @param {number | undefined} step
   * @param {string} text
   */
  mark(step, text) {
    const at = step === undefined ? undefined : this.#moments.map((moment) => moment.step).lastIndexOf(step);
    this.#review = { at, text };
    part("#turning-point").hidden = at === undefined;
    setNumbers(part("#turning-point"), { along: (at ?? 0) / (this.#moments.length - 1) });
    this.#redraw();
  }

  toTurningPoint() {
    this.#go(this.#review?.at ?? this.#at);
  }

  /** @param {number} by */
  step(by) {
    this.#go(this.#at + by);
  }

  /** @param {Seat[]} seats As they were at the end. */
  shown(seats) {
    const { scene, event, bout } = this.#moments[this.#at];
    const atEnd = this.#at === this.#moments.length - 1;
    /** @type {Record<number, Pick<Seat, "role" | "label">>} */
    const roles = {
      [scene.attacker]: { role: "attacker", label: say("live-attacks") },
      [scene.defender]: { role: "defender", label: say("live-defends") },
    };
    const turning = this.#at === this.#review?.at;
    return {
      scene: arranged(scene),
      /** @type {Seat[]} */
      seats: atEnd ? seats : seats.map((seat, index) => ({ ...seat, ...(roles[index] ?? BYSTANDER) })),
      prompt: turning ? (this.#review?.text ?? "") : say("live-step", { bout, news: event.text }),
      turning,
    };
  }

  /** @param {number} index */
  #go(index) {
    const moment = this.#moments[index];
    if (!moment) return;
    const event = index === this.#at + 1 ? moment.event : undefined;
    this.#at = index;
    this.#slider.valueAsNumber = index;
    this.#redraw(event);
  }
}

/** @param {boolean} shown */
function showControls(shown) {
  part("#replay").hidden = !shown;
  part("#actions").hidden = shown;
  document.body.classList.toggle("replaying", shown);
}

/** @type {Pick<Seat, "role" | "label">} */
const BYSTANDER = { role: "waiting", label: "" };

/**
 * A bout's last card and the bout's end are one step of the game, but the card must be seen to land.
 * @param {Step[]} steps
 * @param {number} step
 * @returns {Moment[]}
 */
function momentsOf(steps, step) {
  const { events } = steps[step];
  /** @type {Scene} */
  let scene = { ...steps[Math.max(step - 1, 0)], linedUp: [] };
  const { bout } = scene;
  return events.map((event, index) => {
    scene = index === events.length - 1 ? { ...steps[step], linedUp: [] } : after(scene, event);
    return { scene, event, bout, step };
  });
}
