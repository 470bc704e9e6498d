"""The unit of work. A use case changes the tables it has loaded, and they are saved when it returns.

If it raises, as it does to refuse, nothing that it did remains.
"""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.storage.transaction import Prefetch, Transaction
from bot.storage.writer import Writer
from bot.tables import clocks, showing
from bot.tables.options import Timing
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import Venue

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Config:
    """The operator's choices."""

    timing: Timing
    language: str
    allowed_groups: frozenset[int] | None
    owners: frozenset[int] = frozenset()
    backup_days: int = 0
    """For how long the bot keeps backups of its own."""


@dataclass
class Work:
    """Acts inside one transaction, at one instant."""

    tx: Transaction
    config: Config
    now: float
    """On the game clock."""
    date: float
    """In epoch seconds."""
    _loaded: dict[str, tuple[Table | None, Table]] = field(default_factory=dict)
    """Each table as it was, and the copy being changed."""

    async def table(self, id_: str) -> Table | None:
        if id_ in self._loaded:
            return self._loaded[id_][1]
        stored = await self.tx.table(id_)
        return stored and self.load(stored)

    async def tables_at(self, venue: Venue) -> list[Table]:
        """The open ones, as this use case has left them so far."""
        for stored in await self.tx.tables_at(venue):
            self.load(stored)
        return [table for _, table in self._loaded.values() if table.venue == venue and table.stage.open]

    async def tables_in(self, group: int) -> list[Table]:
        return list(map(self.load, await self.tx.tables_in(group)))

    async def tables_of(self, user: int) -> list[Table]:
        return list(map(self.load, await self.tx.tables_of(user)))

    def load(self, stored: Table) -> Table:
        return self._loaded.setdefault(stored.id, (stored, stored.copy()))[1]

    def add(self, table: Table) -> Table:
        self._loaded[table.id] = (None, table)
        return table

    def save_changes(self) -> None:
        for before, table in self._loaded.values():
            assert table.stage is not Stage.PLAYING or not table.game.result, "a game is over, but was not finished"
            if table.stage is Stage.PLAYING and (before is None or before.turn != table.turn):
                clocks.remind_at_once(table, self.config.timing, self.now)
            showing.follow_change(before, table)
            visible = table != before
            table.version += visible
            if visible or (before and table.was_changed_since(before)):
                self.tx.save_table(table, clocks.due(table, self.config.timing))


def use_case(
    steps: Callable[Concatenate[Work, P], Awaitable[T]],
) -> Callable[Concatenate[Work, P], Coroutine[Any, Any, T]]:
    """Make a function happen whole or not at all. Use cases share plain functions, and do not call each other."""

    @wraps(steps)
    async def run(work: Work, /, *args: P.args, **kwargs: P.kwargs) -> T:
        own = Work(work.tx, work.config, work.now, work.date)
        async with work.tx.atomic():
            outcome = await steps(own, *args, **kwargs)
            own.save_changes()
        return outcome

    return run


@dataclass(frozen=True)
class Service:
    """What a front end holds to reach the use cases."""

    writer: Writer
    config: Config
    clock: Clock

    def work(self, tx: Transaction) -> Work:
        return Work(tx, self.config, self.clock.game.now(), self.clock.date())

    async def run(self, action: Callable[[Work], Awaitable[T]], *prefetch: Prefetch) -> T:
        """Returns once what `action` did is committed. Raises `Unavailable`, or whatever it raised."""
        return await self.writer.write(lambda tx: action(self.work(tx)), *prefetch)

    async def read(self, query: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """For queries of the archive, which may be slow and so stay off the writer."""
        async with self.writer.database.reading(history=True) as sql:
            return await query(sql)

    def seems_seated(self, user: int, table_id: str) -> bool:
        """From memory alone: good enough to decide who goes first, and for nothing else."""
        table = self.writer.cache.last_seen(table_id)
        return table is not None and table.is_seated(user)
