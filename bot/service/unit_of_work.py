"""What a use case works with: one transaction, at one instant."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.model.lobby.lobby import Lobby
from bot.model.options import Timing
from bot.model.play.game_table import GameTable
from bot.model.table import Table
from bot.model.venue import Venue
from bot.model.venue_id import VenueId
from bot.service.background.thinking import Thinker
from bot.service.pacing import Pacer
from bot.storage.database.transaction import Prefetch, Transaction
from bot.storage.database.writer import Writer

T = TypeVar("T")
AnyTable = TypeVar("AnyTable", bound=Table)


@dataclass(frozen=True)
class Config:
    """The operator's choices."""

    username: str
    """The bot's."""
    timing: Timing
    language: str
    allowed_groups: frozenset[int] | None
    owners: frozenset[int] = frozenset()
    backup_days: int = 0
    """For how long the bot keeps backups of its own."""


@dataclass(frozen=True)
class UnitOfWork:
    tx: Transaction
    config: Config
    thinker: Thinker
    pacer: Pacer
    now: float
    """On the game clock."""
    date: float
    """In epoch seconds."""
    before: dict[str, Table | None] = field(default_factory=dict)
    """Each table that the present command has saved, as it was before that."""

    def save(self, table: AnyTable) -> AnyTable:
        """Later look-ups find it. `execute` sees to all that follows from the change."""
        self.before.setdefault(table.id, self.tx.loaded_table(table.id))
        self.tx.save_table(table, None)
        return table

    async def venue(self, id_: VenueId) -> Venue:
        """As it is just now, and locked until the commit."""
        tables = await self.tx.tables_at(id_)
        games = sorted((table for table in tables if isinstance(table, GameTable)), key=lambda game: game.dealt_at)
        lobbies = [table for table in tables if isinstance(table, Lobby)]
        plans = {lobby.id: lobby.plan.starts_at or 0 for lobby in lobbies if lobby.plan}
        later = sorted((lobby for lobby in lobbies if lobby.plan), key=lambda lobby: plans[lobby.id])
        own = next((lobby for lobby in lobbies if not lobby.stands_apart), None)
        return Venue(id_, own, tuple(games), tuple(later), next((lobby for lobby in lobbies if lobby.cup), None))


@dataclass(frozen=True)
class Service:
    """What a front end holds to reach the use cases."""

    writer: Writer
    config: Config
    clock: Clock
    thinker: Thinker
    pacer: Pacer = field(default_factory=Pacer)

    def work(self, tx: Transaction) -> UnitOfWork:
        return UnitOfWork(tx, self.config, self.thinker, self.pacer, self.clock.game.now(), self.clock.date())

    async def run(self, action: Callable[[UnitOfWork], Awaitable[T]], *prefetch: Prefetch) -> T:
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
