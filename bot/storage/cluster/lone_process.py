"""The only process on an SQLite file. It sends to every chat, and has nobody to tell anything."""

from collections.abc import Callable, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.storage.cluster.interface import Intervals, Lease
from bot.storage.database.engine import Database
from bot.storage.database.schema import SHARDS
from bot.storage.database.transaction import Transaction
from bot.storage.queries import outbox


class LoneProcess:
    intervals = Intervals(screens=10, deadlines=10, game_clock=10)

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self.leases: dict[int, Lease] = {}

    async def join(self) -> None:
        async with self._database.reading() as sql:
            busy_until = self._clock.ticks() if await outbox.was_used(sql) else float("-inf")
        self.leases = {shard: Lease(float("inf"), busy_until) for shard in range(SHARDS)}

    async def run(self) -> None:
        pass

    async def leave(self) -> None:
        self.leases = {}

    async def until_work_may_wait(self) -> None:
        pass

    def share_tap(self, tx: Transaction, tap: str) -> None:
        pass

    async def shared_taps(self, sql: AsyncConnection) -> Sequence[str]:
        return ()

    async def exchange_changes(self, heard: Callable[[str, int], None]) -> None:
        pass
