"""Ridding SQLite's files of what they keep of deleted rows."""

import contextlib
import sqlite3
from typing import Any

from sqlalchemy import text

from bot.storage.database.engine import HISTORY_READERS, Database, Unavailable, outages
from bot.storage.maintenance.soundness import is_damage

_QUICKLY_REBUILT = 20 * 2**20


async def empty_log(database: Database) -> bool:
    """Wipe SQLite's write-ahead log, which keeps old copies of deleted rows. False if it is in use just now."""
    with outages():
        async with contextlib.AsyncExitStack() as stack:
            # Our own long reads and writes are waited for in their pools, where waiting holds up no move.
            engines = [database.history] * HISTORY_READERS + [database.writer]
            sql, *_ = [await stack.enter_async_context(engine.connect()) for engine in engines]
            # It keeps the writer out while it waits for other readers, hence this connection's short busy_timeout.
            return not await sql.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))


def is_quickly_rebuilt(database: Database) -> bool:
    return database.file is not None and database.file.stat().st_size <= _QUICKLY_REBUILT


async def rebuild(database: Database) -> None:
    """When SQLite moves rows between pages it leaves copies behind, which even `secure_delete` does not reach.

    This drops them. Writes wait meanwhile, and the old pages stay until the log is emptied.
    """
    with outages():
        async with database.writer.connect() as connection:
            # Past SQLAlchemy, which would begin a transaction.
            driver: Any = (await connection.get_raw_connection()).driver_connection
            try:
                await driver.execute("VACUUM")
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    database.damage.report()
                raise Unavailable(str(error)) from None
