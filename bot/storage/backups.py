"""Automatic backups of an SQLite file, in a folder beside it: one a day, and one before each migration.

Each is named for its day in UTC, and that name alone says when it is deleted.
"""

import asyncio
import contextlib
import logging
import shutil
import threading
from datetime import UTC, date, datetime
from pathlib import Path

from bot.clock import HOUR, MINUTE, Clock
from bot.errors import Fatal
from bot.storage import copying
from bot.storage.schema import REVISION

log = logging.getLogger(__name__)

_SPARE = 64 * 2**20
"""Left free, besides the room that the database needs to be rebuilt or migrated."""


class Backups:
    def __init__(self, database: str, days: int, clock: Clock) -> None:
        self._database, self._days, self._clock = Path(database).expanduser().resolve(), days, clock
        self.folder = Path(f"{self._database}.backups")
        self._stopping = threading.Event()

    def kept(self) -> list[tuple[date, Path]]:
        """Oldest first. Files of other names are the operator's, and are left alone."""
        found = []
        for file in sorted([*self.folder.glob("*-daily.db"), *self.folder.glob("*-before-????.db")]):
            with contextlib.suppress(ValueError):
                found.append((date.fromisoformat(file.name[:10]), file))
        return found

    def must_give_way(self) -> list[Path]:
        """The backups to delete so that one more fits: the oldest, and never the last. Raises `Fatal` if none would."""
        size = sum(file.stat().st_size for file in (self._database, Path(f"{self._database}-wal")) if file.exists())
        short = 2 * size + _SPARE - shutil.disk_usage(self.folder if self.folder.exists() else self._database).free
        files = []
        for _, file in self.kept()[:-1]:
            if short > 0:
                files.append(file)
                short -= file.stat().st_size
        if short > 0:
            raise Fatal(f"There is no room for a backup in {self.folder}: free {short // 2**20 + 1} MiB on its disk")
        return files

    def before_migration(self) -> None:
        try:
            self._make(f"{self._today()}-before-{REVISION}.db", stop=None)
        except (Fatal, OSError) as error:
            raise Fatal(f"{error}. Nothing was migrated. To go on without a backup, set DURAK_BACKUPS=0.") from None

    async def run(self) -> None:
        try_at = float("-inf")
        try:
            while True:
                await self._clock.sleep(MINUTE)  # First, since a start has other things to catch up on.
                name = f"{self._today()}-daily.db"
                try:
                    await asyncio.to_thread(self._keep_up, name if self._clock.ticks() >= try_at else None)
                except (Fatal, OSError) as error:
                    if self._clock.ticks() >= try_at:
                        log.warning("The daily backup failed, and is tried again in an hour. %s.", error)
                        try_at = self._clock.ticks() + HOUR
        finally:
            self._stopping.set()

    def _keep_up(self, name: str | None) -> None:
        try:
            if name and not (self.folder / name).exists():
                self._make(name, self._stopping)
        finally:  # People were told when their data will be gone, so it goes even if no new copy could be made.
            for day, file in self.kept():
                if (self._today() - day).days >= self._days:
                    file.unlink()

    def _make(self, name: str, stop: threading.Event | None) -> None:
        self.folder.mkdir(0o700, exist_ok=True)
        for left_by_a_crash in self.folder.glob(f"{copying.PARTIAL}*"):
            shutil.rmtree(left_by_a_crash)
        for file in self.must_give_way():
            log.warning("The disk is nearly full, so the backup %s makes way for a new one.", file.name)
            file.unlink()
        copying.backup(str(self._database), self.folder / name, stop)
        log.info("The database is backed up to %s.", self.folder / name)

    def _today(self) -> date:
        return datetime.fromtimestamp(self._clock.date(), UTC).date()
