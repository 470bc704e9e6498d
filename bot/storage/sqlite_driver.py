"""aiosqlite, with one trip to its thread for each statement.

SQLAlchemy opens a cursor, executes, fetches and closes, and aiosqlite makes a trip for each of the four. A trip costs
more than most of our statements, and on a busy host it also waits twice for a core.
"""

import sqlite3
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite


class _Cursor:
    """As much of one as SQLAlchemy uses for a result that is fetched whole. It cannot stream."""

    def __init__(self, connection: "_Connection") -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.in_thread(partial(self._run, sqlite3.Cursor.execute, sql, parameters))

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> None:
        await self._connection.in_thread(partial(self._run, sqlite3.Cursor.executemany, sql, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real one is closed already."""

    def _run(self, execute: Callable[..., object], sql: str, parameters: Any, connection: sqlite3.Connection) -> None:
        cursor = connection.cursor()
        try:
            execute(cursor, sql, parameters)
            self._rows = cursor.fetchall()
            self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
        finally:
            cursor.close()


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _Cursor(self)

    async def rollback(self) -> None:
        """SQLAlchemy asks for one whenever a connection goes back to its pool."""
        if self.in_transaction:
            await super().rollback()

    async def in_thread(self, function: Callable[[sqlite3.Connection], None]) -> None:
        await self._execute(function, self._conn)  # type: ignore[no-untyped-call]


async def connect(path: Path) -> aiosqlite.Connection:
    """It begins no transaction by itself."""
    opener = partial(sqlite3.connect, path, timeout=1, isolation_level=None, check_same_thread=False)
    connection = _Connection(opener, iter_chunk_size=64)
    connection._thread.daemon = True  # As SQLAlchemy has it: one left open must not keep the process alive.
    return await connection
