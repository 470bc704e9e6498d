"""What finished games add up to."""

from dataclasses import dataclass

from bot.model.seat import ComputerLevel, Player, Presence
from bot.model.venue_id import VenueId
from engine.cards import deck
from engine.state import BoutEnd
from engine.view import View

ONE_LOSS = 60
"""Chances are kept in sixtieths, which every table size divides."""


@dataclass(frozen=True)
class Count:
    """A line of a durak count."""

    player: Player
    durak: int
    games: int
    expected: int = 0
    """The times durak that chance would give at those tables, in units of `ONE_LOSS`."""
    epaulettes: int = 0
    place: int = 0
    """From 1, in an excerpt. The lines of a whole list have none."""
    unnamed: int = 0
    """How many with the same figures an excerpt leaves out."""


@dataclass(frozen=True)
class DurakCount:
    club: str
    venue: VenueId
    title: str
    counts: list[Count]
    zone: str = ""
    """The one that its months follow."""


@dataclass(frozen=True)
class Rivalry:
    rival: Player
    games: int
    """Against each other."""
    mine: int
    theirs: int
    together: int = 0
    """Games as partners."""


@dataclass(frozen=True)
class Form:
    count: Count
    streak: int
    """How many of the latest games they were safe in, or if negative, the durak of."""
    best_streak: int


@dataclass(frozen=True)
class Stats:
    player: Player
    counted: Form | None
    solo: dict[ComputerLevel, Count]
    """By the strongest computer among their opponents, the weakest first."""
    rivals: list[Rivalry]
    best_partner: Count | None = None
    """With their games on one side."""
    titles: int = 0


def is_counted(view: View, seat: int, presence: Presence) -> bool:
    """A kicked seat is not, unless its side has lost: being removed is no way out of a loss that partners share."""
    assert view.result
    return presence is not Presence.KICKED or (view.rules.teams and seat in view.result.losers)


def epaulettes(view: View, seat: int) -> int:
    """For a loser who took the last attack: one for each unbeaten card of the deck's lowest rank."""
    end = view.history[-1] if view.result and seat in view.result.losers else None
    if not (isinstance(end, BoutEnd) and end.taken and end.defender == seat):
        return 0
    lowest = min(deck(view.rules.deck)).rank
    return min(2, sum(attack.rank == lowest and answer is None for attack, answer in end.pairs))
