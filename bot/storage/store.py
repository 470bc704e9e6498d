"""The one writer. Jobs that arrive together are committed together, which is what makes full durability cheap.

A job may be run more than once, so it must do nothing outside its transaction.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from sqlalchemy.exc import DBAPIError

from bot.storage.database import Database, Unavailable
from bot.storage.transaction import Changes, Needs, OnSetAside, Transaction

log = logging.getLogger(__name__)

T = TypeVar("T")

BATCH = 100
_ATTEMPTS = 5
_NO_NEEDS = Needs()


class _Job(NamedTuple):
    run: Callable[[Transaction], Awaitable[Any]]
    needs: Needs
    outcome: asyncio.Future[Any]


class Store:
    def __init__(self, database: Database, on_set_aside: OnSetAside) -> None:
        self.database = database
        self.listeners: list[Callable[[Changes], None]] = []
        """Told of each commit."""
        self.failing = False
        self._on_set_aside = on_set_aside
        self._waiting: deque[_Job] = deque()
        self._arrived = asyncio.Event()

    async def write(self, job: Callable[[Transaction], Awaitable[T]], needs: Needs = _NO_NEEDS) -> T:
        """Returns once the job is committed. Raises `Unavailable`, or whatever the job raised."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, needs, outcome))
        self._arrived.set()
        return await outcome

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._waiting:
                await self._settle([self._waiting.popleft() for _ in range(min(BATCH, len(self._waiting)))])

    async def _settle(self, batch: list[_Job], attempt: int = 1) -> None:
        try:
            values, changes = await self._commit(batch)
        except Unavailable as error:
            if not self.failing:
                log.error("The database is unavailable (%s). Taps will wait until it is back.", error)
            self.failing = True
            _fail(batch, error)
        except Exception as error:
            if len(batch) > 1:  # Find the job at fault, and let the others through.
                for job in batch:
                    await self._settle([job])
            elif isinstance(error, DBAPIError) and attempt < _ATTEMPTS:  # It lost a race with another worker.
                await self._settle(batch, attempt + 1)
            else:
                _fail(batch, error)
        else:
            if self.failing:
                log.info("The database is back.")
            self.failing = False
            for job, value in zip(batch, values, strict=True):
                if not job.outcome.done():
                    job.outcome.set_result(value)
            for listener in self.listeners:
                listener(changes)

    async def _commit(self, batch: list[_Job]) -> tuple[list[Any], Changes]:
        async with self.database.writing() as connection:
            transaction = Transaction(connection, self._on_set_aside)
            await transaction.preload([job.needs for job in batch])
            values = [await job.run(transaction) for job in batch]
            await transaction.flush()
        return values, transaction.changes


def _fail(batch: list[_Job], error: Exception) -> None:
    for job in batch:
        if not job.outcome.done():
            job.outcome.set_exception(error)
