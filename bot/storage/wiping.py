"""Ridding SQLite's files of what they keep of deleted rows."""

import asyncio
import contextlib
import os
from collections.abc import Collection
from typing import Any, BinaryIO

from sqlalchemy import text

from bot.storage.database import HISTORY_READERS, Database, outages

_QUICKLY_REBUILT = 20 * 2**20
_SEARCHED_AT_ONCE = 2**18


async def empty_log(database: Database) -> bool:
    """Wipe SQLite's write-ahead log, which keeps old copies of deleted rows. False if it is in use just now."""
    with outages():
        async with contextlib.AsyncExitStack() as stack:
            # Our own long reads and writes are waited for in their pools, where waiting holds up no move.
            engines = [database.history] * HISTORY_READERS + [database.writer]
            sql, *_ = [await stack.enter_async_context(engine.connect()) for engine in engines]
            # It keeps the writer out while it waits for other readers, hence this connection's short busy_timeout.
            return not await sql.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))


async def may_hold(database: Database, numbers: Collection[int]) -> bool:
    """Whether SQLite's file may have one of these in its bytes. The log must be empty.

    Only a file that would take long to rebuild is searched, since a search misses a row's torn-off end.
    """
    assert database.file
    small = os.fstat(database.file.fileno()).st_size <= _QUICKLY_REBUILT
    return small or await asyncio.to_thread(_search, database.file, numbers)


async def rebuild(database: Database) -> None:
    """When SQLite moves rows between pages it leaves copies behind, which even `secure_delete` does not reach.

    This drops them. Writes wait meanwhile, and the old pages stay until the log is emptied.
    """
    with outages():
        async with database.writer.connect() as connection:
            # Past SQLAlchemy, which would begin a transaction.
            driver: Any = (await connection.get_raw_connection()).driver_connection
            await driver.execute("VACUUM")


def _search(file: BinaryIO, numbers: Collection[int]) -> bool:
    """A number is stored as text, or big-endian in as few bytes as hold it."""
    spellings = [each for n in numbers for each in (str(n).encode(), n.to_bytes((n.bit_length() + 7) // 8, "big"))]
    file.seek(0)
    while pages := file.read(_SEARCHED_AT_ONCE):  # A whole number of pages, whatever their size.
        if any(spelling in pages for spelling in spellings):
            return True
    return False
