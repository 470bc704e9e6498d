"""What finished games add up to."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from bot.tables.seat import Player
from bot.tables.venue import Venue


@dataclass(frozen=True)
class Count:
    """A line of a durak count."""

    player: Player
    durak: int
    games: int


@dataclass(frozen=True)
class DurakCount:
    venue: Venue
    title: str
    all_time: list[Count]
    series: list[Count]


@dataclass(frozen=True)
class Rivalry:
    rival: Player
    games: int
    mine: int
    theirs: int


@dataclass(frozen=True)
class Stats:
    player: Player
    counted: list[bool]
    """For each game with other people, oldest first, whether this person was the durak."""
    solo: list[bool]
    rivals: list[Rivalry]

    @property
    def streak(self) -> int:
        """How many of the latest games ended as the last one did."""
        return sum(1 for _ in takewhile(lambda durak: durak == self.counted[-1], reversed(self.counted)))

    @property
    def best_streak(self) -> int:
        return max((len(list(run)) for durak, run in groupby(self.counted) if not durak), default=0)
