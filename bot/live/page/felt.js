// Draws a scene: the piles, the bout and every hand, and tells each new card where to come from.

import { cardName, suitSign, withPlainSuits } from "./cards.js";
import { element, part, redraw, setNumbers, setText } from "./dom.js";
import { answerPlace, Layout, TALL } from "./layout.js";
import { Sprites } from "./sprites.js";
import { say } from "./words.js";

/** @import { Place } from "./layout.js" */
/** @import { Card, GameEvent } from "./protocol.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sprite } from "./sprites.js" */

/**
 * @typedef {object} Marks How the near hand is shown.
 * @property {Card[]} [playable]
 * @property {Card[]} [raised]
 * @property {boolean} [dimOthers]
 * @property {boolean} [transferSlot]
 * @property {{ card: Card, place: Place }} [dragged]
 */

const Z = { pile: 1, seat: 20, bout: 100, hand: 300, dragged: 500 };
/** Another seat's card that is narrower than this shows only its rank and suit. */
const SMALL = 46;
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

  /**
   * Set it before the scene, which leaves room for it.
   * @param {string} text Lines after the first are shown smaller.
   * @param {"my-turn" | "turning" | ""} look
   */
  prompt(text, look) {
    const [first, ...more] = withPlainSuits(text).split("\n");
    redraw(part("#prompt p"), text, () => (text ? [first, element("small", {}, more.join("\n"))] : []));
    part("#prompt").className = look;
  }

  clear() {
    this.prompt("", "");
    this.sprites.show([], () => undefined);
    this.#scene = this.layout = undefined;
    this.root.classList.remove("dealt");
    setText(part("#summary"), "");
  }

  /**
   * @param {Scene} scene
   * @param {number} near The seat at the bottom.
   * @param {Marks} marks
   * @param {GameEvent} [event] What led to the scene.
   */
  show(scene, near, marks, event) {
    const slots = scene.pairs.length + scene.linedUp.length + Number(marks.transferSlot ?? false);
    this.root.classList.add("dealt");
    const { clientWidth: width, clientHeight: height } = this.root;
    const prompt = part("#prompt").offsetHeight;
    setNumbers(part("#toast"), { prompt });
    const layout = new Layout({ width, height, prompt }, scene, near, slots);
    const before = this.#scene;
    this.#scene = scene;
    this.layout = layout;

    const hands = scene.counts.flatMap((_, seat) => handSprites(scene, layout, seat, seat === near ? marks : null));
    const [piles, bout] = [pileSprites(scene, layout), boutSprites(scene, layout)];
    if (before) {
      const isNew = (/** @type {Sprite} */ sprite) => !this.sprites.node(sprite.key);
      const added = hands.filter(isNew);
      if (scene.stock < before.stock) dealOut(added, layout);
      else for (const sprite of [...added, ...piles]) sprite.delay = event ? ARRIVAL_MS : 0;
      if (event && "cards" in event) for (const sprite of bout) sprite.from = seatPlace(layout, event.seat);
    }
    const sprites = [...piles, ...bout, ...hands].map((sprite) =>
      sprite.key === marks.dragged?.card ? { ...sprite, ...marks.dragged, z: Z.dragged, look: "dragged" } : sprite,
    );
    this.sprites.show(sprites, (key) => before && exitOf(key, before, scene, layout, event));
    this.#showPiles(scene, layout);
    return layout;
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #showPiles(scene, { stock, discards, handTop, zoom, open }) {
    this.root.classList.toggle("open", open);
    setNumbers(this.root, { "hand-top": handTop, zoom });
    const y = stock.y + (stock.width * TALL) / 2 + 14;
    setNumbers(part("#stock"), { x: Math.max(stock.x, 22), y });
    setNumbers(part("#discards"), { x: Math.min(discards.x, this.root.clientWidth - 22), y });
    setNumbers(part("#trump"), { x: Math.max(stock.x, stock.width * 0.5), y: stock.y, width: stock.width });
    setText(part("#stock"), scene.stock ? String(scene.stock) : "");
    setText(part("#discards"), scene.discards ? String(scene.discards) : "");
    part("#trump").hidden = scene.stock > 0;
    redraw(part("#trump"), scene.trump, () => [suitSign(scene.trump)]);

    const piles = say("live-piles", { trump: cardName(scene.trump), stock: scene.stock, discards: scene.discards });
    const pairs = scene.pairs.map(([attack, answer]) =>
      answer
        ? say("live-beaten", { card: cardName(attack), answer: cardName(answer) })
        : say("live-unbeaten", { card: cardName(attack) }),
    );
    setText(part("#summary"), [piles, ...pairs].join(" "));
  }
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
      { key: attack, card: attack, place: slots[index], z: Z.bout + 2 * index, look: answer ? "beaten" : "unbeaten" },
      ...(answer ? [{ key: answer, card: answer, place: answerPlace(slots[index]), z: Z.bout + 2 * index + 1 }] : []),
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
  const places = layout.hands[seat];
  const oneRow = places.every((place, index) => !index || place.x > places[index - 1].x);
  return places.flatMap((place, index) => {
    const z = (marks ? Z.hand : Z.seat) + index;
    if (!cards) return { key: `seat ${seat} ${index}`, place, z };
    const card = cards[index];
    if (!card) return [];
    const [playable, raised] = [marks?.playable?.includes(card), marks?.raised?.includes(card)];
    const lift = raised ? 0.26 : playable && oneRow ? 0.13 : 0;
    const looks = { playable, raised, dim: marks?.dimOthers && !playable, small: !marks && place.width < SMALL };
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
  const places = layout.hands[seat];
  return places[places.length >> 1] ?? { ...layout.seats[seat], angle: 0, width: 26 };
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
