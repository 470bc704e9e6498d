"""Computer players. Each receives a `View` and nothing else."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from engine.moves import Move
from engine.players.habits import easy, normal
from engine.players.simple import lowest, random_move
from engine.players.strong import strong
from engine.view import View


class Level(StrEnum):
    RANDOM = "random"
    LOWEST = "lowest"
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"


def choose(
    level: Level, view: View, random: Random, effort: float = 1.0, stop: Callable[[], bool] | None = None
) -> Move:
    """The move `level` makes for the seat to act.

    In an ending `strong` does a fixed amount of work, scaled by `effort`, and ends sooner once `stop` returns true.
    """
    match level:
        case Level.RANDOM:
            return random_move(view, random)
        case Level.LOWEST:
            return lowest(view)
        case Level.EASY:
            return easy(view, random)
        case Level.NORMAL:
            return normal(view)
        case Level.STRONG:
            return strong(view, effort, stop).move
