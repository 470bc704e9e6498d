// Stepping through a finished game with every hand open.

import { find, part, setNumbers } from "./dom.js";
import { say } from "./words.js";

/** @import { Seat, Step } from "./protocol.js" */

export class Replay {
  /** @type {Step[]} Empty while it is closed. */
  #steps = [];
  #at = 0;
  /** @type {{ step: number | undefined, text: string } | undefined} */
  #review;
  #slider = find(document, "#track input", HTMLInputElement);
  #redraw;

  /** @param {(event?: Step["events"][number]) => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#slider.oninput = () => this.#go(this.#slider.valueAsNumber);
    part("#previous").onclick = () => this.step(-1);
    part("#next").onclick = () => this.step(1);
    part("#turning-point").onclick = () => this.toTurningPoint();
    part("#close-replay").onclick = () => this.close();
  }

  get isOpen() {
    return this.#steps.length > 0;
  }

  /** @param {Step[]} steps */
  open(steps) {
    this.#steps = steps;
    this.#review = undefined;
    this.#slider.max = String(steps.length - 1);
    part("#turning-point").hidden = true;
    part("#replay").hidden = false;
    part("#actions").hidden = true;
    this.#go(0);
    part("#next").focus();
  }

  close() {
    if (!this.isOpen) return;
    this.#steps = [];
    part("#replay").hidden = true;
    part("#actions").hidden = false;
    this.#redraw();
  }

  /**
   * @param {number | undefined} step
   * @param {string} text
   */
  mark(step, text) {
    this.#review = { step, text };
    part("#turning-point").hidden = step === undefined;
    setNumbers(part("#turning-point"), { along: (step ?? 0) / (this.#steps.length - 1) });
    this.#redraw();
  }

  toTurningPoint() {
    this.#go(this.#review?.step ?? this.#at);
  }

  /** @param {number} by */
  step(by) {
    this.#go(this.#at + by);
  }

  /** @param {Seat[]} seats As they were at the end. */
  shown(seats) {
    const step = this.#steps[this.#at];
    const atEnd = this.#at === this.#steps.length - 1;
    /** @type {Record<number, Pick<Seat, "role" | "label">>} */
    const roles = {
      [step.attacker]: { role: "attacker", label: say("live-attacks") },
      [step.defender]: { role: "defender", label: say("live-defends") },
    };
    const news = step.events.map((event) => event.text).join(" ");
    const turning = this.#at === this.#review?.step;
    return {
      scene: { ...step, linedUp: [] },
      /** @type {Seat[]} */
      seats: atEnd ? seats : seats.map((seat, index) => ({ ...seat, ...(roles[index] ?? BYSTANDER) })),
      prompt: turning ? (this.#review?.text ?? "") : say("live-step", { bout: step.bout, news }),
      turning,
    };
  }

  /** @param {number} index */
  #go(index) {
    const step = this.#steps[index];
    if (!step) return;
    const event = index === this.#at + 1 ? step.events.at(-1) : undefined;
    this.#at = index;
    this.#slider.valueAsNumber = index;
    this.#redraw(event);
  }
}

/** @type {Pick<Seat, "role" | "label">} */
const BYSTANDER = { role: "waiting", label: "" };
