"""Whether an SQLite file is whole. Nothing here changes the file."""

import contextlib
import sqlite3
import threading
from pathlib import Path
from typing import Literal

from bot.errors import Fatal
from bot.storage.database import schema

_QUICKLY_CHECKED = 32 * 2**20
_ARCHIVE = {table.name for table in (schema.games, schema.results, schema.totals, schema.past_totals, schema.rivals)}
_STEPS_BETWEEN_LOOKS = 100_000


def read_only_uri(file: Path) -> str:
    # With no log nobody is writing, and a plain reader would leave side files behind.
    return f"{file.resolve().as_uri()}?{'mode=ro' if Path(f'{file}-wal').exists() else 'immutable=1'}"


def is_damage(error: BaseException) -> bool:
    """The low byte of SQLite's code is the kind of error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_sound(file: Path, stop: threading.Event | None = None) -> bool:
    return condition(file, stop) == "sound"


def condition(
    file: Path, stop: threading.Event | None = None, *, in_a_hurry: bool = False
) -> Literal["sound", "missing", "empty", "damaged"]:
    """`in_a_hurry` leaves out a large file's finished games, which take long to read."""
    if not file.exists():
        return "missing"
    if not (size := file.stat().st_size):  # To open it would delete its log.
        return "empty"
    try:
        with contextlib.closing(sqlite3.connect(read_only_uri(file), uri=True)) as sql:
            sql.set_progress_handler(stop.is_set if stop else None, _STEPS_BETWEEN_LOOKS)
            tables = {name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            checks = ["integrity_check(1)"]
            if in_a_hurry and size > _QUICKLY_CHECKED:
                checks = [f"quick_check('{name}')" for name in tables & schema.metadata.tables.keys() - _ARCHIVE]
            # SQLite reads a last page that was cut short as if it ended in zeros.
            whole = size % sql.execute("PRAGMA page_size").fetchone()[0] == 0
            if not (whole and all(sql.execute(f"PRAGMA {check}").fetchone() == ("ok",) for check in checks)):
                return "damaged"
    except sqlite3.Error as error:
        if is_damage(error):
            return "damaged"
        raise Fatal(f"{file} could not be checked: {error}") from None
    return "sound" if tables else "empty"
