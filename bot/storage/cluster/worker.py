"""One of the workers on a PostgreSQL database.

A busy worker keeps looking at the rows for the others' changes. One whose heartbeat finds no work there rests.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Sequence

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import MINUTE, Clock
from bot.storage.cluster import leases
from bot.storage.cluster.interface import Intervals, Lease
from bot.storage.cluster.notifications import Notifications
from bot.storage.database.engine import Unavailable
from bot.storage.database.schema import taps
from bot.storage.database.transaction import UPKEEP, Transaction
from bot.storage.database.writer import Writer

LEASE = 6.0
RENEW_EVERY = 1.0
HEARTBEAT_EVERY = 2.0
RECORD_MARGIN = 0.5
_WORKERS_REST_AFTER = 2 * MINUTE
_BUSY = Intervals(screens=0, deadlines=1, game_clock=0)
_RESTING = Intervals(screens=MINUTE, deadlines=10, game_clock=30)
_SHARE_TAP = taps.insert()


class Worker:
    def __init__(self, writer: Writer, clock: Clock, location: str) -> None:
        self._writer, self._database, self._clock, self._location = writer, writer.database, clock, location
        self._id = secrets.token_hex(8)
        self._leases: dict[int, Lease] = {}
        self._renewal = leases.Renewal(0, {}, 0)
        self._taps_seen: set[str] = set()
        self._busy = asyncio.Event()

    @property
    def intervals(self) -> Intervals:
        return _BUSY if self._busy.is_set() else _RESTING

    @property
    def leases(self) -> dict[int, Lease]:
        now = time.monotonic()
        return {shard: lease for shard, lease in self._leases.items() if lease.until - now > RECORD_MARGIN}

    async def join(self) -> None:
        self._busy.set()
        await self._renew()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_leases())
            tasks.create_task(self._forget_taps())  # It waits for the writer, and the leases must not.

    async def leave(self) -> None:
        """Let the other workers take over at once."""
        self._leases = {}
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(0.5), self._database.writing() as sql:
                await leases.release(sql, self._id)

    async def until_work_may_wait(self) -> None:
        await self._busy.wait()

    def share_tap(self, tx: Transaction, tap: str) -> None:
        tx.defer(_SHARE_TAP, {"body": tap, "at": self._clock.date()})

    async def shared_taps(self, sql: AsyncConnection) -> Sequence[str]:
        query = select(taps.c.body).where(taps.c.at > self._clock.date() - 1).order_by(taps.c.at)
        latest = (await sql.scalars(query)).all()
        seen, self._taps_seen = self._taps_seen, set(latest)
        return [tap for tap in latest if tap not in seen]

    async def exchange_changes(self, heard: Callable[[str, int], None]) -> None:
        notifications = Notifications(self._location, self._clock, heard)
        self._writer.listeners.append(notifications.notice)
        await notifications.run()

    async def _keep_leases(self) -> None:
        while True:
            await self._clock.sleep(RENEW_EVERY if self._busy.is_set() else HEARTBEAT_EVERY)
            with contextlib.suppress(Unavailable):
                if await self._heartbeat():
                    self._busy.clear()
                else:
                    self._busy.set()
                    await self._renew()

    async def _forget_taps(self) -> None:
        while True:
            await self._busy.wait()
            with contextlib.suppress(Unavailable):
                await self._writer.write(self._delete_old_taps, UPKEEP)
            await self._clock.sleep(1)

    async def _delete_old_taps(self, tx: Transaction) -> None:
        """Those from the future too, which a clock that was set back has left."""
        date = self._clock.date()
        await tx.sql.execute(delete(taps).where(~taps.c.at.between(date - 2, date + MINUTE)))

    async def _heartbeat(self) -> bool:
        """Returns whether there is nothing else to do."""
        began, quiet_since = time.monotonic(), self._clock.game.now() - _WORKERS_REST_AFTER
        async with self._database.reading() as sql:  # It commits by itself, which saves two statements.
            calm = await leases.heartbeat(sql, self._id, LEASE, self._renewal, quiet_since)
        if calm := calm and self._renewal.held.keys() <= self.leases.keys():
            for shard in self._renewal.held:
                self._leases[shard].until = began + LEASE
        return calm

    async def _renew(self) -> None:
        began = time.monotonic()
        async with self._database.writing() as sql:
            renewal = await leases.renew(sql, self._id, LEASE)
        self._leases, self._renewal = self.leases, renewal
        for shard, ended in renewal.held.items():
            fresh = Lease(began, self._clock.ticks() + min(ended - renewal.now, 0))
            self._leases.setdefault(shard, fresh).until = began + LEASE
