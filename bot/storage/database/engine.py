"""Opening the database: its connections, the single-process lock, and what counts as an outage."""

import contextlib
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Executable, Table, event, exc, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import Fatal
from bot.storage.database import migrating, postgres
from bot.storage.maintenance.soundness import is_damage

log = logging.getLogger(__name__)

HISTORY_READERS = 2
# SQLSTATE classes: connection, resources (a full disk), operator intervention, system; then a read-only
# standby, and a session ended for idling.
_POSTGRES_OUTAGES = ("08", "53", "57", "58", "25006", "25P03")
_LOST_PREPARED_STATEMENT = ("26000", "42P05")


class Unavailable(Exception):
    """The database cannot do its work just now. Nothing is known to be committed, so try again later."""


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def sqlite_file(location: str) -> Path:
    return Path(location).expanduser().resolve()


class Damage:
    """Whether a query or the daily check has found the SQLite file damaged."""

    ADVICE = "The database is damaged. With the bot stopped, run `durak-bot restore` to restore a backup."

    def __init__(self) -> None:
        self.found = False

    def look_at(self, error: ExceptionContext) -> None:
        if is_damage(error.original_exception):
            self.report()

    def report(self) -> None:
        if not self.found:
            log.error(self.ADVICE)
        self.found = True


@dataclass(frozen=True)
class Database:
    name: str
    """For the log."""
    writer: AsyncEngine
    reader: AsyncEngine
    history: AsyncEngine
    """For reads that grow with the archive, so that no other read queues behind one."""
    file: Path | None = None
    """None on PostgreSQL."""
    damage: Damage = field(default_factory=Damage)

    @contextlib.asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        with outages():
            async with self.writer.begin() as connection:
                yield connection

    @contextlib.asynccontextmanager
    async def reading(self, *, history: bool = False) -> AsyncIterator[AsyncConnection]:
        with outages():
            async with (self.history if history else self.reader).connect() as connection:
                yield connection


def insert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


@cache
def upsert(table: Table, *changed: str) -> Executable:
    """Of all columns, or the key and those named.

    Plain SQL, which both databases read alike: SQLAlchemy would compile its own upsert anew each time.
    """
    key = [column.name for column in table.primary_key]
    names = [*key, *(changed or [column.name for column in table.c if not column.primary_key])]
    updates = ", ".join(f"{name} = excluded.{name}" for name in names[len(key) :])
    return text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) ON CONFLICT ({', '.join(key)})"
        f" DO {f'UPDATE SET {updates}' if updates else 'NOTHING'}"
    )


def is_database_error(error: Exception) -> bool:
    return isinstance(error, exc.SQLAlchemyError) or _is_outage(error)


@contextlib.asynccontextmanager
async def open_database(
    location: str, called: str = "DURAK_DATABASE", before_migration: Callable[[], None] | None = None
) -> AsyncIterator[Database]:
    """Open an SQLite file or a PostgreSQL URL, migrated to this release. Raises `Fatal` if it is unusable."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            database = _postgres(location) if is_postgres(location) else _sqlite(sqlite_file(location), stack)
            for engine in (database.writer, database.reader, database.history):
                stack.push_async_callback(engine.dispose)
            async with database.reader.connect() as connection:  # The writer would change SQLite's journal mode.
                await connection.run_sync(migrating.refuse_if_foreign, called)
            async with database.writer.begin() as connection:
                await connection.run_sync(migrating.migrate, called, before_migration)
            if database.file:
                _keep_private(database.file)
                for engine in (database.writer, database.reader, database.history):
                    event.listen(engine.sync_engine, "handle_error", database.damage.look_at)
        except Fatal:
            raise
        except Exception as error:  # Each driver, and the file system, has errors of its own.
            raise Fatal(f"{called} cannot be used: {describe(error)}") from None
        yield database


@contextlib.contextmanager
def lock(path: Path) -> Iterator[None]:
    """Keeps every other durak-bot off an SQLite file."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{path}.lock", mode=0o600, blocking=False))
        except Timeout:
            advice = "Stop it, or give this one its own DURAK_DATABASE."
            raise Fatal(f"Another durak-bot is using {path}. {advice}") from None
        yield


def is_in_use(path: Path) -> bool:
    if not Path(f"{path}.lock").exists():  # One that we made might belong to the wrong user.
        return False
    with contextlib.suppress(Fatal), lock(path):
        return False
    return True


def _sqlite(path: Path, stack: contextlib.AsyncExitStack) -> Database:
    # It holds everyone's cards. SQLite gives its side files the same mode.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    stack.enter_context(lock(path))

    def engine(*pragmas: str, size: int = 1, writes: bool = False) -> AsyncEngine:
        made = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": 1, "isolation_level": None, "cached_statements": 512},
            pool_size=size,
            max_overflow=0,
            pool_reset_on_return="rollback" if writes else None,
            hide_parameters=True,
        )

        @event.listens_for(made.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            # A damaged byte must spoil its own row, and not every query that touches the row.
            connection.driver_connection.text_factory = partial(str, encoding="utf-8", errors="replace")
            for pragma in pragmas:
                connection.cursor().execute(f"PRAGMA {pragma}")

        return made

    writer = engine("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "cache_size=-16000", writes=True)
    # SQLite has no row locks, so a writer takes the file's lock before it reads.
    event.listen(writer.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return Database(f"the SQLite file {path}", writer, engine(), engine("busy_timeout=20", size=HISTORY_READERS), path)


def _keep_private(path: Path) -> None:
    """A file that was copied into place, as in a restore, may have lost its mode."""
    for suffix in ("", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError, PermissionError):
            os.chmod(f"{path}{suffix}", 0o600)


def _postgres(location: str) -> Database:
    arguments = postgres.connect_arguments(location)
    engine = postgres.engine(arguments, size=4)
    history = postgres.engine(arguments, size=HISTORY_READERS, isolation_level="AUTOCOMMIT")
    return Database(postgres.name_of(location), engine, engine.execution_options(isolation_level="AUTOCOMMIT"), history)


@contextlib.contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if _is_outage(error):
            raise Unavailable(describe(error)) from None
        raise


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, OSError | exc.TimeoutError | exc.InterfaceError | sqlite3.OperationalError):
        return True
    if isinstance(error, exc.DBAPIError) and error.orig:
        return error.connection_invalidated or _is_outage(error.orig)
    return str(getattr(error, "sqlstate", "")).startswith(_POSTGRES_OUTAGES + _LOST_PREPARED_STATEMENT)


def describe(error: BaseException) -> str:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if getattr(cause, "sqlstate", None) in _LOST_PREPARED_STATEMENT:
        return "it is behind a transaction pooler; use the direct or the session URL"
    return " ".join(str(cause).split()) or type(cause).__name__
