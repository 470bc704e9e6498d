"""A club player's rules of thumb: `normal` follows them, and so does everyone in `strong`'s play-outs.

They work on card sets for speed, and each returns one card as a set, or the empty set for "no".
"""

from random import Random

from engine.cards import BEATERS, CARDS, CardSet, Suit, card_set
from engine.moves import Action, Move
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

TRUMPS = tuple(card_set(card for card in CARDS if card.suit is suit) for suit in Suit)
"""`TRUMPS[suit]` is the whole suit."""

_EACH_RANK = TRUMPS[0]
_NOT_LAST_SUIT, _FIRST_TWO_SUITS = _EACH_RANK * 0b0111, _EACH_RANK * 0b0011
_BELOW_KING = card_set(card for card in CARDS if card.rank < 13)
_PAIR_REACH = 3
"""How many ranks above the cheapest card a pair may be, and still be the better lead."""
_LATE = 6
"""With no more than this in the stock, high plain cards are no longer worth keeping back."""
_EASY_SLIPS = 0.3


def lead(hand: CardSet, trumps: CardSet) -> CardSet:
    """The cheapest card, or one of a pair not far above it, since the other can follow."""
    cards = hand & ~trumps or hand
    cheapest = cards & -cards
    pairs = cards & (cards >> 1 & _NOT_LAST_SUIT | cards >> 2 & _FIRST_TWO_SUITS | cards >> 3 & _EACH_RANK)
    pair = pairs & -pairs
    return pair if 0 < pair <= cheapest << 4 * _PAIR_REACH else cheapest


def answer(beaters: CardSet, trumps: CardSet, ranks: CardSet) -> CardSet:
    """A plain card before a trump, and a rank already on the table before a new one."""
    cards = beaters & ~trumps or beaters
    cards = cards & ranks or cards
    return cards & -cards


def transfer(hand: CardSet, trumps: CardSet, ranks: CardSet, stock: int) -> CardSet:
    cards = hand & ranks & ~trumps or (hand & ranks if stock <= _LATE else 0)
    return cards & -cards


def throw_in(hand: CardSet, trumps: CardSet, ranks: CardSet, stock: int) -> CardSet:
    """Never a trump, unless that leaves nothing else to get rid of."""
    cards = hand & ranks & ~trumps
    if stock > _LATE:
        cards &= _BELOW_KING
    elif not (cards or stock or hand & ~ranks):
        cards = hand
    return cards & -cards


def normal(view: View) -> Move:
    seat = view.moves[0].seat
    hand, trumps = card_set(view.hand), TRUMPS[view.trump]
    if view.phase is Phase.LEAD:
        return Move(seat, Action.ATTACK, (CARDS[lead(hand, trumps).bit_length() - 1],))
    shown = {card.rank for pair in view.table for card in pair if card is not None}
    ranks = card_set(card for card in view.hand if card.rank in shown)
    if view.phase is not Phase.DEFEND:
        card = throw_in(hand, trumps, ranks, view.stock)
        return Move(seat, Action.ATTACK, (CARDS[card.bit_length() - 1],)) if card else Move(seat, Action.DONE)
    may_transfer = any(move.action is Action.TRANSFER for move in view.moves)
    if may_transfer and (card := transfer(hand, trumps, ranks, view.stock)):
        return Move(seat, Action.TRANSFER, (CARDS[card.bit_length() - 1],))
    beaters = BEATERS[view.trump]
    if not all(hand & beaters[attack] for attack in view.unbeaten):
        return Move(seat, Action.TAKE)
    target = max(view.unbeaten)
    card = answer(hand & beaters[target], trumps, ranks)
    return Move(seat, Action.BEAT, (target, CARDS[card.bit_length() - 1]))


def easy(view: View, random: Random) -> Move:
    """A beginner: spends trumps as freely as `lowest` does, but now and then plays as `normal` would."""
    return lowest(view) if random.random() < _EASY_SLIPS else normal(view)
