"""`durak-bot restore`: puts a backup in the database's place. The next start does the rest (`catching_up.py`).

The database is not touched until a checked copy lies beside it. For as long as that copy does, the bot does not start,
so a restore that is killed at any step has only to be run again.
"""

import contextlib
import glob
import shutil
import sqlite3
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import NullPool, create_engine, text

from bot.errors import Fatal
from bot.storage.database import migrating
from bot.storage.database.engine import lock
from bot.storage.database.schema import REVISION
from bot.storage.maintenance import copying, ledger
from bot.storage.maintenance.backups import Backups
from bot.storage.maintenance.soundness import condition, read_only_uri

# Whoever is missing from the replaced database is taken to be erased, so it must not be an older or unrelated one.
_GREW_FROM_THE_COPY = """
    SELECT NOT EXISTS (SELECT id FROM main.games EXCEPT SELECT id FROM replaced.games)
        AND (SELECT seconds FROM replaced.game_clock) >= (SELECT seconds FROM main.game_clock)
"""


class Restored(NamedTuple):
    backup: Path
    replaced: Path | None
    """Where the earlier database is now."""
    by_an_earlier_release: bool
    may_revive: bool
    """Neither the ledger nor the earlier database could tell of all erasures and blocks since the backup."""


def restore(backups: Backups, file: Path | None) -> Restored:
    """Without a `file`, the newest sound backup."""
    database, ready = backups.database, backups.half_restored
    try:
        with lock(database):
            backup = file or backups.newest_sound()
            if backup is None:
                raise Fatal(f"{backups.folder} holds no sound backup. Name a copy: durak-bot restore FILE")
            revision = _revision_if_fit(backup, database)
            ledger.refuse_if_unusable(database)
            copying.delete_partial_copies(database.parent, of=glob.escape(ready.name))
            with copying.checked_copy(backup, ready) as copy:
                known = ledger.covers(database, *_generation(copy, "main"))
                if found := database.exists() and database.stat().st_size > 0:
                    with contextlib.suppress(sqlite3.DatabaseError):  # It may be too damaged to read.
                        copy.execute("ATTACH ? AS replaced", (read_only_uri(database),))
                        known = known or _take_over_decisions(copy, database)
                        _take_over_screens(copy)
            replaced = _set_aside(backups, found=found)
            copying.put_in_place(ready, database)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise Fatal(f"The restore failed, and nothing is lost. Mend this, and run it again: {reason}") from None
    return Restored(backup, replaced, revision != REVISION, not known)


def _revision_if_fit(backup: Path, database: Path) -> str:
    if backup.resolve() == database:
        raise Fatal(f"{backup} is the database itself. Name a backup, or none for the newest.")
    if (state := condition(backup, in_a_hurry=True)) != "sound":  # Its copy is checked in full.
        raise Fatal(f"{backup} is {state}, so nothing was restored. Name another backup, or none for the newest.")
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(read_only_uri(backup), uri=True), poolclass=NullPool
    )
    with engine.connect() as sql:
        if migrating.foreign_tables(sql):
            raise Fatal(f"{backup} is not a backup of durak-bot, so nothing was restored.")
        revision = str(sql.scalar(text("SELECT version_num FROM alembic_version")))
    migrating.refuse_if_newer(revision, str(backup))
    return revision


def _take_over_decisions(copy: sqlite3.Connection, database: Path) -> bool:
    """Writes the blocks and erasures since the copy into the ledger. False if the replaced database cannot tell."""

    def ids(schema: str, table: str) -> set[int]:
        rows = copy.execute(f"SELECT id FROM {schema}.{table}") if _has(copy, schema, table) else ()
        return {id_ for (id_,) in rows}

    (lineage, number), (its_lineage, its_number) = _generation(copy, "main"), _generation(copy, "replaced")
    if lineage != its_lineage or its_number < number or not copy.execute(_GREW_FROM_THE_COPY).fetchone()[0]:
        return False
    blocked, erased = (
        ids("replaced", "blocked") - ids("main", "blocked"),
        ids("main", "people") - ids("replaced", "people"),
    )
    ledger.add_unknown(database, "block", blocked, number + 1)
    ledger.add_unknown(database, "erase", erased, number + 1)
    return True


def _take_over_screens(copy: sqlite3.Connection) -> None:
    """Only the database that is replaced knows the hands sent since the backup."""
    its_older_copy = """
        UPDATE main.generation AS own SET played_on = 1 WHERE EXISTS (
            SELECT 1 FROM replaced.generation AS newer
            WHERE newer.lineage = own.lineage AND (own.played_on OR newer.number > own.number))
    """
    with copy:
        if copy.execute(its_older_copy).rowcount:
            copy.execute("""
                REPLACE INTO main.closed_screens (table_id, chat, venue, messages)
                SELECT table_id, screens.chat, venue, messages
                FROM replaced.screens JOIN replaced.tables ON tables.id = table_id
                WHERE venue IS NOT NULL AND screens.chat NOT IN (SELECT user_id FROM replaced.erasures)
            """)


def _generation(copy: sqlite3.Connection, schema: str) -> tuple[str, int]:
    """The lineage and number. A release that kept none has what its migration would give it."""
    if not _has(copy, schema, "generation"):
        return "", 0
    lineage, number = copy.execute(f"SELECT lineage, number FROM {schema}.generation").fetchone()
    return lineage, number


def _has(copy: sqlite3.Connection, schema: str, table: str) -> bool:
    return bool(copy.execute(f"SELECT 1 FROM {schema}.sqlite_master WHERE name = ?", (table,)).fetchone())


def _set_aside(backups: Backups, *, found: bool) -> Path | None:
    database, kept = backups.database, backups.unused_name("replaced")
    log = Path(f"{database}-wal")
    if found and log.exists():  # A crash left it. Folded in, it cannot be parted from its database by a kill.
        with contextlib.suppress(sqlite3.DatabaseError), contextlib.closing(sqlite3.connect(database)) as sql:
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    backups.folder.mkdir(0o700, exist_ok=True)
    Path(f"{database}-shm").unlink(missing_ok=True)
    if log.exists():
        shutil.move(log, f"{kept}-wal")
    return Path(shutil.move(database, kept)) if found else None
