"""Opening the database: connections, the single-process lock, and migrations."""

import asyncio
import contextlib
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Executable, Table, event, exc, inspect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import Fatal
from bot.storage import postgres, sqlite_driver
from bot.storage.schema import REVISION

log = logging.getLogger(__name__)

_HISTORY_READERS = 2
_QUICKLY_REBUILT = 20 * 2**20
_SEARCHED_AT_ONCE = 2**18
_MIGRATION_LOCK = 0x647572616B
_IN_EVERY_RELEASE = {"alembic_version", "leases", "screens"}
_FROM_EXTENSIONS = {"spatial_ref_sys"}
# SQLSTATE classes: connection, resources (a full disk), operator intervention, system; then a read-only
# standby, and a session ended for idling.
_POSTGRES_OUTAGES = ("08", "53", "57", "58", "25006", "25P03")
_LOST_PREPARED_STATEMENT = ("26000", "42P05")


class Unavailable(Exception):
    """The database cannot do its work just now. Nothing is known to be committed, so try again later."""


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


@dataclass(frozen=True)
class Database:
    name: str
    """For the log."""
    writer: AsyncEngine
    reader: AsyncEngine
    history: AsyncEngine
    """For reads that grow with the archive, so that no other read queues behind one."""
    file: BinaryIO | None = None
    """SQLite's. It stays open, because to close any handle of a file drops all of a process's locks on it."""

    @property
    def shared(self) -> bool:
        """Whether other workers may be using it too."""
        return self.writer.dialect.name == "postgresql"

    @contextlib.asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        with _outages():
            async with self.writer.begin() as connection:
                yield connection

    @contextlib.asynccontextmanager
    async def reading(self, *, history: bool = False) -> AsyncIterator[AsyncConnection]:
        with _outages():
            async with (self.history if history else self.reader).connect() as connection:
                yield connection

    async def empty_log(self) -> bool:
        """Wipe SQLite's write-ahead log, which keeps old copies of deleted rows. False if it is in use just now."""
        with _outages():
            async with contextlib.AsyncExitStack() as stack:
                # Our own long reads and writes are waited for in their pools, where waiting holds up no move.
                engines = [self.history] * _HISTORY_READERS + [self.writer]
                sql, *_ = [await stack.enter_async_context(engine.connect()) for engine in engines]
                # It keeps the writer out while it waits for other readers, hence this connection's short busy_timeout.
                return not await sql.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def may_hold(self, numbers: Collection[int]) -> bool:
        """Whether SQLite's file may have one of these in its bytes. The log must be empty.

        Only a file that would take long to rebuild is searched, since a search misses a row's torn-off end.
        """
        assert self.file
        small = os.fstat(self.file.fileno()).st_size <= _QUICKLY_REBUILT
        return small or await asyncio.to_thread(_search, self.file, numbers)

    async def rebuild(self) -> None:
        """When SQLite moves rows between pages it leaves copies behind, which even `secure_delete` does not reach.

        This drops them. Writes wait meanwhile, and the old pages stay until the log is emptied.
        """
        with _outages():
            async with self.writer.connect() as connection:
                # Past SQLAlchemy, which would begin a transaction.
                driver: Any = (await connection.get_raw_connection()).driver_connection
                await driver.execute("VACUUM")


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
            database = _postgres(location) if is_postgres(location) else _sqlite(Path(location), stack)
            for engine in (database.writer, database.reader, database.history):
                stack.push_async_callback(engine.dispose)
            async with database.reader.connect() as connection:  # The writer would change SQLite's journal mode.
                await connection.run_sync(refuse_if_foreign, called)
            async with database.writer.begin() as connection:
                await connection.run_sync(_migrate, called, before_migration)
            if not database.shared:
                _keep_private(str(database.writer.url.database))
        except Fatal:
            raise
        except Exception as error:  # Each driver, and the file system, has errors of its own.
            raise Fatal(f"{called} cannot be used: {describe(error)}") from None
        yield database


def _sqlite(path: Path, stack: contextlib.AsyncExitStack) -> Database:
    path = path.expanduser().resolve()
    # It holds everyone's cards. SQLite gives its side files the same mode.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    file = stack.enter_context(path.open("rb", buffering=0))
    try:
        stack.enter_context(FileLock(f"{path}.lock", mode=0o600, blocking=False))
    except Timeout:
        raise Fatal(f"Another durak-bot is using {path}. Stop it, or give this one its own DURAK_DATABASE.") from None

    def engine(*pragmas: str, size: int = 1, writes: bool = False) -> AsyncEngine:
        made = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            async_creator=partial(sqlite_driver.connect, path),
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
    event.listen(writer.sync_engine, "begin", lambda connection: connection.connection.driver_connection.begin())
    return Database(f"the SQLite file {path}", writer, engine(), engine("busy_timeout=20", size=_HISTORY_READERS), file)


def _search(file: BinaryIO, numbers: Collection[int]) -> bool:
    """A number is stored as text, or big-endian in as few bytes as hold it."""
    spellings = [each for n in numbers for each in (str(n).encode(), n.to_bytes((n.bit_length() + 7) // 8, "big"))]
    file.seek(0)
    while pages := file.read(_SEARCHED_AT_ONCE):  # A whole number of pages, whatever their size.
        if any(spelling in pages for spelling in spellings):
            return True
    return False


def _keep_private(path: str) -> None:
    """A file that was copied into place, as in a restore, may have lost its mode."""
    for suffix in ("", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError, PermissionError):
            os.chmod(path + suffix, 0o600)


def _postgres(location: str) -> Database:
    arguments = postgres.connect_arguments(location)
    engine = postgres.engine(arguments, size=4)
    history = postgres.engine(arguments, size=_HISTORY_READERS, isolation_level="AUTOCOMMIT")
    return Database(postgres.name_of(location), engine, engine.execution_options(isolation_level="AUTOCOMMIT"), history)


def refuse_if_foreign(connection: Connection, called: str) -> None:
    found = set(inspect(connection).get_table_names()) - _FROM_EXTENSIONS
    if found and not found >= _IN_EVERY_RELEASE:
        raise Fatal(
            f"{called} holds another program's tables ({', '.join(sorted(found)[:3])}), and was left as it is."
            " Set DURAK_DATABASE to an empty database."
        )


def _migrate(connection: Connection, called: str, before_migration: Callable[[], None] | None) -> None:
    if connection.dialect.name == "postgresql":  # Workers may start at the same moment.
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    revision = None
    if inspect(connection).has_table("alembic_version"):
        # Read by a write, so that a read-only database stops the start and not the first move.
        revision = connection.scalar(text("UPDATE alembic_version SET version_num = version_num RETURNING version_num"))
    if revision == REVISION:
        return

    if revision:
        refuse_if_newer(revision, called)
        if before_migration:
            before_migration()
        log.info("Migrating the database to revision %s. If this is interrupted, nothing is changed.", REVISION)

    from alembic import command  # Slow to import, and most starts have nothing to migrate.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage:migrations")
    command.upgrade(config, REVISION)


def refuse_if_newer(revision: str, called: str) -> None:
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(Path(__file__).with_name("migrations"))
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise Fatal(f"{called} was written by a newer release of durak-bot. Upgrade, or restore a backup.")


@contextlib.contextmanager
def _outages() -> Iterator[None]:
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
