"""A club player's rules of thumb, which `normal` follows.

Each returns one card as a set, or the empty set for "no".
"""

from collections.abc import Iterable
from random import Random

from engine.cards import BEATERS, CARDS, SAME_RANK, Card, CardSet, Suit, card_set
from engine.moves import Action, Move
from engine.state import Phase
from engine.view import View

TRUMPS = tuple(card_set(card for card in CARDS if card.suit is suit) for suit in Suit)
"""`TRUMPS[suit]` is the whole suit."""

_EACH_RANK = TRUMPS[0]
_NOT_LAST_SUIT, _FIRST_TWO_SUITS = _EACH_RANK * 0b0111, _EACH_RANK * 0b0011
_PAIR_REACH = 3
"""How many ranks above the cheapest card a pair may be, and still be the better lead while there is a stock."""
_LATE = 4
"""With no more than this in the stock, keeping the attack is worth a trump."""
_EASY_SLIPS = 0.5


def table_ranks(table: Iterable[tuple[Card, Card | None]]) -> CardSet:
    """Every card of a rank that is on the table."""
    return sum({SAME_RANK[card] for pair in table for card in pair if card is not None})


def _lead(hand: CardSet, trumps: CardSet, stock: int) -> CardSet:
    """The cheapest card, or one of a pair not far above it, since the other can follow."""
    cards = hand & ~trumps or hand
    cheapest = cards & -cards
    pairs = cards & (cards >> 1 & _NOT_LAST_SUIT | cards >> 2 & _FIRST_TWO_SUITS | cards >> 3 & _EACH_RANK)
    pair = pairs & -pairs
    return pair if pair and (not stock or pair <= cheapest << 4 * _PAIR_REACH) else cheapest


def _answer(beaters: CardSet, trumps: CardSet, ranks: CardSet) -> CardSet:
    """A plain card before a trump, and a rank already on the table before a new one."""
    cards = beaters & ~trumps or beaters
    cards = cards & ranks or cards
    return cards & -cards


def _transfer(hand: CardSet, trumps: CardSet, ranks: CardSet, stock: int) -> CardSet:
    cards = hand & ranks & ~trumps or (hand & ranks if stock <= _LATE else 0)
    return cards & -cards


def _throw_in(hand: CardSet, trumps: CardSet, ranks: CardSet, stock: int, taken: bool) -> CardSet:
    """Any plain card. A trump only late, to break the defence or to go out."""
    cards = hand & ranks & ~trumps
    if not cards and stock <= _LATE and not (taken and (stock or hand & ~ranks)):
        cards = hand & ranks
    return cards & -cards


def normal(view: View) -> Move:
    seat = view.moves[0].seat
    hand, trumps = card_set(view.hand), TRUMPS[view.trump]
    if view.phase is Phase.LEAD:
        return Move(seat, Action.ATTACK, (CARDS[_lead(hand, trumps, view.stock).bit_length() - 1],))
    ranks = table_ranks(view.table)
    if view.phase is not Phase.DEFEND:
        card = _throw_in(hand, trumps, ranks, view.stock, view.phase is Phase.TAKING)
        return Move(seat, Action.ATTACK, (CARDS[card.bit_length() - 1],)) if card else Move(seat, Action.DONE)
    may_transfer = any(move.action is Action.TRANSFER for move in view.moves)
    if may_transfer and (card := _transfer(hand, trumps, ranks, view.stock)):
        return Move(seat, Action.TRANSFER, (CARDS[card.bit_length() - 1],))
    beaters = BEATERS[view.trump]
    if not all(hand & beaters[attack] for attack in view.unbeaten):
        return Move(seat, Action.TAKE)
    target = max(view.unbeaten)
    card = _answer(hand & beaters[target], trumps, ranks)
    return Move(seat, Action.BEAT, (target, CARDS[card.bit_length() - 1]))


def easy(view: View, random: Random) -> Move:
    """A beginner, who often plays any plain card that fits or forgets to throw in, but wastes no trump."""
    careless = [
        move
        for move in view.moves
        if move.action is not Action.TAKE and all(card.suit is not view.trump for card in move.played)
    ]
    return random.choice(careless) if careless and random.random() < _EASY_SLIPS else normal(view)
