"""Which of its person's tables a page should show.

A table calls them on each new occasion: a seat, the deal, a turn on the clock, a hand posted afresh. The page goes to
the most pressing call, unless the table that it shows is more pressing. A call is answered once, so that someone who
has gone elsewhere by choice is not dragged back.

A championship calls nobody away from one of its own games, except to say that they are still there. The page leaves a
result for the standings by itself, since only it can tell when the result has been read.
"""

from collections.abc import Collection, Hashable
from enum import IntEnum, auto
from math import inf
from typing import NamedTuple

from bot.model.options import Timing
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.view import TableView


class Need(IntEnum):
    """How much a table needs someone."""

    NONE = auto()
    INVITED = auto()
    SEATED = auto()
    """In a lobby, or in a game where no clock is about to run for them."""
    SLOW_TURN = auto()
    FAST_GAME = auto()
    FAST_TURN = auto()


class _Call(NamedTuple):
    need: Need
    deadline: float = inf
    occasions: frozenset[Hashable] = frozenset()


class FollowedTables:
    """The newest version of the table that a page shows, and of those that it may go to."""

    def __init__(self, user: int, timing: Timing) -> None:
        self.shown_id: str | None = None
        """None at the start menu."""
        self.by_id: dict[str, Snapshot] = {}
        self._user, self._timing = user, timing
        self._answered: dict[str, frozenset[Hashable]] = {}

    @property
    def shown(self) -> Snapshot | None:
        return self.by_id.get(self.shown_id) if self.shown_id else None

    @property
    def last_game(self) -> Snapshot | None:
        """The person's finished game, if the lobby or championship that is shown follows it."""
        games = (self.by_id.get(id_) for id_ in self.shown.follows) if self.shown else ()
        return next((game for game in games if game and not game.stage.open and self._user in game.users_by_seat), None)

    @property
    def others(self) -> list[Snapshot]:
        """Where else they sit, or are invited to."""
        elsewhere = (table for id_, table in sorted(self.by_id.items()) if id_ != self.shown_id)
        return [table for table in elsewhere if self._call(table).need > Need.NONE]

    @property
    def seat_id(self) -> str | None:
        """The shown table's, if it is open and they have a seat there, or else that of its championship."""
        tables = (self.shown, self.by_id.get(self.shown.cup_id or "")) if self.shown else ()
        return next((table.id for table in tables if table and self._seats_them(table)), None)

    def take(self, table: Snapshot) -> bool:
        """Returns whether it is news."""
        known = self.by_id.get(table.id)
        if news := known is None or known.version < table.version:
            self.by_id[table.id] = table
        return news

    def move_to(self, shown: Snapshot | None, others: list[Snapshot], outdated: Collection[Snapshot]) -> None:
        """They have just been read. What was known before is `outdated`, but what came meanwhile may be newer."""
        self.by_id = {id_: table for id_, table in self.by_id.items() if table not in outdated}
        for table in [shown, *others] if shown else others:
            self.take(table)
        self.shown_id = shown.id if shown else None

    def forget_old(self) -> None:
        kept = self.shown, self.last_game
        self.by_id = {id_: table for id_, table in self.by_id.items() if table in kept or self._seats_them(table)}
        self._answered = {id_: occasions for id_, occasions in self._answered.items() if id_ in self.by_id}

    def dismiss_calls(self, up_to: Need) -> None:
        for table in self.by_id.values():
            if (call := self._call(table)).need <= up_to:
                self._answered[table.id] = call.occasions

    def answer(self, shown: TableView) -> None:
        self._answered[shown.id] = _call(shown, self._timing).occasions

    def take_call(self) -> str | None:
        """The table to go to. One where their clock runs is never left."""
        calls = {id_: self._call(table) for id_, table in self.by_id.items() if id_ != self.shown_id}
        calls = {id_: call for id_, call in calls.items() if call.occasions - self._answered.get(id_, frozenset())}
        if (cup := self.shown and self.shown.cup_id) and cup in calls and calls[cup].need is not Need.INVITED:
            del calls[cup]
        if not calls:
            return None
        here = self._call(self.shown) if self.shown else _Call(Need.NONE)
        first = min(calls, key=lambda id_: (-calls[id_].need, calls[id_].deadline))
        if here.deadline < inf or here.need > calls[first].need:
            return None
        self._answered[first] = calls[first].occasions
        return first

    def _seats_them(self, table: Snapshot) -> bool:
        return table.stage.open and self._user in table.users_by_seat

    def _call(self, table: Snapshot) -> _Call:
        return _call(table.view(self._user), self._timing) if self._seats_them(table) else _Call(Need.NONE)


def _call(table: TableView, timing: Timing) -> _Call:
    seat, game = table.my_seat, table.game
    if (
        not (seat and table.stage.open)
        or seat.presence.gone
        or table.is_waiting_list
        or table.plan
        or (game and table.me in game.out)
    ):
        return _Call(Need.NONE)
    invited, slow = seat.presence is Presence.EXPECTED, timing.is_slow(table.options)
    occasions: frozenset[Hashable] = frozenset({(table.stage, invited, table.display.reposts)})
    if game is None or table.solo or seat.presence is Presence.AWAY:
        return _Call(Need.INVITED if invited else Need.SEATED, inf, occasions)
    if table.my_turn is None:
        return _Call(Need.SEATED if slow else Need.FAST_GAME, inf, occasions)
    deadline = table.turn_began + (table.countdown or timing.pace_of(table.options))
    return _Call(Need.SLOW_TURN if slow else Need.FAST_TURN, deadline, occasions | {table.my_turn})
