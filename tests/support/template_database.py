"""An empty SQLite database at this release's revision. Copying it is much cheaper than migrating a new one."""

import functools
import tempfile
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from bot.storage.database import migrating


def copy_template(location: str) -> None:
    """Unless the test has put a file of its own there."""
    if not Path(location).exists():
        Path(location).write_bytes(_migrated())


@functools.cache
def _migrated() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "template.db"
        with create_engine(f"sqlite:///{file}", poolclass=NullPool).begin() as connection:
            migrating.migrate(connection, "The template", None)
        return file.read_bytes()
