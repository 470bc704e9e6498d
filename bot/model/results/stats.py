"""What finished games add up to, and who comes first in a count."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from bot.model.seat import ComputerLevel, Player, Presence
from bot.model.venue_id import VenueId
from engine.cards import deck
from engine.state import BoutEnd
from engine.view import View

Period: TypeAlias = Literal["tonight", "week", "month", "all"]
PERIODS: tuple[Period, ...] = get_args(Period)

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

    @property
    def badness(self) -> tuple[bool, int]:
        """Losses beyond chance. Those who have any, and lost more than once, come before all others."""
        excess = self.durak * ONE_LOSS - self.expected
        return self.durak > 1 and excess > 0, excess


@dataclass(frozen=True)
class DurakCount:
    club: str
    venue: VenueId
    title: str
    counts: list[Count]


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


def ranked(counts: Iterable[Count]) -> list[Count]:
    """The worst first."""
    by_name = sorted(counts, key=lambda count: (count.games, count.player.name, count.player.user or 0))
    return sorted(by_name, key=lambda count: count.badness, reverse=True)


def crowned(order: Sequence[Count]) -> list[Player]:
    """The durak of a ranked list; several if they are level, and none if it may all be luck."""
    worst = order[0].badness if order else None
    return [count.player for count in order if count.badness == worst] if worst and worst[0] else []


def excerpt(order: Sequence[Count], places: Collection[int], players: Collection[Player]) -> list[Count]:
    """Of a ranked list, the lines at these places and those of these players."""
    wanted = {player.identity for player in players}
    lines = [
        (place, count) for place, count in enumerate(order, 1) if place in places or count.player.identity in wanted
    ]
    return list(order) if len(lines) == len(order) else [replace(count, place=place) for place, count in lines]


def epaulettes(view: View, seat: int) -> int:
    """For a loser who took the last attack: one for each unbeaten card of the deck's lowest rank."""
    end = view.history[-1] if view.result and seat in view.result.losers else None
    if not (isinstance(end, BoutEnd) and end.taken and end.defender == seat):
        return 0
    lowest = min(deck(view.rules.deck)).rank
    return min(2, sum(attack.rank == lowest and answer is None for attack, answer in end.pairs))
