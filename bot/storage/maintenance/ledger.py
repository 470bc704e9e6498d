"""A small file beside an SQLite database, which remembers what a restore of that database must not undo.

A database counts its generations: the number goes up with each erasure, block and unblock, and about once a second
during play. The ledger has each such decision with its generation, and the highest generation that has run here. So a
database with a lower number is an older copy, however it got there, and lacks exactly the decisions above its number.

Decisions are written here before the database commits them, and the highest generation after. So a crash between the
two loses no decision, and never makes the database look like an older copy.
"""

import asyncio
import contextlib
import hashlib
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Fatal
from bot.storage.database.engine import Database
from bot.storage.database.schema import blocked, game_clock, generation, people
from bot.storage.database.transaction import Transaction
from bot.storage.maintenance.soundness import condition, is_damage

Decision: TypeAlias = Literal["erase", "block", "unblock"]

_SET_UP = """
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS salt (value BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS reached (
        lineage TEXT PRIMARY KEY, first_generation INTEGER NOT NULL, generation INTEGER NOT NULL, ran_at REAL NOT NULL
    );
    CREATE TABLE IF NOT EXISTS decisions (
        fingerprint BLOB, about_erasure INTEGER, blocked_id INTEGER, generation INTEGER NOT NULL,
        PRIMARY KEY (fingerprint, about_erasure)
    ) WITHOUT ROWID;
"""
_NEWEST = "SELECT max(generation) FROM (SELECT generation FROM reached UNION ALL SELECT generation FROM decisions)"
_REACH = """
    INSERT INTO reached VALUES (:lineage, :number, :number, :ran_at)
    ON CONFLICT DO UPDATE SET generation = :number, ran_at = :ran_at WHERE generation < :number
"""
_POSITION = select(generation, select(game_clock.c.ran_at).scalar_subquery().label("ran_at"))


class Missed(NamedTuple):
    """What has happened since the database in place was copied."""

    play: bool
    erased: list[int]
    blocked: list[int]
    unblocked: list[int]
    newest_generation: int
    ledger_was_lost: bool

    @property
    def anything(self) -> bool:
        return bool(self.play or self.erased or self.blocked or self.unblocked)


def file_of(database: Path) -> Path:
    return Path(f"{database}.ledger")


def refuse_if_unusable(database: Path) -> None:
    """Changes nothing."""
    file = file_of(database)
    if file.exists() and not (file.is_file() and os.access(file, os.R_OK | os.W_OK)):
        raise _unwritable(file, "it is not a file that the bot's user may write")
    if condition(file) == "damaged":
        raise _damaged(file)


async def note(tx: Transaction, decision: Decision, id_: int) -> None:
    """Harmless if the transaction then fails: what was decided is tried again, and noted again."""
    if not (database := _database_of(tx.sql)):
        return
    await next_generation(tx)
    number = (await tx.sql.execute(select(generation.c.number))).scalar_one()

    def write() -> None:
        with _opened(database) as ledger:
            ledger.executemany("REPLACE INTO decisions VALUES (?, ?, ?, ?)", _rows(ledger, decision, [id_], number))

    await asyncio.to_thread(write)


def add_unknown(database: Path, decision: Decision, ids: Iterable[int], number: int) -> None:
    """Decisions that were made without this ledger, and that every copy below generation `number` is to get."""
    with _opened(database) as ledger:
        ledger.executemany("INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?)", _rows(ledger, decision, ids, number))


def covers(database: Path, lineage: str, number: int) -> bool:
    """Whether the ledger has been kept since that generation. Releases that keep none leave the number 0."""
    if not (number and file_of(database).exists()):
        return False
    with _opened(database) as ledger:
        since = "SELECT 1 FROM reached WHERE lineage = ? AND first_generation <= ?"
        return bool(ledger.execute(since, (lineage, number)).fetchone())


async def next_generation(tx: Transaction) -> None:
    if _database_of(tx.sql):
        await tx.write(update(generation).values(number=generation.c.number + 1))


async def note_generation(database: Database) -> None:
    if not (file := database.file):
        return
    async with database.reading() as sql:  # It sees only what is committed.
        position = (await sql.execute(_POSITION)).one()

    def write() -> None:
        with _opened(file) as ledger:
            ledger.execute(_REACH, position._asdict())

    await asyncio.to_thread(write)


async def missed(sql: AsyncConnection) -> Missed:
    own, database = (await sql.execute(_POSITION)).one(), _database_of(sql)
    assert database
    ledger_was_lost = own.number > 0 and not covers(database, own.lineage, own.number)
    refuse_if_unusable(database)
    with _opened(database) as ledger:
        ledger.execute(_REACH, own._asdict())
        reached = "SELECT generation, ran_at FROM reached WHERE lineage = ?"
        highest, last_ran_at = ledger.execute(reached, (own.lineage,)).fetchone()
        since = "SELECT fingerprint, about_erasure, blocked_id FROM decisions WHERE generation > ?"
        decisions = ledger.execute(since, (own.number,)).fetchall()
        salt, newest = _salt(ledger), ledger.execute(_NEWEST).fetchone()[0]
    # After going back to a release that keeps no ledger, the number stays 0 while the database moves on.
    ran_since = own.number == 0 and own.ran_at > last_ran_at
    erased = {fingerprint for fingerprint, about_erasure, _ in decisions if about_erasure}
    unblocked = {fingerprint for fingerprint, about_erasure, id_ in decisions if not about_erasure and id_ is None}
    known = await sql.scalars(select(people.c.id)) if erased else ()
    return Missed(
        play=own.played_on or (own.number < highest and not ran_since),
        erased=[id_ for id_ in known if _fingerprint(id_, salt) in erased],
        blocked=[id_ for _, _, id_ in decisions if id_ is not None],
        unblocked=[id_ for id_ in await sql.scalars(select(blocked.c.id)) if _fingerprint(id_, salt) in unblocked],
        newest_generation=max(newest, 1),
        ledger_was_lost=ledger_was_lost,
    )


async def mark_caught_up(tx: Transaction, missed: Missed) -> None:
    """The ledger also learns of the blocks that are older than it is."""
    await tx.write(update(generation).values(number=missed.newest_generation, played_on=False))
    if database := _database_of(tx.sql):
        add_unknown(database, "block", await tx.blocked(), missed.newest_generation)


def _database_of(sql: AsyncConnection) -> Path | None:
    """PostgreSQL has no ledger."""
    return Path(str(sql.engine.url.database)) if sql.dialect.name == "sqlite" else None


@contextlib.contextmanager
def _opened(database: Path) -> Iterator[sqlite3.Connection]:
    """Commits on leaving. Raises `Fatal`."""
    file = file_of(database)
    try:
        if not file.exists():
            file.touch(0o600)
        with contextlib.closing(sqlite3.connect(file)) as ledger, ledger:
            ledger.executescript(_SET_UP)
            yield ledger
    except (OSError, sqlite3.Error) as error:
        raise (_damaged(file) if is_damage(error) else _unwritable(file, getattr(error, "strerror", error))) from None


def _damaged(file: Path) -> Fatal:
    return Fatal(f"{file} is damaged. Put its newest copy back, or delete it, and the bot begins a new one.")


def _unwritable(file: Path, reason: object) -> Fatal:
    return Fatal(f"{file} cannot be written ({reason}). Give it to the bot's user, and check the disk.")


def _rows(
    ledger: sqlite3.Connection, decision: Decision, ids: Iterable[int], number: int
) -> list[tuple[bytes, bool, int | None, int]]:
    salt, is_erasure, is_block = _salt(ledger), decision == "erase", decision == "block"
    return [(_fingerprint(id_, salt), is_erasure, id_ if is_block else None, number) for id_ in ids]


def _salt(ledger: sqlite3.Connection) -> bytes:
    ledger.execute("INSERT INTO salt SELECT ? WHERE NOT EXISTS (SELECT 1 FROM salt)", (secrets.token_bytes(16),))
    return bytes(ledger.execute("SELECT value FROM salt").fetchone()[0])


def _fingerprint(id_: int, salt: bytes) -> bytes:
    return hashlib.blake2b(str(id_).encode(), digest_size=16, salt=salt).digest()
