"""One table of the pure model, with its clocks running in simulated time. No I/O, so a game takes milliseconds."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Literal

from bot.config.settings import Settings
from bot.model import deadlines
from bot.model.display import Display
from bot.model.options import Options, Timing
from bot.model.play import absence, clocks, throwing, turns
from bot.model.play.clocks import ClockState
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level
from engine.players.habits import normal
from engine.view import View

GROUP = -100
TIMING = Timing(
    *(Settings.model_fields[name].default for name in ("turn_seconds", "computer_pause", "throw_in_seconds"))
)


def seats(kinds: str) -> list[Seat]:
    """A letter a seat: p for a person, s for one whose stand-in plays, c for a computer. A user's id is seat + 1."""
    return [
        Seat(Player(level=Level.NORMAL, number=index + 1))
        if kind == "c"
        else Seat(Player(index + 1, f"P{index}"), Presence.LEFT if kind == "s" else Presence.HERE)
        for index, kind in enumerate(kinds)
    ]


class Simulation:
    """Does what `execute` and `Timers` do. Override `changed` to have people react."""

    def __init__(
        self,
        deal: Deal,
        seated: Sequence[Seat],
        *,
        pace: float | None = None,
        passing: Literal["secret", "open"] | None = None,
        timing: Timing = TIMING,
    ) -> None:
        self.now, self.timing = 1.0, timing
        self.table: GameTable | ClosedTable = GameTable(
            id="0" * 12,
            venue=GroupVenue(GROUP),
            options=Options(deal.rules, pace=pace, passing=passing),
            seats=tuple(replace(seat, display=Display("en")) for seat in seated),
            board=Display("en"),
            since=self.now,
            game=RecordedGame.begin(deal),
            series="0" * 12,
            dealt_at=0.0,
        )
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        self.later(0, self.changed)

    @property
    def moves(self) -> list[str]:
        assert self.table.game
        return list(self.table.game.moves)

    @property
    def collecting_throw_ins(self) -> bool:
        return isinstance(self.table, GameTable) and self.table.collecting_throw_ins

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
            due = deadlines.due(self.table, self.timing) or float("inf")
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
        self.change(lambda table: turns.act(table, move, self.timing, self.now))

    def change(self, steps: Callable[[GameTable], GameTable | ClosedTable]) -> None:
        before = self.table
        assert isinstance(before, GameTable)
        table = steps(before)
        if isinstance(table, GameTable) and table.position.result:
            table = close(table, Stage.FINISHED)
        elif isinstance(table, GameTable) and table.turn != before.turn:
            table = clocks.remind_at_once(table, self.timing, self.now)
        self.table = table
        if table != before:
            self.table = replace(table, version=table.version + 1)
            self.changed()

    def _tick(self, table: GameTable) -> GameTable | ClosedTable:
        if clocks.is_idle(table):
            return absence.stop_waiting(table, self.now)
        delivered: dict[int | None, float] = dict.fromkeys(table.users, table.since)
        table, thinkers, _ = clocks.tick(table, self.timing, ClockState(self.now, self.now, 0.0, delivered))
        for seat in thinkers:
            move, seconds = self.computer(throwing.view_of(table, seat))
            self.later(seconds, partial(self._thought, table.turn, move))
        return table

    def _thought(self, turn: int, move: Move) -> None:
        table = self.table
        if isinstance(table, GameTable) and table.turn == turn and not table.seats[move.seat].answer.given:
            self.act(move)
