// A chat's messages. It is anchored at its bottom, as in Telegram, and keeps the focus in its place through changes.

import { find } from "./dom.js";
import { across, keyAcross, keysIn } from "./keyboard.js";
import { Bubble } from "./message.js";

/** @import { Place } from "./keyboard.js" */
/** @import { Phone } from "./phone.js" */
/** @import { Message } from "./state.js" */

export class History {
  /** @type {Map<number, Bubble>} */
  #bubbles = new Map();
  /** @type {{ from: number, place?: Place }} While the scroller holds the focus: the keyboard that it waits for. */
  #awaited = { from: Infinity };
  #scroller;
  #list;
  #phone;

  /**
   * @param {HTMLElement} scroller
   * @param {Phone} phone
   */
  constructor(scroller, phone) {
    this.#scroller = scroller;
    this.#list = find(scroller, ".messages", HTMLElement);
    this.#phone = phone;
    scroller.onkeydown = (event) => this.#moveFocus(event);
    scroller.onblur = () => {
      if (document.hasFocus()) this.#awaited = { from: Infinity };
    };
  }

  get lastId() {
    return Math.max(0, ...this.#bubbles.keys());
  }

  /**
   * @param {Message[]} messages
   * @param {number} viewer
   * @param {boolean} inGroup
   */
  show(messages, viewer, inGroup) {
    const focused = document.activeElement;
    const holder = [...this.#bubbles].find(([, bubble]) => bubble.root.contains(focused));
    const place = focused ? holder?.[1].keyboard.placeOf(focused) : undefined;
    const keepScroll = this.#pinScroll();

    for (const [id, bubble] of this.#bubbles) {
      if (!messages.some((message) => message.id === id)) {
        bubble.root.remove();
        this.#bubbles.delete(id);
      }
    }
    messages.forEach((message, index) => {
      let bubble = this.#bubbles.get(message.id);
      if (!bubble) {
        bubble = new Bubble(this.#phone);
        this.#bubbles.set(message.id, bubble);
        this.#list.insertBefore(bubble.root, this.#list.children[index] ?? null);
      }
      bubble.show(message, { own: message.sender === viewer, inGroup });
    });

    keepScroll();
    if (holder && !focused?.isConnected) this.#await(holder[0], place);
    else if (document.activeElement === this.#scroller) this.#focusAwaited();
  }

  toBottom() {
    this.#scroller.scrollTop = 0; // The scroller runs upwards.
  }

  /** Focus the newest keyboard, or the next one if there is none. */
  focus() {
    this.toBottom();
    this.#await(0);
    document.activeElement?.closest(".row")?.scrollIntoView({ block: "nearest" });
  }

  /** Focus the next keyboard to arrive. */
  focusNext() {
    this.toBottom();
    this.#await(this.lastId + 1);
  }

  /**
   * A hand posted afresh may come after the old one has gone. The focus waits for it on the scroller, since on an
   * older message the next Enter would press something else.
   * @param {number} from
   * @param {Place} [place]
   */
  #await(from, place) {
    this.#scroller.focus({ preventScroll: true });
    this.#awaited = { from, place };
    this.#focusAwaited();
  }

  #focusAwaited() {
    const { from, place } = this.#awaited;
    const ids = [...this.#bubbles].filter(([id, bubble]) => id >= from && !bubble.keyboard.empty).map(([id]) => id);
    const keyboard = this.#bubbles.get(ids.includes(from) ? from : Math.max(...ids))?.keyboard;
    (place ? keyboard?.keyAt(place) : keyboard?.entrance())?.focus({ preventScroll: true });
  }

  /** For someone who has scrolled up, the lowest message in view is the anchor. Returns what puts it back. */
  #pinScroll() {
    if (this.#scroller.scrollTop > -1) return () => {};
    const edge = this.#scroller.getBoundingClientRect().bottom;
    const anchor = [...this.#list.children].reverse().find((each) => each.getBoundingClientRect().top < edge);
    const bottom = anchor?.getBoundingClientRect().bottom ?? 0;
    return () => {
      if (anchor?.isConnected) this.#scroller.scrollTop += anchor.getBoundingClientRect().bottom - bottom;
    };
  }

  /** @param {KeyboardEvent} event Arrows walk over all the chat's keys. A message's Reply is a row above its keys. */
  #moveFocus(event) {
    const key = event.target;
    if (!(key instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey) return;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const upright = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!sideways && !upright && event.key !== "End") return;
    event.preventDefault();
    const rows = [...this.#list.querySelectorAll(".actions, .row")];
    const index = rows.findIndex((row) => row.contains(key));
    if (index < 0 || event.key === "End") {
      this.focus();
      if (document.activeElement === this.#scroller) keysIn(this.#list).at(-1)?.focus();
    } else if (sideways) {
      const keys = keysIn(rows[index].closest(".keyboard") ?? rows[index]);
      keys[keys.findIndex((each) => each.contains(key)) + sideways]?.focus();
    } else if (upright && rows[index + upright]) {
      keyAcross(rows[index + upright], across(key)).focus();
      if (index + upright === rows.length - 1) this.toBottom();
    }
  }
}
