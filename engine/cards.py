"""Cards, and sets of cards held as the bits of one integer so that a move stays cheap."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

CardSet: TypeAlias = int
"""Bit `card` is set for each card in the set."""

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3


class Card(int):
    """One of 52 cards, numbered by rank and then by suit."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """From 2 up to 14, the ace."""
        return (self >> 2) + 2

    @property
    def suit(self) -> Suit:
        return _SUITS[self & 3]

    def beats(self, attack: "Card", trump: Suit) -> bool:
        if self.suit is attack.suit:
            return self.rank > attack.rank
        return self.suit is trump

    def cost(self, trump: Suit) -> int:
        """Sorts cheapest first: plain cards before trumps, then by rank, then by suit."""
        return self + 52 if self & 3 == trump else int(self)

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NAME[text.lower()]
        except KeyError:
            raise ValueError(f"{text[:20]!r} is not a card") from None

    def __repr__(self) -> str:
        return _NAMES[self]


_SUITS = tuple(Suit)
_NAMES = tuple(rank + suit for rank in RANK_NAMES for suit in "shdc")
CARDS = tuple(Card(number) for number in range(52))
_SUIT_SPELLINGS = [(letter, sign, f"{sign}\ufe0f") for letter, sign in zip("shdc", "♠♥♦♣", strict=True)]
"""A letter, the sign that we print, and that sign as an emoji."""
_BY_NAME = {_NAMES[card][:-1].lower() + suit: card for card in CARDS for suit in _SUIT_SPELLINGS[card.suit]}


def deck(size: int) -> tuple[Card, ...]:
    return CARDS[-size:]


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def card_set(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


@lru_cache(maxsize=4096)
def cards_in(bits: CardSet) -> tuple[Card, ...]:
    """The set's cards by rank, then suit."""
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(CARDS[lowest.bit_length() - 1])
        bits ^= lowest
    return tuple(cards)


def cheapest_first(cards: Iterable[Card], trump: Suit) -> list[Card]:
    return sorted(cards, key=lambda card: card.cost(trump))


SAME_RANK: tuple[CardSet, ...] = tuple(0b1111 << (card & ~3) for card in CARDS)
"""`SAME_RANK[card]` is the four cards of its rank."""

BEATERS: tuple[tuple[CardSet, ...], ...] = tuple(
    tuple(card_set(card for card in CARDS if card.beats(attack, trump)) for attack in CARDS) for trump in Suit
)
"""`BEATERS[trump][attack]` is every card that beats `attack`."""
