// Where the cards lie at one moment. The server's states are scenes, and so are the moments between two of them.
// Events only carry cards about here: whether a move is legal is never asked.

import { isOn } from "./preferences.js";

/** @import { Card, Game, GameEvent, Position, State } from "./protocol.js" */

/**
 * @typedef {Position & { hands: (Card[] | null)[], linedUp: Card[] }} Scene A hand is null where it is hidden.
 */

/**
 * @param {Game} game
 * @param {State["me"]} me
 * @returns {Scene}
 */
export function sceneOf(game, me) {
  return { ...game, hands: game.counts.map((_, seat) => (seat === me ? game.hand : null)) };
}

/**
 * @param {Scene} scene
 * @returns {Scene} With its hands in the order that the reader likes, trumps last.
 */
export function arranged(scene) {
  const trump = scene.trump.slice(-1);
  // The plain suits alternate in colour.
  const suits = { s: "hcds", c: "hsdc", h: "sdch", d: "shcd" }[trump] ?? "";
  const worth = (/** @type {Card} */ card) => {
    const [rank, suit] = ["234567891JQKA".indexOf(card[0]), suits.indexOf(card.slice(-1))];
    return isOn("by-suit") || card.endsWith(trump) ? suit * 100 + rank : rank * 4 + suit;
  };
  const sorted = (/** @type {Card[]} */ hand) => [...hand].sort((one, other) => worth(one) - worth(other));
  return { ...scene, hands: scene.hands.map((hand) => hand && sorted(hand)) };
}

/** @param {GameEvent} event */
export function endsBout(event) {
  return event.kind === "taken" || event.kind === "discarded";
}

/**
 * @param {Scene} scene
 * @returns {Scene} With every card still in the stock.
 */
export function beforeTheDeal(scene) {
  const stock = scene.counts.reduce((sum, count) => sum + count, scene.stock);
  const hands = scene.hands.map((hand) => hand && []);
  return { ...scene, stock, hands, counts: hands.map(() => 0), pairs: [], linedUp: [], acting: null };
}

/**
 * @param {Scene} scene
 * @param {GameEvent[]} events All that has happened in its bout.
 * @returns {Scene} As it was before the lead.
 */
export function beforeTheLead(scene, events) {
  const held = events.reduce((at, event) => ("cards" in event ? given(at, event.seat, event.cards) : at), scene);
  return { ...held, pairs: [], linedUp: [] };
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @returns {Scene}
 */
export function after(scene, event) {
  switch (event.kind) {
    case "attack":
    case "transfer": {
      /** @type {Scene["pairs"]} */
      const added = event.cards.map((card) => [card, null]);
      return { ...without(scene, event.seat, event.cards), pairs: [...scene.pairs, ...added] };
    }
    case "beat":
      return {
        ...without(scene, event.seat, event.cards),
        pairs: scene.pairs.map((pair) => (pair[0] === event.target ? [pair[0], event.cards[0]] : pair)),
      };
    case "taken":
    case "discarded": {
      const cards = event.pairs.flat().filter((card) => card !== null);
      const shed = event.shed.reduce((at, [seat, card]) => without(at, seat, [card]), scene);
      const discards = scene.discards + event.shed.length + (event.kind === "taken" ? 0 : cards.length);
      const cleared = { ...shed, bout: scene.bout + 1, pairs: [], linedUp: [], discards };
      return event.kind === "taken" ? given(cleared, event.seat, cards) : cleared;
    }
    default:
      return scene;
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Card[]} cards
 * @returns {Scene}
 */
function given(scene, seat, cards) {
  return {
    ...scene,
    counts: scene.counts.map((count, each) => (each === seat ? count + cards.length : count)),
    hands: scene.hands.map((hand, each) => (hand && each === seat ? [...hand, ...cards] : hand)),
  };
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Card[]} cards
 * @returns {Scene}
 */
function without(scene, seat, cards) {
  const stays = (/** @type {Card} */ card) => !cards.includes(card);
  return {
    ...scene,
    counts: scene.counts.map((count, each) => (each === seat ? Math.max(0, count - cards.length) : count)),
    hands: scene.hands.map((hand) => hand?.filter(stays) ?? null),
    linedUp: scene.linedUp.filter(stays),
  };
}
