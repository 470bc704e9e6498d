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
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Fatal
from bot.storage.database.schema import blocked, generation, people
from bot.storage.database.transaction import Transaction
from bot.storage.maintenance.soundness import is_damage

Decision: TypeAlias = Literal["erase", "block", "unblock"]

_SET_UP = """
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS salt (value BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS reached (lineage TEXT PRIMARY KEY, generation INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS decisions (
        fingerprint BLOB, about_erasure INTEGER, blocked_id INTEGER, generation INTEGER NOT NULL,
        PRIMARY KEY (fingerprint, about_erasure)
    ) WITHOUT ROWID;
"""
_NEWEST = "SELECT max(generation) FROM (SELECT generation FROM reached UNION ALL SELECT generation FROM decisions)"


class Missed(NamedTuple):
    """What has happened since the database in place was copied."""

    play: bool
    erased: list[int]
    blocked: list[int]
    unblocked: list[int]
    newest_generation: int

    @property
    def anything(self) -> bool:
        return bool(self.play or self.erased or self.blocked or self.unblocked)


async def note(tx: Transaction, decision: Decision, id_: int) -> None:
    """Harmless if the transaction then fails: what was decided is tried again, and noted again."""
    if tx.sql.dialect.name != "sqlite":
        return
    await next_generation(tx)
    number = await tx.sql.scalar(select(generation.c.number))

    def write() -> None:
        with _opened(tx.sql) as ledger:
            row = _fingerprint(id_, _salt(ledger)), decision == "erase", id_ if decision == "block" else None, number
            ledger.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?)", row)

    await asyncio.to_thread(write)


async def next_generation(tx: Transaction) -> None:
    await tx.write(update(generation).values(number=generation.c.number + 1))


async def note_generation(sql: AsyncConnection) -> None:
    """`sql` must see only what is committed."""
    lineage, number = (await sql.execute(select(generation.c.lineage, generation.c.number))).one()

    def write() -> None:
        with _opened(sql) as ledger:
            ledger.execute("REPLACE INTO reached VALUES (?, ?)", (lineage, number))

    await asyncio.to_thread(write)


async def missed(sql: AsyncConnection) -> Missed:
    own = (await sql.execute(select(generation))).one()
    with _opened(sql) as ledger:
        reached = ledger.execute("SELECT max(generation) FROM reached WHERE lineage = ?", (own.lineage,)).fetchone()[0]
        since = "SELECT fingerprint, about_erasure, blocked_id FROM decisions WHERE generation > ?"
        decisions = ledger.execute(since, (own.number,)).fetchall()
        salt, newest = _salt(ledger), ledger.execute(_NEWEST).fetchone()[0]
    erased = {fingerprint for fingerprint, about_erasure, _ in decisions if about_erasure}
    unblocked = {fingerprint for fingerprint, about_erasure, id_ in decisions if not about_erasure and id_ is None}
    known = await sql.scalars(select(people.c.id)) if erased else ()
    return Missed(
        play=own.played_on or own.number < (reached or 0),
        erased=[id_ for id_ in known if _fingerprint(id_, salt) in erased],
        blocked=[id_ for _, _, id_ in decisions if id_ is not None],
        unblocked=[id_ for id_ in await sql.scalars(select(blocked.c.id)) if _fingerprint(id_, salt) in unblocked],
        newest_generation=max(newest or 0, own.number),
    )


async def mark_caught_up(tx: Transaction, missed: Missed) -> None:
    await tx.write(update(generation).values(number=missed.newest_generation, played_on=False))


@contextlib.contextmanager
def _opened(beside: AsyncConnection) -> Iterator[sqlite3.Connection]:
    """Commits on leaving."""
    file = Path(f"{beside.engine.url.database}.ledger")
    os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
    try:
        with contextlib.closing(sqlite3.connect(file)) as ledger, ledger:
            ledger.executescript(_SET_UP)
            yield ledger
    except sqlite3.Error as error:
        if is_damage(error):
            raise Fatal(
                f"{file} is damaged. Put a copy of it back, or delete it: a restore then undoes earlier erasures"
                " and blocks."
            ) from None
        raise


def _salt(ledger: sqlite3.Connection) -> bytes:
    ledger.execute("INSERT INTO salt SELECT ? WHERE NOT EXISTS (SELECT 1 FROM salt)", (secrets.token_bytes(16),))
    return bytes(ledger.execute("SELECT value FROM salt").fetchone()[0])


def _fingerprint(id_: int, salt: bytes) -> bytes:
    return hashlib.blake2b(str(id_).encode(), digest_size=16, salt=salt).digest()
