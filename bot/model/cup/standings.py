"""Who leads a championship, who plays its final, and who ends as its champion and its durak."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.model.cup.championship import FINALISTS, Championship, CupRound


class Line(NamedTuple):
    """One entrant, or in a match one side."""

    entrants: tuple[int, ...]
    by_round: tuple[int, ...]
    """0 for a round that they missed. One that is under way is left out."""

    @property
    def points(self) -> int:
        return sum(self.by_round)

    @property
    def merit(self) -> tuple[int, ...]:
        """Of equal points, the better in the latest round in which they differ comes first."""
        return self.points, *reversed(self.by_round)


def standings(cup: Championship) -> list[Line]:
    """The best first. The final gives no points."""
    numbers = range(len(cup.entrants))
    sides = [numbers[::2], numbers[1::2]] if cup.is_match else [numbers[number : number + 1] for number in numbers]
    rounds = [_points_in(round_) for round_ in cup.played if all(game.points is not None for game in round_)]
    lines = (
        Line(tuple(side), tuple(max(points.get(entrant, 0) for entrant in side) for points in rounds)) for side in sides
    )
    return sorted(lines, key=lambda line: line.merit, reverse=True)


def rank(line: Line, lines: Collection[Line]) -> int:
    """Equal points share one."""
    return 1 + sum(other.points > line.points for other in lines)


def finalists(cup: Championship, entered: Collection[int]) -> tuple[int, ...]:
    """Of those who were level in every round, the first round's draw has put one ahead."""
    return tuple([line.entrants[0] for line in standings(cup) if line.entrants[0] in entered][:FINALISTS])


def tie_break(cup: Championship, entered: Collection[int]) -> Literal["rounds", "lot"] | None:
    """What gave the last finalist their place, if someone with as many points has none."""
    lines = standings(cup)
    last = max(index for index, line in enumerate(lines) if line.entrants[0] in cup.finalists)
    rival = next((line for line in lines[last + 1 :] if line.entrants[0] in entered), None)
    if rival is None or rival.points < lines[last].points:
        return None
    return "lot" if rival.merit == lines[last].merit else "rounds"


def champions(cup: Championship) -> tuple[int, ...]:
    """The best of those who stayed, by the final and then by points. None if it is not over, or all are level."""
    stayed, final = set(cup.stayed or ()), _points_in((cup.final,)) if cup.final else {}
    lines = standings(cup)

    def merit(line: Line) -> tuple[bool, int, bool, tuple[int, ...]]:
        first = line.entrants[0]
        return not stayed.isdisjoint(line.entrants), final.get(first, -1), first in cup.finalists, line.merit

    best = max(map(merit, lines), default=None)
    first = [line for line in lines if merit(line) == best]
    return tuple(each for line in first for each in line.entrants if each in stayed) if first != lines else ()


def duraks(cup: Championship) -> tuple[int, ...]:
    """The last of those who played the first round, whether or not they stayed. None without a champion."""
    if not (winners := set(champions(cup))):
        return ()
    starters = _points_in(cup.played[0])
    lines = [line for line in standings(cup) if line.entrants[0] in starters and winners.isdisjoint(line.entrants)]
    return tuple(each for line in lines if line.merit == lines[-1].merit for each in line.entrants)


def _points_in(round_: CupRound) -> dict[int, int]:
    return {
        seat: points for game in round_ if game.points for seat, points in zip(game.seats, game.points, strict=True)
    }
