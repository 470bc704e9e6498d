// Draws a scene: the piles, the bout and every hand, and tells each new card where to come from.

import { Bubbles } from "./bubbles.js";
import { cardName, pairName, suitSign } from "./cards.js";
import { dressCourts } from "./courts.js";
import { part, redraw, setNumbers, setText } from "./dom.js";
import { SMALLEST_WITH_A_PICTURE, TALL } from "./geometry.js";
import { answerPlace, Layout } from "./layout.js";
import { Sprites } from "./sprites.js";
import { say } from "./words.js";

/** @import { Place, Point } from "./geometry.js" */
/** @import { Card, GameEvent } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sprite } from "./sprites.js" */

/**
 * @typedef {object} Marks How the near hand is shown.
 * @property {Card[]} [playable]
 * @property {Card[]} [raised]
 * @property {boolean} [dimOthers]
 * @property {boolean} [slot] A free place follows the bout's cards.
 * @property {{ cards: Card[], at: Point }} [dragged]
 */

const Z = { pile: 1, seat: 20, bout: 100, hand: 300, dragged: 500 };
const DRAW_GAP_MS = 70;
const DRAWS_MS = 900;
/** Backs that stand for cards which are still flying appear after this. */
const ARRIVAL_MS = 300;

export class Felt {
  root = part("#felt");
  sprites = new Sprites();
  /** @type {Layout | undefined} */
  layout;
  /** @type {Scene | undefined} */
  #scene;
  #size = "";

  /** @param {() => void} redraw Is called when the room for the cards has changed. */
  constructor(redraw) {
    dressCourts();
    this.bubbles = new Bubbles(redraw);
    const observer = new ResizeObserver(() => this.#size === this.#measured() || requestAnimationFrame(redraw));
    for (const node of [this.root, part("#captions")]) observer.observe(node);
    // The hand reaches under the felt's edge, and a browser may scroll to a card that gets the focus.
    this.root.onscroll = () => this.root.scrollTo(0, 0);
  }

  clear() {
    this.sprites.show([], () => undefined);
    this.bubbles.clear();
    this.#scene = this.layout = undefined;
    document.body.classList.remove("dealt");
    setText(part("#summary"), "");
  }

  /**
   * All that is round the felt, and the captions, must be drawn first: it is measured here.
   * @param {Scene} scene
   * @param {number} near The seat at the bottom.
   * @param {Marks} marks
   * @param {GameEvent} [event] What led to the scene.
   */
  show(scene, near, marks, event) {
    document.body.classList.add("dealt");
    const [before, layoutBefore] = [this.#scene, this.layout];
    const layout = this.#layOut(scene, near, scene.pairs.length + scene.linedUp.length + Number(marks.slot ?? false));
    this.#scene = scene;
    this.layout = layout;

    const hands = scene.counts.flatMap((_, seat) =>
      handSprites(scene, layout, seat, seat === near && layout.look !== "open" ? marks : null),
    );
    const [piles, bout] = [pileSprites(scene, layout), boutSprites(scene, layout)];
    if (before) {
      const added = hands.filter((sprite) => !this.sprites.node(sprite.key));
      if (scene.stock < before.stock) dealOut(added, layout);
      else for (const sprite of [...added, ...piles]) sprite.delay = event ? ARRIVAL_MS : 0;
      if (event && "cards" in event) for (const sprite of bout) sprite.from = seatPlace(layout, event.seat);
    }
    const carried = marks.dragged ? carriedPlaces(marks.dragged.cards, marks.dragged.at, layout) : new Map();
    const sprites = [...piles, ...bout, ...hands].map((sprite) => {
      const place = carried.get(sprite.key);
      return place
        ? { ...sprite, place, z: Z.dragged + [...carried.keys()].indexOf(sprite.key), look: "dragged" }
        : sprite;
    });
    const resized = layoutBefore?.width !== layout.width || layoutBefore.height !== layout.height;
    this.sprites.show(sprites, (key) => before && exitOf(key, before, scene, layout, event), resized && !event);
    this.#showFixtures(scene, layout);
    this.bubbles.show(layout);
    return layout;
  }

  /**
   * Puts cards under the finger, until they are next shown.
   * @param {Card[]} cards
   * @param {Point} at
   */
  carry(cards, at) {
    if (this.layout) for (const [card, place] of carriedPlaces(cards, at, this.layout)) this.sprites.hold(card, place);
  }

  #measured() {
    return [this.root.clientWidth, this.root.clientHeight, part("#captions").offsetHeight].join();
  }

  /**
   * @param {Scene} scene
   * @param {number} near
   * @param {number} slots
   */
  #layOut(scene, near, slots) {
    const [captions, talk] = [part("#captions"), !part("#open-talk").hidden];
    const attempt = (/** @type {string} */ fit) => {
      captions.className = fit;
      const contents = { slots, talk, bubbles: this.bubbles.sizes(), captions: captions.offsetHeight };
      return new Layout({ width: this.root.clientWidth, height: this.root.clientHeight }, scene, near, contents);
    };
    let layout = attempt("");
    for (const fit of ["tight", "tight cramped"]) if (layout.cramped) layout = attempt(fit);
    this.#size = this.#measured();
    return layout;
  }

  /**
   * The counts, and the trump's name and sign.
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #showFixtures(scene, { width, height, stock, discards, handTop, seatsBottom, zoom }) {
    // What is set on the felt restyles every card, so it must seldom change.
    setNumbers(this.root, { zoom });
    part("#panel").style.setProperty("--free-top", `${seatsBottom + 8}px`);
    part("#panel").style.setProperty("--free-bottom", `${handTop}px`);
    setNumbers(part("#captions"), { rise: height - handTop });
    const under = stock.y + (stock.width * TALL) / 2 + 11;
    const [left, right] = [Math.max(stock.x, 14), Math.min(discards.x, width - 15)];
    setNumbers(part("#stock"), { x: left, y: stock.y });
    setNumbers(part("#trump"), {
      x: Math.max(stock.x + stock.width * 0.3, 30),
      y: stock.y + stock.width * 0.3,
      width: stock.width,
    });
    setNumbers(part("#trump-name"), { x: Math.max(stock.x + stock.width * 0.3, 30), y: under });
    setNumbers(part("#discards"), { x: right, y: discards.y });
    setNumbers(part("#last-bout"), { x: right, y: under });
    setText(part("#stock"), scene.stock ? String(scene.stock) : "");
    setText(part("#discards"), scene.discards ? String(scene.discards) : "");
    part("#trump").hidden = scene.stock > 0;
    redraw(part("#trump"), scene.trump, () => [suitSign(scene.trump)]);
    redraw(part("#trump-name"), [scene.trump, say("live-trump")], () => [say("live-trump"), suitSign(scene.trump)]);

    const piles = say("live-piles", { trump: cardName(scene.trump), stock: scene.stock, discards: scene.discards });
    setText(part("#summary"), [piles, ...scene.pairs.map(pairName)].join(" "));
  }
}

/**
 * @param {Card[]} cards
 * @param {Point} at
 * @param {Layout} layout
 * @returns {Map<string, Place>}
 */
function carriedPlaces(cards, { x, y }, { card: width }) {
  return new Map(
    cards.map((card, index) => {
      const along = index - (cards.length - 1) / 2;
      return [card, { x: x + along * width * 0.37, y, angle: 3 + along * 5, width }];
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @returns {Sprite[]}
 */
function pileSprites(scene, { stock, trump, discards }) {
  const layers = (/** @type {number} */ cards) => [...Array(Math.min(Math.ceil(cards / 4), 6)).keys()];
  return [
    ...(scene.stock && !scene.hands.some((hand) => hand?.includes(scene.trump))
      ? [{ key: scene.trump, card: scene.trump, place: trump, z: Z.pile, look: "pile trump" }]
      : []),
    ...layers(Math.max(scene.stock - 1, 0)).map((layer) => ({
      key: `stock ${layer}`,
      place: { ...stock, x: stock.x - layer * 0.8, y: stock.y - layer * 1.1 },
      z: Z.pile + 1 + layer,
      look: "pile",
    })),
    ...layers(scene.discards * 2).map((layer) => ({
      key: `discards ${layer}`,
      place: { ...discards, angle: [-9, 7, -3, 14, -15, 3][layer] },
      z: Z.pile + layer,
      look: "pile",
    })),
  ];
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @returns {Sprite[]}
 */
function boutSprites(scene, { slots }) {
  return [
    ...scene.pairs.flatMap(([attack, answer], index) => [
      { key: attack, card: attack, place: slots[index], z: Z.bout + 2 * index, look: answer ? "bout beaten" : "bout" },
      ...(answer
        ? [{ key: answer, card: answer, place: answerPlace(slots[index]), z: Z.bout + 2 * index + 1, look: "bout" }]
        : []),
    ]),
    ...scene.linedUp.map((card, index) => {
      return { key: card, card, place: slots[scene.pairs.length + index], z: Z.hand - 1, look: "lined-up" };
    }),
  ];
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {number} seat
 * @param {Marks | null} marks Only the near seat has them.
 * @returns {Sprite[]}
 */
function handSprites(scene, layout, seat, marks) {
  const cards = scene.hands[seat]?.filter((card) => !scene.linedUp.includes(card));
  const places = layout.seats[seat].cards;
  return places.flatMap((place, index) => {
    const z = (marks ? Z.hand : Z.seat) + index;
    if (!cards) return { key: `seat ${seat} ${index}`, place, z, look: "held" };
    const card = cards[index];
    if (!card) return [];
    const [playable, raised] = [marks?.playable?.includes(card), marks?.raised?.includes(card)];
    const lift = layout.deepHand ? (raised ? 0.09 : 0) : raised ? 0.21 : playable ? 0.09 : 0;
    const small = layout.look === "open" && place.width < SMALLEST_WITH_A_PICTURE;
    const looks = { held: true, playable, raised, small, dim: marks?.dimOthers && !playable };
    const look = Object.entries(looks)
      .flatMap(([name, on]) => (on ? name : []))
      .join(" ");
    return { key: card, card, place: { ...place, y: place.y - lift * place.width }, z, look };
  });
}

/**
 * Sends cards off from the stock one by one, round the table.
 * @param {Sprite[]} sprites
 * @param {Layout} layout
 */
function dealOut(sprites, layout) {
  const inHand = (/** @type {Sprite} */ sprite) => sprite.z - (sprite.z < Z.hand ? Z.seat : Z.hand);
  const gap = Math.min(DRAW_GAP_MS, DRAWS_MS / sprites.length);
  for (const [turn, sprite] of sprites.sort((one, other) => inHand(one) - inHand(other)).entries()) {
    Object.assign(sprite, { from: layout.stock, delay: turn * gap });
  }
}

/**
 * @param {Layout} layout
 * @param {number} seat
 * @returns {Place}
 */
function seatPlace(layout, seat) {
  const { x, y, cards } = layout.seats[seat];
  return cards[cards.length >> 1] ?? { x, y, angle: 0, width: 22 };
}

/**
 * @param {string} key
 * @param {Scene} before
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {GameEvent} [event]
 */
function exitOf(key, before, scene, layout, event) {
  if (key.includes(" ")) return undefined; // A back.
  const wasInBout = before.pairs.some((pair) => pair.includes(key));
  if (event?.kind === "taken" && wasInBout) return seatPlace(layout, event.seat);
  if (scene.discards > before.discards) return layout.discards;
  const drew = scene.counts.flatMap((count, seat) => (count > before.counts[seat] && !scene.hands[seat] ? seat : []));
  // The scene does not say which of several seats drew the trump.
  return key === scene.trump && drew.length === 1 ? seatPlace(layout, drew[0]) : undefined;
}
