"""What a position is made of. Every value is an immutable tuple."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from engine.cards import Card, CardSet, Suit
from engine.moves import Move
from engine.rules import Rules
from engine.turns import TurnOrder


class Phase(StrEnum):
    LEAD = "lead"
    DEFEND = "defend"
    THROW_IN = "throw-in"
    TAKING = "taking"
    """The defender has taken, and the throwers may still add cards."""
    OVER = "over"


class Result(NamedTuple):
    durak: int | None
    """The seat that a record names, or None for a draw. To learn whether a seat lost, ask `losers`."""
    out: tuple[int, ...]
    partners: tuple[int, ...] = ()
    """The durak's, who lose too, even if they went out."""

    @property
    def losers(self) -> tuple[int, ...]:
        """The seats that lost: none in a draw."""
        return () if self.durak is None else tuple(sorted((self.durak, *self.partners)))

    def __repr__(self) -> str:
        partners = f", partners={self.partners}" if self.partners else ""
        return f"Result(durak={self.durak}, out={self.out}{partners})"


class Round(NamedTuple):
    """All that stays the same from a bout's lead to its end."""

    rules: Rules
    trump_card: Card
    trump: Suit
    stock: tuple[Card, ...]
    """Top first."""
    discards: CardSet
    exposed: CardSet
    """Cards that everyone saw go into a hand."""
    out: tuple[int, ...]
    order: TurnOrder
    number: int
    """The bout's number, from 1."""
    opener: int
    cap: int
    takes: int
    """Bouts in a row that began with an empty stock and ended in a take."""


class Bout(NamedTuple):
    """The cards on the table, and who is fighting over them."""

    attacker: int
    """The lead attacker: the opener, or whoever transferred last."""
    defender: int
    limit: int
    attack: tuple[Card, ...]
    defence: tuple[Card | None, ...]
    """The answer to each attacking card, or None while it is unbeaten."""
    ranks: CardSet
    """Every card of a rank that is on the table."""
    passed: tuple[int, ...]
    """Throwers who said done and are not to be asked now."""
    emptied: tuple[int, ...]
    """Seats whose last card left their hand in this bout, in that order."""
    place: int
    """The one being defended: the defender's own seat, or that of a partner who is out."""


class BoutEnd(NamedTuple):
    defender: int
    pairs: tuple[tuple[Card, Card | None], ...]
    taken: bool
    shed: tuple[tuple[int, Card], ...]
    out: tuple[int, ...]
    """Seats that went out with this bout."""


Event: TypeAlias = Move | BoutEnd

Log: TypeAlias = "tuple[Event, Log] | None"
"""The newest event and the log before it, so that a move adds to it without copying."""
