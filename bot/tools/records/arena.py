"""Computer games on every core. A game depends only on the series and its own number."""

import json
import math
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.players import Level, choose
from engine.record import Record
from engine.rules import Rules
from engine.view import View

_Z_95 = 1.96


class Turn(NamedTuple):
    before: Game
    move: Move
    after: Game


def self_play(game: Game, level_at: Callable[[int], Level], random: Random, effort: float = 1.0) -> Iterator[Turn]:
    """Computers play the game to its end. `level_at` is asked for the seat to act before each move."""
    while game.result is None:
        move = choose(level_at(game.to_act), View.of(game, game.to_act), random, effort)
        turn = Turn(game, move, game.apply(move))
        yield turn
        game = turn.after


class PlayedGame(NamedTuple):
    losers: tuple[int, ...]
    """Places in the series' list of players, not seats. There are none in a draw."""
    record: str


@dataclass(frozen=True)
class Series:
    players: tuple[Level, ...]
    rules: Rules
    seed: int

    @property
    def rotations(self) -> int:
        """How often a deal is played. Where partners are of one level, moving on by two seats would repeat a game."""
        alike = self.rules.teams and self.players[2:] == self.players[:-2]
        return 2 if alike else len(self.players)

    def play(self, number: int) -> PlayedGame:
        """Consecutive games share a deal, and the players move one seat along between them."""
        seats = len(self.players)
        deal_number, rotation = divmod(number, self.rotations)
        deal = Deal.shuffled(self.rules, seats, Random(f"{self.seed} deal {deal_number}"))
        levels = self.players[rotation:] + self.players[:rotation]
        random = Random(f"{self.seed} game {number}")
        *_, (_, _, game) = self_play(deal.start(), levels.__getitem__, random)
        assert game.result
        record = json.dumps(Record.of(deal, game).write() | {"players": levels})
        return PlayedGame(tuple((seat + rotation) % seats for seat in game.result.losers), record)


@contextmanager
def playing(series: Series, games: int) -> Iterator[Iterator[PlayedGame]]:
    """The outcomes in order. Leaving the block stops the workers, even in mid-game."""
    # Workers inherit deafness to Ctrl-C, which would otherwise draw a traceback from each of them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(min(_cores(), games))
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        # A game without search takes little longer than handing it to a worker.
        yield pool.imap(series.play, range(games), chunksize=1 if Level.STRONG in series.players else 16)


def interval(count: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    centre = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (games - count) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
