"""Whole databases: a backup of an SQLite file, and the move from SQLite to PostgreSQL."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import select

from bot.errors import Fatal
from bot.storage.database import schema
from bot.storage.database.engine import Unavailable, is_in_use, is_postgres, open_database, sqlite_file
from bot.storage.maintenance import ledger
from bot.storage.maintenance.soundness import condition, read_only_uri

_ROWS_AT_ONCE = 2000
_PAGES_AT_ONCE = 128
_PAUSE = 0.01
_SQLITE_FILE = b"SQLite format 3"


def backup(database: str, target: Path, stop: threading.Event | None = None) -> None:
    """Copy one consistent moment of the database, also while a bot runs on it."""
    source = _existing_file(database, "Back PostgreSQL up with pg_dump.")
    if target.resolve() in {Path(f"{source}{suffix}") for suffix in ("", "-wal", "-shm", ".ledger", ".restoring")}:
        raise Fatal("The backup would overwrite the database itself. Name another file.")
    try:
        in_use = is_in_use(source)
        with checked_copy(source, target, stop) as copy:
            if target.exists():
                with target.open("rb") as existing:
                    if existing.read(len(_SQLITE_FILE)) not in (b"", _SQLITE_FILE):
                        raise Fatal(f"{target} exists, and is not an earlier backup. Name another file.")
            if in_use or is_in_use(source):
                _mark_played_on(copy)
    except (OSError, sqlite3.Error) as error:
        raise Fatal(f"No backup was written to {target}: {getattr(error, 'strerror', error)}") from None


@contextlib.contextmanager
def checked_copy(source: Path, target: Path, stop: threading.Event | None = None) -> Iterator[sqlite3.Connection]:
    """Yields the copy, for last changes. `target` is replaced only afterwards, and only by a sound copy.

    With `stop` it is a job in the background, which leaves the disk alone between steps.
    """
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.partial-", dir=target.parent) as folder:
        partial = Path(folder, "copy")
        _copy(source, partial, stop)
        if (state := condition(partial, stop)) != "sound":
            raise Fatal(f"{source} is {state}, so no copy of it was made")
        with contextlib.closing(sqlite3.connect(partial, uri=True)) as copy:
            yield copy
        put_in_place(partial, target)


def put_in_place(file: Path, target: Path) -> None:
    """At one stroke, and so that it stays there after a power cut."""
    os.replace(file, target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def delete_partial_copies(folder: Path, of: str) -> None:
    """`of` is a glob for the names that the copies were to get."""
    for left_by_a_crash in folder.glob(f".{of}.partial-*"):
        shutil.rmtree(left_by_a_crash)


def _copy(source: Path, target: Path, stop: threading.Event | None) -> None:
    target.touch(0o600)
    with (
        target.open("r+b") as file,
        contextlib.closing(sqlite3.connect(read_only_uri(source), uri=True)) as original,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):

        def after_a_step(*_: int) -> None:
            os.fsync(file.fileno())  # A little at a time, or the bot's commits would queue behind one long sync.
            if stop and stop.wait(_PAUSE):
                raise Fatal("The bot is stopping")

        # Without a transaction of its own, the copy would start over at each of the bot's commits.
        original.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1;")
        original.backup(copy, pages=_PAGES_AT_ONCE, progress=after_a_step)


def _mark_played_on(copy: sqlite3.Connection) -> None:
    with copy:
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'generation'").fetchone():
            copy.execute("UPDATE generation SET played_on = 1")
        else:  # The mark from before there was that row, which migration 0003 reads.
            copy.execute("UPDATE screens SET shown = 0, seen_turn = 0")


async def move_to_postgres(database: str, url: str, before_migration: Callable[[], None] | None) -> dict[str, int]:
    """Copy everything in one transaction, and return the number of rows by table. The file keeps its data."""
    file = _existing_file(database, "Set it to the SQLite file that is to be moved.")
    if not is_postgres(url):
        raise Fatal("The target must be a postgresql:// URL.")
    copied = {}
    try:
        async with (
            open_database(url, "The PostgreSQL database") as target,
            open_database(str(file), before_migration=before_migration) as source,  # Its lock keeps the bot out.
            source.reading() as reading,
            target.writing() as writing,
        ):
            if (await ledger.missed(reading)).anything:
                raise Fatal(f"{file} is a restored copy. Start the bot on it once, and then move it.")
            for table in schema.metadata.sorted_tables:
                if table in (schema.workers, schema.leases):
                    continue
                if table in (schema.game_clock, schema.identity, schema.generation):
                    await writing.execute(table.delete())
                if (await writing.execute(select(table).limit(1))).first():
                    raise Fatal("The PostgreSQL database already holds games or people. Name an empty one.")
                # Replies get new ids, in their old order, from PostgreSQL's own sequence.
                query = select(*(column for column in table.c if column is not schema.replies.c.id))
                if table is schema.replies:
                    query = query.order_by(table.c.id)
                copied[table.name] = 0
                async for rows in (await reading.stream(query)).partitions(_ROWS_AT_ONCE):
                    await writing.execute(table.insert(), [row._asdict() for row in rows])
                    copied[table.name] += len(rows)
    except Unavailable as error:
        raise Fatal(f"Nothing was moved: {error}") from None
    return copied


def _existing_file(database: str, advice: str) -> Path:
    if is_postgres(database):
        raise Fatal(f"DURAK_DATABASE is not an SQLite file. {advice}")
    path = sqlite_file(database)
    if not path.is_file():
        raise Fatal(f"There is no database at {path}. Set DURAK_DATABASE.")
    return path
