"""The one writer, with group commit: jobs that arrive together share a transaction, and so one sync of the disk.

A job may be run more than once, so it must do nothing outside its transaction.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sqlalchemy.exc import DBAPIError

from bot.storage.cluster.locks import LocksBusy
from bot.storage.database.documents import TableCache
from bot.storage.database.engine import Database, Unavailable, is_database_error
from bot.storage.database.transaction import Changes, Prefetch, Transaction

log = logging.getLogger(__name__)

T = TypeVar("T")
_Outcome: TypeAlias = tuple[Any, Exception | None]

BATCH = 100
_ATTEMPTS = 5
_DEADLOCK = "40P01"


class _Job(NamedTuple):
    run: Callable[[Transaction], Awaitable[Any]]
    prefetch: Sequence[Prefetch]
    outcome: asyncio.Future[Any]

    def end(self, value: Any = None, error: Exception | None = None) -> None:
        if self.outcome.done():  # Its caller has given up.
            return
        if error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(value)


class Writer:
    def __init__(self, database: Database, count_deadlock: Callable[[], None]) -> None:
        self.database, self.cache = database, TableCache()
        self.listeners: list[Callable[[Changes], None]] = []
        """Told of each commit."""
        self.failing = False
        self._count_deadlock = count_deadlock
        self._waiting: deque[_Job] = deque()
        self._arrived = asyncio.Event()

    async def write(self, job: Callable[[Transaction], Awaitable[T]], *prefetch: Prefetch) -> T:
        """Returns once the job is committed. Raises `Unavailable`, or whatever the job raised."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, prefetch, outcome))
        self._arrived.set()
        return await outcome

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._waiting:
                await self._run_batch([self._waiting.popleft() for _ in range(min(BATCH, len(self._waiting)))])

    async def _run_batch(self, batch: list[_Job], attempt: int = 1) -> None:
        try:
            outcomes, changes = await self._commit(batch)
        except Unavailable as error:
            if not self.failing:
                log.error("The database is unavailable (%s). Taps will wait until it is back.", error)
            self.failing = True
            for job in batch:
                job.end(error=error)
        except Exception as error:
            if isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", None) == _DEADLOCK:
                log.warning("PostgreSQL broke a deadlock. Nothing is lost, but some taps waited a second longer.")
                self._count_deadlock()
            if len(batch) > 1:  # Find the job at fault, and let the others through.
                for job in batch:
                    await self._run_batch([job])
            elif isinstance(error, DBAPIError) and attempt < _ATTEMPTS:  # It lost a race with another worker.
                await self._run_batch(batch, attempt + 1)
            else:
                batch[0].end(error=error)
        else:
            if self.failing:
                log.info("The database is back.")
            self.failing = False
            for job, outcome in zip(batch, outcomes, strict=True):
                job.end(*outcome)
            for listener in self.listeners:
                listener(changes)

    async def _commit(self, batch: list[_Job]) -> tuple[list[_Outcome], Changes]:
        locks: frozenset[int] = frozenset()
        while True:
            try:
                async with self.database.writing() as connection:
                    tx = Transaction(connection, self.cache)
                    await tx.prefetch([each for job in batch for each in job.prefetch], locks)
                    outcomes = [await _attempt(job, tx) for job in batch]
                    await tx.flush()
                return outcomes, tx.changes
            except LocksBusy as busy:
                locks = busy.keys


async def _attempt(job: _Job, tx: Transaction) -> _Outcome:
    try:
        async with tx.atomic():
            return await job.run(tx), None
    except Exception as error:
        if is_database_error(error):
            raise
        return None, error
