// Leaves a result for what comes after it, once the reader has had time to read it and is doing nothing else there.

/** @import { Button } from "./protocol.js" */

const READING_SECONDS = 10;

export class Onward {
  /** @type {Button | null} */
  #button = null;
  #ticker = 0;
  /** Seconds for which the result has been in view, and the page untouched. */
  #read = 0;
  #isInView;
  #press;

  /**
   * @param {() => boolean} isInView
   * @param {(button: Button) => void} press
   */
  constructor(isInView, press) {
    this.#isInView = isInView;
    this.#press = press;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (this.#read = 0), true);
  }

  /** @param {Button | null} button */
  set(button) {
    if (Boolean(button) !== Boolean(this.#button)) {
      clearInterval(this.#ticker);
      this.#read = 0;
      if (button) this.#ticker = setInterval(() => this.#tick(), 1000);
    }
    this.#button = button;
  }

  #tick() {
    this.#read = this.#isInView() ? this.#read + 1 : 0;
    if (this.#read === READING_SECONDS && this.#button) this.#press(this.#button);
  }
}
