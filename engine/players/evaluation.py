"""Each seat's risk of ending as the durak, judged between bouts with every hand known.

A hand's danger is a weighted sum of its features, and the risks are the softmax of the dangers.
`training` fits the weights.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from operator import mul
from typing import NamedTuple, TypeAlias

from engine.cards import CardSet, Suit, cards_in
from engine.players.habits import TRUMPS
from engine.players.playout import Position
from engine.rules import HAND, Rules

STOCKS = (0, 2, 5, 9, 14)
"""The largest stock of each stage of the game but the earliest."""

Stage: TypeAlias = tuple[bool, int]
"""Whether only two are playing, and the stock's place among `STOCKS`."""
Weights: TypeAlias = Mapping[Stage, Sequence[float]]

FEATURES = (
    "plain cards",
    "their heights",
    "their squared heights",
    "trumps",
    "their heights",
    "their squared heights",
    "trumps, squared",
    "no trump",
    "ranks among the plain cards",
    "the lower ranks among them",
    "plain suits held",
    "the heights of their best cards",
    "cards over six",
    "one over the number of cards",
    "trumps above all of the next player's",
    "plain cards that only a trump of theirs beats",
    "the same, if they have no trump",
    "the same, if this seat opens",
    "opens",
    "opens, times the ranks held",
    "opens, and holds a single rank",
    "opens, times the plain cards",
    "opens, times the share of its ranks open to a transfer",
    "defends, at a table of three or more",
)

_SPADES = TRUMPS[0]
_LOWER_RANKS = _SPADES & (1 << 4 * 9) - 1


class _Hand(NamedTuple):
    own: tuple[float, ...]
    """The features that depend on no other hand."""
    plain: CardSet
    ranks: CardSet
    """As spades."""
    above: CardSet
    """Every card higher than this hand's best of the same suit."""


def stage(position: Position) -> Stage:
    return len(position.hands) - position.hands.count(0) == 2, bisect_left(STOCKS, position.stock)


def features(position: Position, rules: Rules, trump: Suit) -> dict[int, tuple[float, ...]]:
    """For each seat still in, a value for each of `FEATURES`."""
    hands, trumps = position.hands, TRUMPS[trump]
    seats = [seat for seat, hand in enumerate(hands) if hand]
    described = [_describe(hands[seat], trump, rules.deck) for seat in seats]
    rows = {}
    for place, seat in enumerate(seats):
        own, plain, ranks, _ = described[place]
        after = place + 1 - len(seats)
        _, _, their_ranks, above = described[after]
        hard = (plain & above).bit_count()
        row = (
            *own,
            (hands[seat] & trumps & above).bit_count(),
            hard,
            0 if hands[seats[after]] & trumps else hard,
        )
        if seat == position.opener:
            held = ranks.bit_count()
            shared = (ranks & their_ranks).bit_count() / held if rules.transfer else 0
            rows[seat] = (*row, hard, 1, held, held == 1, own[0], shared, 0)
        else:
            rows[seat] = (*row, 0, 0, 0, 0, 0, 0, len(seats) > 2 and seats[place - 1] == position.opener)
    return rows


def risks(rows: Mapping[int, Sequence[float]], weights: Sequence[float]) -> dict[int, float]:
    odds = {seat: exp(sum(map(mul, row, weights))) for seat, row in rows.items()}
    total = sum(odds.values())
    return {seat: share / total for seat, share in odds.items()}


def risk(position: Position, seat: int, rules: Rules, trump: Suit, weights: Weights) -> float:
    """A draw counts as half a loss."""
    if position.opener is None:
        return 0.5 if position.durak is None else float(position.durak == seat)
    if not position.hands[seat]:
        return 0.0
    return risks(features(position, rules, trump), weights[stage(position)])[seat]


@lru_cache(maxsize=8192)
def _describe(hand: CardSet, trump: Suit, deck: int) -> _Hand:
    plain = hand & ~TRUMPS[trump]
    ranks = above = suits = 0
    heights = squares = tops = 0.0
    for suit in range(4):
        if suit != trump:
            cards = hand >> suit & _SPADES
            height, square, top, higher = _describe_suit(cards, deck)
            heights += height
            squares += square
            tops += top
            above |= higher << suit
            ranks |= cards
            suits += cards > 0
    cards = hand >> trump & _SPADES
    height, square, _, higher = _describe_suit(cards, deck)
    size, held = hand.bit_count(), cards.bit_count()
    own = (
        *(size - held, heights, squares),
        *(held, height, square, held * held / HAND, not held),
        *(ranks.bit_count(), (ranks & _LOWER_RANKS).bit_count(), suits, tops),
        *(max(size - HAND, 0), 1 / size),
    )
    return _Hand(own, plain, ranks | cards, above | higher << trump)


@lru_cache(maxsize=8192)
def _describe_suit(spades: CardSet, deck: int) -> tuple[float, float, float, CardSet]:
    """Heights run from 0 for the deck's lowest rank to 1 for the ace."""
    heights = [1 - (14 - card.rank) / (deck // 4 - 1) for card in cards_in(spades)]
    higher = _SPADES >> spades.bit_length() << spades.bit_length()
    return sum(heights), sum(map(mul, heights, heights)), max(heights, default=0.0), higher
