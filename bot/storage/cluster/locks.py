"""How workers on PostgreSQL keep out of each other's way. SQLite's one writer needs none of this.

A transaction waits for locks only as it begins, and takes them in one order: groups, venues, tables, people. So no two
can wait for each other. A lock that it finds it needs later is only tried. If another worker holds that lock, the
transaction starts over, and waits for it with the rest.
"""

import zlib
from collections.abc import Iterable
from enum import IntEnum, auto

from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

_WAIT = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")
_TRY = text("SELECT bool_and(pg_try_advisory_xact_lock(key)) FROM unnest(CAST(:keys AS bigint[])) AS key")


class Lock(IntEnum):
    UPKEEP = auto()
    """The rows that belong to nobody, such as the game clock."""
    GROUP = auto()
    VENUE = auto()
    """With its link and its series."""
    TABLE = auto()
    """With its screens."""
    PERSON = auto()
    """With their seats and totals."""

    def key(self, name: object) -> int:
        return self << 32 | zlib.crc32(str(name).encode())


class LocksBusy(SQLAlchemyError):
    """Like the database's own errors, it ends the whole transaction."""

    def __init__(self, keys: frozenset[int]) -> None:
        super().__init__("another worker holds a lock")
        self.keys = keys


class Locks:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection, self._needed = connection, connection.dialect.name == "postgresql"
        self.held: frozenset[int] = frozenset()

    async def wait_for(self, keys: Iterable[int]) -> None:
        if self._needed and (wanted := frozenset(keys)):
            await self._connection.execute(_WAIT, {"keys": sorted(wanted)})
            self.held = wanted

    async def take(self, kind: Lock, *names: object) -> None:
        """Raises `LocksBusy`, with all that the next attempt should wait for."""
        if self._needed and (missing := frozenset(map(kind.key, names)) - self.held):
            if not await self._connection.scalar(_TRY, {"keys": sorted(missing)}):
                raise LocksBusy(self.held | missing)
            self.held |= missing
