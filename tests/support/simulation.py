"""One table of the pure model, with its clocks running in simulated time. No I/O, so a game takes milliseconds."""

import contextlib
import heapq
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from random import Random
from unittest.mock import patch

from bot.tables import clocks, lifecycle, play, showing, throwing
from bot.tables.clocks import Reading
from bot.model.display import BOARD, Display
from bot.tables.match import Match
from bot.model.options import Options, Timing
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue_id import GroupVenue
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level
from engine.players.habits import normal
from engine.view import View

GROUP = -100
TIMING = Timing(default_pace=60, computer_pause=1, throw_in_wait=4)


def seats(kinds: str) -> list[Seat]:
    """A letter a seat: p for a person, s for one whose stand-in plays, c for a computer. A user's id is seat + 1."""
    return [
        Seat(Player(level=Level.NORMAL, number=index + 1))
        if kind == "c"
        else Seat(Player(index + 1, f"P{index}"), Presence.LEFT if kind == "s" else Presence.HERE)
        for index, kind in enumerate(kinds)
    ]


class Simulation:
    """Does what `Work.save_changes` and `Timers` do. Override `changed` to have people react."""

    def __init__(
        self, deal: Deal, seated: Sequence[Seat], *, seed: int = 0, pace: float | None = None, timing: Timing = TIMING
    ) -> None:
        self.now, self.timing, self._waits = 1.0, timing, Random(seed)
        self.table = table = Table("0" * 12, GroupVenue(GROUP), Options(deal.rules, pace=pace), "", self.now)
        table.stage, table.seats, table.match = Stage.PLAYING, list(seated), Match.begin(deal)
        table.displays = dict.fromkeys([BOARD, *table.users], Display("en"))
        play.begin_turn(table, self.now)
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        self.later(0, self.changed)

    @property
    def moves(self) -> list[str]:
        assert self.table.match
        return list(self.table.match.record["moves"])

    def changed(self) -> None:
        """Called whenever a screen may have something new to show."""

    def computer(self, view: View) -> tuple[Move, float]:
        """Its move, and how long it thinks."""
        return normal(view), 0.0

    def later(self, seconds: float, event: Callable[[], object]) -> None:
        heapq.heappush(self._events, (self.now + seconds, next(self._order), event))

    def run(self, seconds: float = float("inf")) -> None:
        """For so long, or until nothing is left to happen."""
        end = self.now + seconds
        while True:
            due = clocks.due(self.table, self.timing) or float("inf")
            at = min(due, self._events[0][0]) if self._events else due
            if at >= end:
                self.now = self.now if end == float("inf") else end
                return
            self.now = max(self.now, at)
            if at == due:
                self.change(self._tick)
            else:
                heapq.heappop(self._events)[2]()

    def act(self, move: Move) -> None:
        self.change(lambda table: play.act(table, move, self.timing, self.now))

    def change(self, steps: Callable[[Table], object]) -> None:
        """Whole or not at all."""
        before, table = self.table, self.table.copy()
        with self._own_waits():
            steps(table)
        if table.stage is Stage.PLAYING and table.game.result:
            lifecycle.finish(table, ())
        elif table.turn != before.turn:
            clocks.remind_at_once(table, self.timing, self.now)
        showing.follow_change(before, table)
        self.table = table
        if table != before:
            table.version += 1
            self.changed()

    def _own_waits(self) -> contextlib.AbstractContextManager[object]:
        return patch.object(throwing, "draw_wait", lambda longest: self._waits.uniform(longest / 2, longest))

    def _tick(self, table: Table) -> None:
        delivered: dict[int | None, float] = dict.fromkeys(table.users, table.since)
        for seat in clocks.tick(table, self.timing, Reading(self.now, self.now, 0.0, delivered)).thoughts:
            move, seconds = self.computer(throwing.view_of(table, seat))
            self.later(seconds, partial(self._thought, table.turn, move))

    def _thought(self, turn: int, move: Move) -> None:
        if self.table.stage.open and self.table.turn == turn and not self.table.seats[move.seat].answer.given:
            self.act(move)
