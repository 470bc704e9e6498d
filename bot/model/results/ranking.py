"""Who comes first in a count. People with equal figures share a line and a place, so no name decides a rank."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from bot.model.results.periods import Month
from bot.model.results.stats import ONE_LOSS, Count
from bot.model.seat import Player

_TITLE_SHARED_BY = 3
"""At most. If more are level, nobody stood out."""


class Line(NamedTuple):
    place: int
    """One more than the number of people who did worse."""
    counts: list[Count]

    @property
    def unnamed(self) -> int:
        return self.counts[0].unnamed

    @property
    def size(self) -> int:
        return len(self.counts) + self.unnamed


@dataclass(frozen=True, repr=False)
class MonthTitles:
    month: Month
    duraks: tuple[Player, ...]
    best: tuple[Player, ...]

    @property
    def players(self) -> tuple[Player, ...]:
        return self.duraks + self.best

    def without(self, user: int | None) -> "MonthTitles":
        duraks, best = (tuple(each for each in held if each.user != user) for held in (self.duraks, self.best))
        return MonthTitles(self.month, duraks, best)


def ranked(counts: Iterable[Count]) -> list[Count]:
    """The worst first."""
    level: defaultdict[tuple[int, int], list[Count]] = defaultdict(list)
    for count in sorted(counts, key=lambda count: (count.games, count.player.name, count.player.user or 0)):
        level[count.durak, count.games].append(count)
    return [count for equals in sorted(level.values(), key=_badness, reverse=True) for count in equals]


def lines(order: Sequence[Count]) -> list[Line]:
    """Of a ranked list, or of an excerpt."""
    found: list[Line] = []
    above, last_badness = 0, None
    for _, run in groupby(order, lambda count: (count.durak, count.games)):
        equals = list(run)
        badness = _badness(equals)
        found.append(Line(equals[0].place or (found[-1].place if badness == last_badness else above + 1), equals))
        above, last_badness = above + len(equals), badness
    return found


def excerpt(whole: Sequence[Line], shown: Collection[int], players: Collection[Player], room: int) -> list[Count]:
    """The lines with these indices, and those of these players.

    The players are always named. The longest lines are cut until there is `room` for the other names.
    """
    wanted = {player.identity for player in players}
    theirs = [[count for count in line.counts if count.player.identity in wanted] for line in whole]
    sizes = [
        (len(own), line.size * (index in shown)) for index, (line, own) in enumerate(zip(whole, theirs, strict=True))
    ]
    sizes = [size for size in sizes if any(size)]
    longest = next((n for n in range(room, 1, -1) if sum(max(own, min(n, size)) for own, size in sizes) <= room), 1)
    counts = []
    for index, (line, own) in enumerate(zip(whole, theirs, strict=True)):
        others = [count for count in line.counts if count not in own] if index in shown else []
        named = [*own, *others[: max(0, longest - len(own))]]
        named = line.counts if len(named) == line.size else named
        counts += [replace(count, place=line.place, unnamed=line.size - len(named)) for count in named]
    is_whole = len(counts) == sum(line.size for line in whole)
    return [replace(count, place=0) for count in counts] if is_whole else counts


def crowned(order: Sequence[Count]) -> list[Player]:
    """The durak of a ranked list; several if they are level, and none if it may all be luck."""
    first = [line for line in lines(order) if line.place == 1 and _badness(line.counts)[0]]
    return [count.player for line in first for count in line.counts]


def month_titles(month: Month, order: Sequence[Count]) -> MonthTitles:
    """The best is furthest below chance, over two games at least."""
    below = [line for line in lines(order) if line.counts[0].games > 1 and _badness(line.counts)[1] < 0]
    best = [count.player for line in below if line.place == below[-1].place for count in line.counts]
    duraks = crowned(order)
    return MonthTitles(month, *(tuple(held) if len(held) <= _TITLE_SHARED_BY else () for held in (duraks, best)))


def _badness(equals: Sequence[Count]) -> tuple[bool, float]:
    """Losses beyond chance. Those who have any, and lost more than once, come before all others.

    It is the mean of everyone with these figures, who may have sat at tables of different sizes.
    """
    excess = sum(count.durak * ONE_LOSS - count.expected for count in equals) / len(equals)
    return equals[0].durak > 1 and excess > 0, excess
