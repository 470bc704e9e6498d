"""Starting positions: shuffled afresh, or given card by card."""

import hashlib
from dataclasses import dataclass
from random import Random

from engine.cards import Card, card_set, deck, spell
from engine.game import Game, open_bout
from engine.rules import HAND, MIN_PLAYERS, Rules
from engine.state import Round
from engine.turns import turn_order


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """A position between bouts. Cards in neither a hand nor the stock are discards."""

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    trump: Card
    leader: int

    def __post_init__(self) -> None:
        check_players(self.rules, len(self.hands))
        if not all(self.hands):
            raise ValueError("no hand may start empty")
        cards = [*self.stock, *(card for hand in self.hands for card in hand)]
        if len(set(cards)) < len(cards):
            raise ValueError(f"{next(card for card in cards if cards.count(card) > 1)} appears twice")
        if (lowest := min(*cards, self.trump)) < deck(self.rules.deck)[0]:
            raise ValueError(f"{lowest} is not in a deck of {self.rules.deck}")
        if self.stock and self.stock[-1] != self.trump:
            raise ValueError("the trump must be the last card of the stock")
        if not 0 <= self.leader < len(self.hands):
            raise ValueError(f"the leader must be a seat from 0 to {len(self.hands) - 1}")

    @staticmethod
    def shuffled(rules: Rules, players: int, random: Random, leader: int | None = None) -> "Deal":
        """Without a `leader`, the lowest trump opens, or else the lowest rank."""
        check_players(rules, players)
        cards = list(deck(rules.deck))
        random.shuffle(cards)
        hands = tuple(tuple(cards[seat * HAND : (seat + 1) * HAND]) for seat in range(players))
        trump = cards[-1]
        if leader is None:
            leader = first_opener(hands, trump)
        return Deal(rules, hands, tuple(cards[players * HAND :]), trump, leader)

    def start(self) -> Game:
        hands = tuple(map(card_set, self.hands))
        discards = card_set(deck(self.rules.deck)) - sum(hands) - card_set(self.stock)
        # When the deal uses every card, the dealer shows the trump and keeps it.
        dealer_showed = not discards and self.trump in self.hands[-1]
        round_ = Round(
            rules=self.rules,
            trump_card=self.trump,
            trump=self.trump.suit,
            stock=self.stock,
            discards=discards,
            exposed=1 << self.trump if dealer_showed else 0,
            out=(),
            order=turn_order(self.rules, len(hands), ()),
            number=1,
            opener=self.leader,
            cap=HAND if discards else self.rules.first_bout,
            takes=0,
        )
        return open_bout(round_, hands, self.leader)

    def seal(self, salt: str) -> str:
        """A fingerprint that can be shown at once, and checked when the salt and the cards are known."""
        text = "|".join([salt, *map(spell, self.hands), spell(self.stock), str(self.trump)])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def first_opener(hands: tuple[tuple[Card, ...], ...], trump: Card) -> int:
    claims = ((card.suit is not trump.suit, card.rank, seat) for seat, hand in enumerate(hands) for card in hand)
    return min(claims)[-1]


def check_players(rules: Rules, players: int) -> None:
    if rules.teams and players not in rules.table_sizes:
        sizes = " or ".join(map(str, rules.table_sizes))
        raise ValueError(f"with teams, a deck of {rules.deck} seats {sizes} players, not {players}")
    if not MIN_PLAYERS <= players <= rules.max_players:
        raise ValueError(f"a deck of {rules.deck} seats {MIN_PLAYERS} to {rules.max_players} players, not {players}")
