"""Which chats this process may send to. A chat's budget needs a single sender."""

import asyncio
import contextlib
import secrets
import time
from dataclasses import dataclass

from bot.clock import Clock
from bot.storage import leases, upkeep
from bot.storage.database import Database, Unavailable
from bot.storage.schema import SHARDS

LEASE = 6.0
RENEW_EVERY = 1.0
SEND_MARGIN = 2.5
"""Sending stops this long before a lease ends, so that the last calls land and are recorded within it."""
RECORD_MARGIN = 0.5


@dataclass(eq=False)
class Lease:
    """One unbroken hold on a shard."""

    until: float
    """In `time.monotonic` seconds, since the lease runs on the database's clock, which tests do not move."""
    busy_until: float
    """When an earlier sender may last have written to these chats, in ticks."""
    repainted: bool = False
    closing: bool = False

    def allows_sending(self) -> bool:
        return not self.closing and self.until - time.monotonic() > SEND_MARGIN


class Shards:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._worker = secrets.token_hex(8)
        self._leases: dict[int, Lease] = {}

    @property
    def held(self) -> dict[int, Lease]:
        now = time.monotonic()
        return {shard: lease for shard, lease in self._leases.items() if lease.until - now > RECORD_MARGIN}

    async def start(self) -> None:
        if self._database.shared:
            await self._renew()
            return
        async with self._database.reading() as sql:
            busy_until = self._clock.ticks() if await upkeep.was_used(sql) else float("-inf")
        self._leases = {shard: Lease(float("inf"), busy_until) for shard in range(SHARDS)}

    async def run(self) -> None:
        while self._database.shared:
            await self._clock.sleep(RENEW_EVERY)
            with contextlib.suppress(Unavailable):
                await self._renew()

    async def release(self) -> None:
        """Let the other workers take over at once."""
        self._leases = {}
        if self._database.shared:
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(0.5), self._database.writing() as sql:
                    await leases.release(sql, self._worker)

    async def _renew(self) -> None:
        began = time.monotonic()
        async with self._database.writing() as sql:
            renewal = await leases.renew(sql, self._worker, LEASE)
        self._leases = self.held
        for shard, ended in renewal.held.items():
            fresh = Lease(began, self._clock.ticks() + min(ended - renewal.now, 0))
            self._leases.setdefault(shard, fresh).until = began + LEASE
