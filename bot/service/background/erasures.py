"""Deletes the last rows of those who erased themselves, and then what SQLite's files keep of any of their rows.

To rebuild a large file holds up every chat, so that waits for midnight UTC: nobody can cause it twice in a day.
"""

import contextlib
import logging
from functools import partial

from bot.clock import DAY, HOUR
from bot.service.people.privacy import CLEARING_TAKES
from bot.service.unit_of_work import Service
from bot.storage.cluster.interface import Cluster
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Transaction
from bot.storage.maintenance import wiping
from bot.storage.queries import erasure

log = logging.getLogger(__name__)

_REBUILD_RETRY = HOUR
"""An attempt that fails holds up play too."""


class Erasures:
    def __init__(self, service: Service, cluster: Cluster) -> None:
        self._cluster = cluster
        self._writer, self._database, self._clock = service.writer, service.writer.database, service.clock
        self._unwiped_since: float | None = None
        self._log_unwiped = self._rebuilt = False
        self._retry_at = float("-inf")

    async def start(self) -> None:
        if self._database.file:
            async with self._database.reading() as sql:
                self._unwiped_since = await erasure.files_unwiped_since(sql)
            self._log_unwiped = self._unwiped_since is not None

    async def run(self) -> None:
        while True:
            await self._cluster.until_work_may_wait()
            with contextlib.suppress(Unavailable):
                await self._finish_rows()
                if self._unwiped_since is not None:
                    await self._wipe_files(self._unwiped_since)
            await self._clock.sleep(1)

    async def _finish_rows(self) -> None:
        async with self._database.reading() as sql:
            unfinished = await erasure.unfinished(sql)
        for user, erased_at in unfinished:
            while await self._writer.write(partial(erasure.clear_seats, user=user, erased_at=erased_at)):
                pass  # Each round is a job of its own, so moves get in between.
            if abs(self._clock.date() - erased_at) >= CLEARING_TAKES:
                since = self._unwiped_since or self._clock.date()
                if await self._writer.write(partial(self._finish, user=user, since=since)):
                    self._unwiped_since, self._log_unwiped, self._rebuilt = since, True, False

    async def _finish(self, tx: Transaction, user: int, since: float) -> bool:
        """Returns whether there are files to wipe."""
        if unwiped := await erasure.finish(tx, user) and self._database.file is not None:
            await erasure.set_files_unwiped(tx, True, since)
        return unwiped

    async def _wipe_files(self, since: float) -> None:
        due = self._clock.date() // DAY != since // DAY or wiping.is_quickly_rebuilt(self._database)
        if due and not self._rebuilt and self._clock.ticks() >= self._retry_at:
            try:
                await wiping.rebuild(self._database)
                self._rebuilt = self._log_unwiped = True
            except Unavailable as error:
                log.warning("Erased data may be left in the database file, which could not be rebuilt (%s).", error)
                self._retry_at = self._clock.ticks() + _REBUILD_RETRY
        if self._log_unwiped:
            self._log_unwiped = not await wiping.empty_log(self._database)
        if self._rebuilt and not self._log_unwiped:
            await self._writer.write(lambda tx: erasure.set_files_unwiped(tx, False, self._clock.date()))
            self._unwiped_since, self._rebuilt = None, False
