// The sheet that rises over the table. It does the work of a modal <dialog>, which iOS has only from 15.4.

import { element } from "./dom.js";

const FOCUSABLE = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled, summary, [tabindex='0']";

/** Sends "open" and "close" events. */
export class Sheet extends EventTarget {
  #box = element("div", { id: "sheet", role: "dialog", ariaModal: "true", tabIndex: -1 });
  #backdrop = document.body.appendChild(element("div", { id: "backdrop", hidden: true }, this.#box));
  /** @type {Element | null} Has the focus again afterwards. */
  #opener = null;
  #resizes = new ResizeObserver(() => this.#markMore());

  constructor() {
    super();
    this.#box.onscroll = () => this.#markMore();
    this.#backdrop.addEventListener("click", (event) => event.target === this.#backdrop && this.close());
    addEventListener("keydown", (event) => this.open && this.#key(event), { capture: true });
    addEventListener("focusin", (event) => this.open && this.#keepFocus(event), { capture: true });
  }

  get open() {
    return !this.#backdrop.hidden;
  }

  /**
   * @param {string} label
   * @param {HTMLElement} content
   */
  show(label, content) {
    if (!this.open) this.#opener = document.activeElement;
    this.#box.replaceChildren(content);
    this.#resizes.disconnect();
    for (const node of [this.#box, content]) this.#resizes.observe(node);
    this.#box.setAttribute("aria-label", label);
    this.#backdrop.hidden = false;
    (this.#controls()[0] ?? this.#box).focus({ preventScroll: true });
    this.#box.scrollTop = 0;
    this.dispatchEvent(new Event("open"));
  }

  close() {
    if (!this.open) return;
    this.#backdrop.hidden = true;
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    this.dispatchEvent(new Event("close"));
  }

  #markMore() {
    const { scrollTop, clientHeight, scrollHeight } = this.#box;
    this.#box.classList.toggle("more-below", scrollTop + clientHeight < scrollHeight - 4);
  }

  #controls() {
    const found = /** @type {NodeListOf<HTMLElement>} */ (this.#box.querySelectorAll(FOCUSABLE));
    return [...found].filter((control) => control.offsetParent);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") {
      event.stopImmediatePropagation(); // What lies under the sheet stays open.
      this.close();
    } else if (event.key === "Tab") {
      event.preventDefault();
      const controls = event.shiftKey ? this.#controls().reverse() : this.#controls();
      const focused = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
      controls[(focused + 1) % controls.length]?.focus();
    }
  }

  /** @param {FocusEvent} event */
  #keepFocus({ target, relatedTarget }) {
    const inside = (/** @type {unknown} */ node) => node instanceof HTMLElement && this.#box.contains(node);
    if (inside(target)) return;
    /** @type {HTMLElement} */ (inside(relatedTarget) ? relatedTarget : this.#box).focus({ preventScroll: true });
  }
}
