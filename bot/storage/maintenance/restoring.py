"""`durak-bot restore`: puts a backup in the database's place. The next start does the rest (`service/catching_up.py`).

The database is not touched until a checked copy lies beside it. For as long as that copy does, the bot does not start,
so a restore that is killed at any step has only to be run again.
"""

import contextlib
import shutil
import sqlite3
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import NullPool, create_engine, text

from bot.errors import Fatal
from bot.storage.database import migrating
from bot.storage.database.engine import lock
from bot.storage.maintenance import copying
from bot.storage.maintenance.backups import Backups
from bot.storage.maintenance.soundness import flaw, read_only_uri


class Restored(NamedTuple):
    backup: Path
    replaced: Path | None
    """Where the earlier database is now."""


def restore(backups: Backups, file: Path | None) -> Restored:
    """Without a `file`, the newest sound backup."""
    database, ready = backups.database, backups.half_restored
    try:
        with lock(database):
            backup = file or backups.newest_sound()
            if backup is None:
                raise Fatal(f"{backups.folder} holds no sound backup. Name a copy: durak-bot restore FILE")
            _refuse_if_unfit(backup, database)
            copying.delete_partial_copies(database.parent)
            with copying.checked_copy(backup, ready) as copy:
                if found := database.exists() and database.stat().st_size > 0:
                    _take_over_screens(copy, database)
            replaced = _set_aside(backups, found=found)
            copying.put_in_place(ready, database)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise Fatal(f"The restore failed, and nothing is lost. Mend this, and run it again: {reason}") from None
    return Restored(backup, replaced)


def _refuse_if_unfit(backup: Path, database: Path) -> None:
    if backup.resolve() == database:
        raise Fatal(f"{backup} is the database itself. Name a backup, or none for the newest.")
    if state := flaw(backup, in_a_hurry=True):  # Its copy is checked in full.
        raise Fatal(f"{backup} is {state}, so nothing was restored. Name another backup, or none for the newest.")
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(read_only_uri(backup), uri=True), poolclass=NullPool
    )
    with engine.connect() as sql:
        if migrating.foreign_tables(sql):
            raise Fatal(f"{backup} is not a backup of durak-bot, so nothing was restored.")
        migrating.refuse_if_newer(sql.scalar(text("SELECT version_num FROM alembic_version")), str(backup))


def _take_over_screens(copy: sqlite3.Connection, database: Path) -> None:
    """Only the database that is replaced knows the hands sent since the backup, if it can still be read."""
    with contextlib.suppress(sqlite3.DatabaseError), copy:
        copy.execute("ATTACH ? AS replaced", (read_only_uri(database),))
        its_older_copy = """
            UPDATE main.generation AS own SET played_on = 1 WHERE EXISTS (
                SELECT 1 FROM replaced.generation AS newer
                WHERE newer.lineage = own.lineage AND (own.played_on OR newer.number > own.number))
        """
        if copy.execute(its_older_copy).rowcount:
            copy.execute("""
                REPLACE INTO main.closed_screens (table_id, chat, venue, messages)
                SELECT table_id, screens.chat, venue, messages
                FROM replaced.screens JOIN replaced.tables ON tables.id = table_id
                WHERE venue IS NOT NULL AND screens.chat NOT IN (SELECT user_id FROM replaced.erasures)
            """)


def _set_aside(backups: Backups, *, found: bool) -> Path | None:
    database, kept = backups.database, backups.name_for_replaced()
    log = Path(f"{database}-wal")
    if found and log.exists():  # A crash left it. Folded in, it cannot be parted from its database by a kill.
        with contextlib.suppress(sqlite3.DatabaseError), contextlib.closing(sqlite3.connect(database)) as sql:
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    backups.folder.mkdir(0o700, exist_ok=True)
    Path(f"{database}-shm").unlink(missing_ok=True)
    if log.exists():
        shutil.move(log, f"{kept}-wal")
    return Path(shutil.move(database, kept)) if found else None
