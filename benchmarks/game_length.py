"""How long a game among people takes when all throwers answer at once, against asking them one at a time.

Each deal is first played by the normal computer in every seat. People then repeat that record under both ways of
asking, in simulated time, so the deals and the choices are the same.
"""

import argparse
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

from bot.tables import play, throwing
from bot.tables.options import Timing
from bot.tables.table import Table
from engine.deal import Deal
from engine.moves import Action, Move
from engine.players.habits import normal
from engine.rules import Rules
from engine.view import View
from tests.support.simulation import TIMING, Simulation, seats

DECISION = (3.0, 4.0)
HOLD = 0.6
"""After their own tap, a person's screen stands still for this long."""

Script = list[tuple[int, Move]]
"""Each move with the number of its bout."""


def script_for(deal: Deal) -> Script:
    game, script = deal.start(), []
    while game.result is None:
        script.append((game.round.number, move := normal(View.of(game, game.to_act))))
        game = game.apply(move)
    return script


def one_at_a_time(script: Script, random: Random) -> float:
    """As 0.1.0 asks: each move of the record is one decision, and no screen is held."""
    return sum(random.uniform(*DECISION) for _ in script)


class AllAtOnce(Simulation):
    """`ahead` is the chance that a thrower follows a bout, and so answers while the defender is still thinking."""

    def __init__(self, deal: Deal, script: Script, ahead: float, seed: int, timing: Timing = TIMING) -> None:
        super().__init__(deal, seats("p" * len(deal.hands)), seed=seed, timing=timing)
        self._script, self._random = script, Random(seed)
        bouts = range(1, script[-1][0] + 1)
        self._follows = {(n, seat) for n in bouts for seat in range(len(deal.hands)) if self._random.random() < ahead}
        self._tapped_at = [-HOLD] * len(deal.hands)
        self._deciding: dict[int, tuple[int, bool, Move] | None] = {}
        self._ready_at: dict[int, float] = {}
        self._ended_at = 0.0

    def seconds(self) -> float:
        began = self.now
        self.run()
        assert self.moves == [str(move) for _, move in self._script], "the people made other choices"
        return self._ended_at - began

    def changed(self) -> None:
        self._ended_at = self.now
        for seat in range(len(self.table.seats)):
            move = self._wants(seat) if self.table.stage.open else None
            # Done is decided afresh at each asking. A card that someone is reaching for stays their choice.
            question = move and (self.table.game.round.number, self.table.asking and not move.cards, move)
            if question != self._deciding.get(seat):
                seconds = max(0.0, self._tapped_at[seat] + HOLD - self.now) + self._random.uniform(*DECISION)
                self._deciding[seat], self._ready_at[seat] = question, self.now + seconds
                self.later(seconds, partial(self._tap, seat, self.now + seconds))

    def _wants(self, seat: int) -> Move | None:
        table, bout = self.table, self.table.game.round.number
        assert table.match
        to_come = [move for number, move in self._script[table.match.moves :] if number == bout]
        if not play.answers_instead(table, seat):
            return to_come[0] if not table.asking and seat == table.game.to_act else None
        if table.seats[seat].answer.given or not (table.asking or (bout, seat) in self._follows):
            return None
        own = [move for move in to_come if move.seat == seat]
        if own and own[0].cards and set(own[0].cards) <= set(throwing.matches(table.game, seat)):
            return own[0]
        return Move(seat, Action.DONE) if table.asking or not any(move.cards for move in own) else None

    def _tap(self, seat: int, at: float) -> None:
        if (question := self._deciding[seat]) and self._ready_at[seat] == at:
            self._tapped_at[seat], self._deciding[seat] = self.now, None
            self.change(partial(self._play, question[-1]))

    def _play(self, move: Move, table: Table) -> None:
        play.act(table, move, self.timing, self.now)


def measure(players: int, games: int, chances: list[float], wait: float) -> list[float]:
    """Mean seconds a game: one at a time, and then all at once for each chance of answering ahead."""
    timing, rows = replace(TIMING, throw_in_wait=wait), []
    for seed in range(games):
        deal = Deal.shuffled(Rules(), players, Random(seed))
        script = script_for(deal)
        at_once = (AllAtOnce(deal, script, ahead, seed, timing).seconds() for ahead in chances)
        rows.append([one_at_a_time(script, Random(seed)), *at_once])
    return [mean(column) for column in zip(*rows, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ahead", type=float, nargs="+", default=[0, 0.25, 0.5, 1], help="chances of answering ahead")
    parser.add_argument("--wait", type=float, default=TIMING.throw_in_wait, help="as DURAK_THROW_IN_SECONDS")
    chosen = parser.parse_args()
    for players in (2, 4, 6):
        before, *now = measure(players, chosen.games, chosen.ahead, chosen.wait)
        each = (f"{p:.0%} ahead {s:.0f} s ({s / before - 1:+.1%})" for p, s in zip(chosen.ahead, now, strict=True))
        print(f"{players} seats: one at a time {before:.0f} s; all at once, {', '.join(each)}")


if __name__ == "__main__":
    main()
