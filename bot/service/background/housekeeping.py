"""Once a second: keeps the game clock in its row, finishes erasures, and prunes what is no longer needed."""

import asyncio
import contextlib
import logging
from functools import partial

from bot.clock import DAY, HOUR, MINUTE
from bot.model.lobby.calls import CALLS_COUNT_FOR
from bot.service.people.history import SERIES_GAP
from bot.service.people.privacy import CLEARING_TAKES
from bot.service.unit_of_work import Service
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import UPKEEP, Changes, Transaction
from bot.storage.maintenance import wiping
from bot.storage.queries import calls, erasure, invites, parked_updates, pruning, stored_clock

log = logging.getLogger(__name__)

REPEATS_WITHIN = 15 * MINUTE
"""An update is repeated within minutes of the bot being able to receive it, or never."""
_BUSY_FOR = MINUTE
"""A crash gives players back the time since the clock was saved, so during a turn it is saved every second."""
_IDLE_SAVE_EVERY = 10.0
_RESTING_SAVE_EVERY = 30.0
_REBUILD_RETRY = HOUR
"""An attempt that fails holds up play too."""


class Housekeeping:
    def __init__(self, service: Service) -> None:
        self._writer, self._clock = service.writer, service.clock
        self._saved_at = self._pruned_at = self._changed_at = float("-inf")
        self._erasures = _Erasures(service)

    def notice(self, changes: Changes) -> None:
        if changes.screens or changes.replies:
            self._changed_at = self._clock.game.now()

    async def start(self) -> None:
        """The game clock goes on from where it stood. The time since then counts as a gap."""
        async with self._writer.database.writing() as sql:
            seconds, resumed_at, ran_at = await stored_clock.sync(sql, 0, 0, 0)
        self._clock.game.catch_up_to(seconds, resumed_at)
        self._clock.game.stop(gap_so_far=abs(self._clock.date() - ran_at))
        self._pruned_at = seconds
        await self._erasures.start()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._erasures.run())  # It may wait for long reads, and the clock must not.
            tasks.create_task(self._keep_time())

    async def save_clock(self) -> None:
        game = self._clock.game
        self._saved_at, resumed_at, _ = await self._writer.write(
            lambda tx: stored_clock.sync(tx.sql, game.now(), game.resumed_at, self._clock.date()), UPKEEP
        )
        game.catch_up_to(self._saved_at, resumed_at)

    async def _keep_time(self) -> None:
        while True:
            now = self._clock.game.now()
            busy = self._saved_at < now < self._changed_at + _BUSY_FOR
            save_every = _RESTING_SAVE_EVERY if self._writer.resting else _IDLE_SAVE_EVERY
            with contextlib.suppress(Unavailable):
                if busy or self._writer.watching or now - self._saved_at >= save_every:
                    await self.save_clock()
                if self._writer.watching:
                    await self._writer.write(lambda tx: parked_updates.forget_taps(tx.sql, self._clock.date()), UPKEEP)
                if now - self._pruned_at > MINUTE:
                    await self._writer.write(self._prune, UPKEEP)
                    self._pruned_at = now
            await self._clock.sleep(1)

    async def _prune(self, tx: Transaction) -> None:
        await pruning.prune(tx.sql, self._clock.game.now() - REPEATS_WITHIN)
        await invites.prune(tx, self._clock.date() - SERIES_GAP)
        await calls.prune(tx.sql, self._clock.game.now() - CALLS_COUNT_FOR)


class _Erasures:
    """Deletes the last rows of those who erased themselves, and then what SQLite's files keep of any of their rows.

    To rebuild a large file holds up every chat, so that waits for midnight UTC: nobody can cause it twice in a day.
    """

    def __init__(self, service: Service) -> None:
        self._writer, self._database, self._clock = service.writer, service.writer.database, service.clock
        self._unwiped_since: float | None = None
        self._log_unwiped = self._rebuilt = False
        self._retry_at = float("-inf")

    async def start(self) -> None:
        if not self._database.shared:
            async with self._database.reading() as sql:
                self._unwiped_since = await erasure.files_unwiped_since(sql)
            self._log_unwiped = self._unwiped_since is not None

    async def run(self) -> None:
        while True:
            with contextlib.suppress(Unavailable):
                if not self._writer.resting:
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
        if unwiped := await erasure.finish(tx, user) and not self._database.shared:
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
