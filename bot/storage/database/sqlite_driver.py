"""aiosqlite, with few trips to its thread.

SQLAlchemy opens a cursor, executes, fetches and closes, and aiosqlite makes a trip for each of the four. A trip costs
more than most of our statements, and on a busy host it also waits twice for a core. So here a query takes one trip,
and inside a transaction a statement that has no answer goes along with the next query, or with the commit. If it
fails, so do they.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeAlias

import aiosqlite

_HAS_NO_ANSWER = re.compile(r"(SAVEPOINT|RELEASE|INSERT|DELETE) (?!.*RETURNING)", re.DOTALL)
_ROW = re.compile(r"([^?]*VALUES )(\(\?(?:, \?)*\))([^?]*)")
_ROWS_A_STATEMENT = 32

_Step: TypeAlias = Callable[[sqlite3.Connection], object]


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
        step = partial(self._run, sql, parameters)
        await self._connection.take(step, can_wait=bool(_HAS_NO_ANSWER.match(sql)))

    async def executemany(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.take(partial(_execute_many, sql, rows), can_wait=True)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real one is closed already."""

    def _run(self, sql: str, parameters: Any, connection: sqlite3.Connection) -> None:
        cursor = connection.execute(sql, parameters)
        self._rows, self.description, self.rowcount = cursor.fetchall(), cursor.description, cursor.rowcount
        cursor.close()


class _Connection(aiosqlite.Connection):
    _waiting: tuple[_Step, ...] = ()

    def cursor(self) -> Any:
        return _Cursor(self)

    def begin(self) -> None:
        """SQLite has no row locks, so a writer takes the file's lock before it reads."""
        self._waiting = (lambda connection: connection.execute("BEGIN IMMEDIATE").close(),)

    async def commit(self) -> None:
        try:
            await self.take(sqlite3.Connection.commit, can_wait=False)
        except sqlite3.Error:
            await self.rollback()
            raise

    async def rollback(self) -> None:
        """SQLAlchemy asks for one whenever a connection goes back to its pool."""
        self._waiting = ()
        if self.in_transaction:
            await super().rollback()

    async def take(self, step: _Step, *, can_wait: bool) -> None:
        if can_wait and (self._waiting or self.in_transaction):
            self._waiting += (partial(_take_late, step),)
            return
        steps, self._waiting = (*self._waiting, step), ()
        await self._execute(_take_all, steps, self._conn)  # type: ignore[no-untyped-call]


def _execute_many(sql: str, rows: Sequence[Sequence[Any]], connection: sqlite3.Connection) -> None:
    """After each statement the thread waits for Python's lock, up to 5 ms if the bot is busy. So rows share one."""
    if not (parts := _ROW.fullmatch(sql)):
        connection.executemany(sql, rows).close()
        return
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        connection.execute(parts[1] + ", ".join([parts[2]] * len(some)) + parts[3], [*chain(*some)]).close()


def _take_late(step: _Step, connection: sqlite3.Connection) -> None:
    """Its error reaches another statement's caller. So it must be a database's, which ends the whole transaction."""
    try:
        step(connection)
    except (OverflowError, ValueError) as error:  # A number or a text that cannot be bound.
        raise sqlite3.DataError(f"a value cannot be stored ({type(error).__name__})") from None


def _take_all(steps: Iterable[_Step], connection: sqlite3.Connection) -> None:
    for step in steps:
        step(connection)


async def connect(path: Path) -> aiosqlite.Connection:
    """It is in a transaction only after `begin`."""
    opener = partial(
        sqlite3.connect, path, timeout=1, isolation_level=None, check_same_thread=False, cached_statements=512
    )
    connection = _Connection(opener, iter_chunk_size=64)
    connection._thread.daemon = True  # As SQLAlchemy has it: one left open must not keep the process alive.
    return await connection
