"""How often a slow game has to call someone to the table. The table model, in simulated time.

People come some time after a notification, and play on at once while the move stays theirs. They choose as the normal
computer does. Every pace plays the same deals, and at 5 min no move is made for anyone.
"""

import argparse
from functools import partial
from random import Random
from statistics import fmean

from bot.model.options import PACES
from bot.model.play import absence, throwing, turns
from bot.model.play.game_table import GameTable
from engine.deal import Deal
from engine.players.habits import normal
from engine.rules import Rules
from tests.support.simulation import Simulation, seats

_NEXT_TAP = 3.0


class Correspondents(Simulation):
    def __init__(self, count: int, seed: int, pace: float, rules: Rules | None = None) -> None:
        super().__init__(Deal.shuffled(rules or Rules(), count, Random(seed)), seats("p" * count), pace=pace)
        self._random, self._pace, self._turn = Random(seed), pace, 0
        self._last_to_tap: int | None = None
        self._coming: set[int] = set()
        self.hand_overs = self.with_one_answer = 0
        self.run()

    def changed(self) -> None:
        table = self.table
        if not isinstance(table, GameTable) or table.turn == self._turn:
            return
        self._turn = table.turn
        for seat in set(throwing.waiting_for(table)) - self._coming:
            self._coming.add(seat)
            if seat == self._last_to_tap:
                self.later(_NEXT_TAP, partial(self._tap, seat))
                continue
            self.hand_overs += 1
            self.with_one_answer += len(throwing.view_of(table, seat).moves) == 1
            self.later(self._random.uniform(0.1, 0.8) * self._pace, partial(self._tap, seat))

    def _tap(self, seat: int) -> None:
        self._coming.remove(seat)
        if isinstance(self.table, GameTable) and seat in throwing.waiting_for(self.table):
            self._last_to_tap, move = seat, normal(throwing.view_of(self.table, seat))
            timing, now = self.timing, self.now
            self.change(lambda table: turns.act(absence.note_sign_of_life(table, seat, timing, now), move, timing, now))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each figure (%(default)s)")
    seeds = range(parser.parse_args().games)

    def figure(counts: list[int]) -> str:
        return f"{fmean(counts):.1f} ({min(counts)} to {max(counts)})"

    for count in (2, 3, 4):
        for pace in ("5min", "1h", "24h"):
            games = [Correspondents(count, seed, PACES[pace]) for seed in seeds]
            print(
                f"{count} seats, {pace}: {figure([game.hand_overs for game in games])} hand-overs a game,",
                f"{figure([game.with_one_answer for game in games])} with one possible answer",
            )


if __name__ == "__main__":
    main()
