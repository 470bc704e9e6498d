"""How long a game among people takes, and what the countdown costs them. The table model, in simulated time.

People choose as the normal computer does. They never answer ahead, and never press Wait.
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from bot.model.play import throwing
from bot.model.play.game_table import GameTable
from engine.deal import Deal
from engine.moves import Action, Move
from engine.players.habits import normal
from engine.rules import Rules
from tests.support.simulation import TIMING, Simulation, seats

_NOTHING_TO_ADD = 1.5
_SCREEN_STANDS_STILL = 0.6
"""After a person's own tap."""


def steady(random: Random) -> float:
    return random.uniform(3, 4)


def uneven(random: Random) -> float:
    """Half of the decisions take over 3.5 s, and one in twenty over 8 s."""
    return random.lognormvariate(math.log(3.5), 0.5)


class People(Simulation):
    def __init__(
        self, count: int, seed: int, decision: Callable[[Random], float], *, press_done: bool = True, **table: Any
    ) -> None:
        """Without `press_done`, whoever has nothing to add lets a countdown run out."""
        super().__init__(Deal.shuffled(Rules(), count, Random(seed)), seats("p" * count), **table)
        self._decide, self._press_done = partial(decision, Random(seed)), press_done
        self._turn, self._tapped_at, self._passed_over = 0, [-math.inf] * count, [0] * count
        self._reaching: dict[int, Move] = {}
        """By seat, the cards that someone on a countdown means to throw in."""
        self.seconds, self.thrown, self.lost = 0.0, 0, 0
        self._began = self.now
        self.run()

    def changed(self) -> None:
        table, self.seconds = self.table, self.now - self._began
        if isinstance(table, GameTable) and table.turn == self._turn:
            return
        for seat, move in self._reaching.items():
            self.thrown += self.moves[-1] == str(move)
            self.lost += len(table.seats[seat].passed_over_in) > self._passed_over[seat]
        if isinstance(table, GameTable):
            self._turn, self._reaching = table.turn, {}
            self._passed_over = [len(seat.passed_over_in) for seat in table.seats]
            for seat in throwing.waiting_for(table):
                self._think(table, seat)

    def _think(self, table: GameTable, seat: int) -> None:
        looks_in = max(0.0, self._tapped_at[seat] + _SCREEN_STANDS_STILL - self.now)
        if not table.collecting_throw_ins or throwing.matches(table.position, seat):
            move = normal(throwing.view_of(table, seat))
            if move.cards and throwing.on_countdown(table, seat):
                self._reaching[seat] = move
            self.later(looks_in + self._decide(), partial(self._tap, table.turn, move))
        elif self._press_done or not throwing.on_countdown(table, seat):
            self.later(looks_in + _NOTHING_TO_ADD, partial(self._tap, table.turn, Move(seat, Action.DONE)))

    def _tap(self, turn: int, move: Move) -> None:
        if isinstance(self.table, GameTable) and self.table.turn == turn:
            self._tapped_at[move.seat] = self.now
            self.act(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each figure (%(default)s)")
    seeds = range(parser.parse_args().games)

    def length(count: int, decision: Callable[[Random], float], **options: Any) -> str:
        return f"{fmean(People(count, seed, decision, **options).seconds for seed in seeds):.0f} s"

    for count in (2, 4, 6):
        secret, open_ = (length(count, steady, passing=passing) for passing in ("secret", "open"))
        print(f"{count} seats: secret {secret}, open {open_}")
    for seconds in (4, 6, 8, 10):
        timing = replace(TIMING, throw_in_seconds=seconds)
        games = [People(4, seed, uneven, timing=timing) for seed in seeds]
        lost, thrown = sum(game.lost for game in games), sum(game.thrown for game in games)
        print(
            f"4 seats, countdown of {seconds} s: {lost / (lost + thrown):.1%} of {lost + thrown} throw-ins lost,",
            f"{lost / len(games):.2f} a game; a game takes {fmean(game.seconds for game in games):.0f} s,",
            f"or {length(4, uneven, timing=timing, press_done=False)} if those with nothing to add let it run out",
        )


if __name__ == "__main__":
    main()
