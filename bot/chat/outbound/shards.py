"""Which chats this process may send to. A chat's budget needs a single sender."""

import asyncio
import contextlib
import secrets
import time
from dataclasses import dataclass

from bot.clock import MINUTE, Clock
from bot.storage.cluster import leases
from bot.storage.database.engine import Unavailable
from bot.storage.database.schema import SHARDS
from bot.storage.database.writer import Writer
from bot.storage.queries import outbox

LEASE = 6.0
RENEW_EVERY = 1.0
HEARTBEAT_EVERY = 2.0
_WORKERS_REST_AFTER = 2 * MINUTE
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
    def __init__(self, writer: Writer, clock: Clock) -> None:
        self._writer, self._database, self._clock = writer, writer.database, clock
        self._worker = secrets.token_hex(8)
        self._leases: dict[int, Lease] = {}
        self._renewal = leases.Renewal(0, {}, 0)

    @property
    def held(self) -> dict[int, Lease]:
        now = time.monotonic()
        return {shard: lease for shard, lease in self._leases.items() if lease.until - now > RECORD_MARGIN}

    async def start(self) -> None:
        if self._database.shared:
            await self._renew()
            return
        async with self._database.reading() as sql:
            busy_until = self._clock.ticks() if await outbox.was_used(sql) else float("-inf")
        self._leases = {shard: Lease(float("inf"), busy_until) for shard in range(SHARDS)}

    async def run(self) -> None:
        while self._database.shared:
            await self._clock.sleep(HEARTBEAT_EVERY if self._writer.resting else RENEW_EVERY)
            with contextlib.suppress(Unavailable):
                self._writer.resting = await self._heartbeat()
                if not self._writer.resting:
                    await self._renew()

    async def release(self) -> None:
        """Let the other workers take over at once."""
        self._leases = {}
        if self._database.shared:
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(0.5), self._database.writing() as sql:
                    await leases.release(sql, self._worker)

    async def _heartbeat(self) -> bool:
        """Returns whether there is nothing else to do."""
        began, quiet_since = time.monotonic(), self._clock.game.now() - _WORKERS_REST_AFTER
        async with self._database.reading() as sql:  # It commits by itself, which saves two statements.
            calm = await leases.heartbeat(sql, self._worker, LEASE, self._renewal, quiet_since)
        if calm := calm and self._renewal.held.keys() <= self.held.keys():
            for shard in self._renewal.held:
                self._leases[shard].until = began + LEASE
        return calm

    async def _renew(self) -> None:
        began = time.monotonic()
        async with self._database.writing() as sql:
            renewal = await leases.renew(sql, self._worker, LEASE)
        self._leases, self._renewal = self.held, renewal
        for shard, ended in renewal.held.items():
            fresh = Lease(began, self._clock.ticks() + min(ended - renewal.now, 0))
            self._leases.setdefault(shard, fresh).until = began + LEASE
