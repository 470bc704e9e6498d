// The players round the table, and the clock of whoever is awaited.

import { cardName } from "./cards.js";
import { element, part, redraw, resize, setNumbers, setText } from "./dom.js";
import { haptic } from "./telegram.js";
import { say } from "./words.js";

/** @import { Layout } from "./layout.js" */
/** @import { Seat, State } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */

const HURRY_SECONDS = 10;
const REACTION_MS = 3000;
/** From teal round to orange: no green, which the felt has. */
const HUES = { first: 185, count: 211 };

/** @param {Seat} seat Its colour goes with the name, and so is the same in every game. Partners wear their side's mark. */
function avatar({ name, computer, standIn, side }) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? [...name][0];
  const node = element("span", { className: "avatar", ariaHidden: "true" }, computer || standIn ? "" : initial);
  node.classList.toggle("robot", computer || standIn);
  if (side !== null) node.classList.add(`side-${side}`);
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % HUES.count, 0);
  setNumbers(node, { hue: HUES.first + hash });
  return node;
}

/**
 * The first name, if it is nobody else's. A computer's name starts with a mark, which its avatar makes needless.
 * @param {{ name: string, computer?: boolean }} seat
 * @param {{ name: string }[]} seats The whole table.
 */
export function nameOf({ name, computer }, seats) {
  if (computer) return name.replace(/^\S+ /, "");
  const first = (/** @type {string} */ whole) => whole.match(/^.*?\p{L}{3}\S*/u)?.[0] ?? whole;
  return seats.some((other) => other.name !== name && first(other.name) === first(name)) ? name : first(name);
}

/**
 * @param {Seat} seat
 * @param {Seat[]} seats The whole lobby.
 */
export function lobbyEntry(seat, seats) {
  const name = element("bdi", {}, nameOf(seat, seats));
  return element("li", { className: seat.role }, avatar(seat), name, element("small", {}, seat.label));
}

/**
 * @param {Seat[]} seats
 * @param {number | null} seat
 * @returns {Seat[]} None for someone who watches, or where each plays alone.
 */
function partnersOf(seats, seat) {
  if (seat === null) return [];
  return seats.filter(({ side }, other) => other !== seat && side !== null && side === seats[seat].side);
}

/**
 * @param {Seat[]} some
 * @param {Seat[]} seats The whole table.
 */
function together(some, seats) {
  return some.map((seat) => nameOf(seat, seats)).join(" + ");
}

/** @param {State} state A sentence for the deal, if the reader has partners. */
export function yourPartners({ seats, me }) {
  const partners = partnersOf(seats, me);
  return partners.length ? say("live-your-partners", { names: together(partners, seats) }) : "";
}

/** @param {Pick<State, "result" | "seats">} state It calls the losers as their seats do. */
export function verdictOf({ result, seats }) {
  return result?.verdict.replace(/\{(\d)\}/g, (_, seat) => nameOf(seats[seat], seats));
}

export class Seats {
  /** @type {HTMLElement[]} */
  #nodes = [];
  /** @type {{ seat: number | null, mine: boolean, endsAt: number, total: number } | undefined} */
  #clock;
  #ticker = 0;

  clear() {
    resize(this.#nodes, 0, () => element("li"));
  }

  /**
   * @param {Seat[]} seats
   * @param {Scene} scene
   * @param {Layout} layout
   * @param {number | null} me
   * @param {number[]} [epaulettes] By seat.
   */
  show(seats, scene, layout, me, epaulettes = []) {
    resize(this.#nodes, seats.length, () => element("li"));
    const open = layout.look === "open";
    part("#seats").className = layout.look;
    const myPartners = partnersOf(seats, me);
    const playedBy = new Map(scene.playingFor.map(([seat, absent]) => [absent, seats[seat]]));
    seats.forEach((seat, index) => {
      const node = this.#nodes[index];
      const list = part(index === (me ?? 0) && !open ? "#own-seat" : "#seats");
      if (node.parentElement !== list) list.append(node);
      const player = playedBy.get(index);
      const idle = myPartners.includes(seat) ? say("live-partner") : "";
      const label = player ? `→ ${nameOf(player, seats)}` : seat.label || idle;
      node.className = `seat ${seat.role}`;
      if (seat.side !== null) node.classList.add(`side-${seat.side}`);
      node.classList.toggle("played-for", Boolean(player));
      node.classList.toggle("empty-handed", !scene.counts[index]);
      node.classList.toggle("labelled", Boolean(label));
      node.classList.toggle("acting", index === scene.acting);
      node.dataset.epaulettes = String((seat.role === "durak" && epaulettes[index]) || 0);
      const { x, y, width } = layout.seats[index];
      setNumbers(node, { x, y, width });
      const count = scene.counts[index];
      const hand = open ? scene.hands[index]?.map(cardName).join(", ") : "";
      const held = say("live-held", { cards: hand || count });
      const name = nameOf(seat, seats);
      const partners = partnersOf(seats, index);
      const team = partners.length ? say("live-team", { names: together([seat, ...partners], seats) }) : "";
      redraw(node, [seat, name, label, team, held], () => [
        avatar(seat),
        element("span", { className: "name", dir: "auto" }, name),
        element("span", { className: "label" }, label),
        element("span", { className: "count", ariaHidden: "true" }, count ? String(count) : ""),
        element("span", { className: "unseen" }, `${team} ${held}`.trim()),
        ...node.querySelectorAll(".reaction"),
      ]);
    });
    this.#tick();
  }

  /**
   * @param {number} seat
   * @param {string} emoji Pops up over their avatar.
   */
  react(seat, emoji) {
    const node = this.#nodes[seat];
    if (!node) return;
    node.querySelector(".reaction")?.remove();
    const reaction = node.appendChild(element("span", { className: "reaction", ariaHidden: "true" }, emoji));
    setTimeout(() => reaction.remove(), REACTION_MS);
  }

  /** @param {State | undefined} state One that has just arrived; none while offline, when the time is not known. */
  setClock(state) {
    this.#clock = undefined;
    if (state?.clock) {
      const { seat, left, total } = state.clock;
      const endsAt = performance.now() + left * 1000;
      this.#clock = { seat: state.myTurn ? state.me : seat, mine: state.myTurn, endsAt, total };
    }
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#ticker);
    const [clock, digits] = [this.#clock, part("#clock")];
    const left = clock ? Math.max(0, clock.endsAt - performance.now()) / 1000 : 0;
    const hurry = Boolean(clock?.mine) && left <= HURRY_SECONDS;
    if (hurry && !digits.classList.contains("hurry")) haptic("warning");
    digits.hidden = !clock;
    digits.classList.toggle("hurry", hurry);
    setText(digits, asDigits(Math.ceil(left)));
    this.#nodes.forEach((node, seat) => {
      setNumbers(node, { time: clock?.seat === seat ? left / clock.total : Number(node.matches(".acting")) });
      node.classList.toggle("hurry", clock?.seat === seat && left <= HURRY_SECONDS);
    });
    if (left) this.#ticker = setTimeout(() => this.#tick(), (left % 1) * 1000 + 5);
  }
}

/** @param {number} seconds "0:42", "23:59:07" */
export function asDigits(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((number) => String(number).padStart(2, "0"))].join(":");
}
