"""One person's record."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from bot.tables.table import Seat


@dataclass(frozen=True)
class Rivalry:
    rival: Seat
    games: int
    mine: int
    theirs: int


@dataclass(frozen=True)
class Stats:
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
