"""Automatic backups of an SQLite file, in a folder beside it: one a day, and one before each migration.

Each is named for its day in UTC, and that name says when it is deleted. But the newest sound one is never deleted.
"""

import asyncio
import contextlib
import filecmp
import logging
import shutil
import threading
from collections.abc import Iterable
from datetime import UTC, date, datetime
from pathlib import Path

from bot.clock import DAY, HOUR, MINUTE, Clock
from bot.errors import Fatal
from bot.storage.database.engine import Damage, sqlite_file
from bot.storage.database.schema import REVISION
from bot.storage.maintenance import copying, ledger
from bot.storage.maintenance.soundness import condition, is_sound

log = logging.getLogger(__name__)

_SPARE = 64 * 2**20
"""Left free, besides the room that the database needs to be rebuilt or migrated."""
_DATE = "????-??-??"
_BACKUPS = ("daily.db", "before-????.db", "before-????-*.db")
_REPLACED = "replaced-*.db*"


class Backups:
    def __init__(self, database: str, days: int, clock: Clock) -> None:
        """With 0 `days` no backup is made or deleted, and what a restore has replaced is kept for a day."""
        self.database, self._days, self._clock = sqlite_file(database), days, clock
        self.folder = Path(f"{self.database}.backups")
        self.half_restored = Path(f"{self.database}.restoring")
        self._stopping = threading.Event()

    def kept(self) -> list[Path]:
        """Oldest first. Files of other names are the operator's, and are left alone."""
        return [file for _, file in self._dated(*_BACKUPS)]

    def newest_sound(self) -> Path | None:
        return next((file for file in reversed(self.kept()) if is_sound(file, self._stopping)), None)

    def unused_name(self, kind: str) -> Path:
        return self.folder / f"{datetime.fromtimestamp(self._clock.date(), UTC):%Y-%m-%d-{kind}-%H%M%S%f}.db"

    def refuse_a_lost_database(self, *, in_a_hurry: bool) -> None:
        """A start must not pass off a lost database as a new one, whose backups would then displace the real ones."""
        if self.half_restored.exists():
            raise Fatal(f"A restore of {self.database} was cut short. Run `durak-bot restore` again.")
        its_ledger = ledger.file_of(self.database)
        was_used = its_ledger.exists() or self._dated(*_BACKUPS, _REPLACED)
        if was_used and (state := condition(self.database, in_a_hurry=in_a_hurry)) != "sound":
            left = [str(path) for path in (self.database, self.folder, its_ledger) if path.exists()]
            raise Fatal(
                f"{self.database} is {state}. Run `durak-bot restore{'' if self.kept() else ' FILE'}` to restore a"
                f" backup. To start afresh instead, move {' and '.join(left)} away."
            )

    def must_give_way(self) -> list[Path]:
        """The oldest backups, if one more fits only without them. Raises `Fatal` if it would not fit even then."""
        size = sum(file.stat().st_size for file in (self.database, Path(f"{self.database}-wal")) if file.exists())
        short = 2 * size + _SPARE - shutil.disk_usage(self.folder if self.folder.exists() else self.database).free
        files = []
        for file in self._all_but_the_newest_sound(self.kept()) if short > 0 else ():
            if short > 0:
                files.append(file)
                short -= file.stat().st_size
        if short > 0:
            raise Fatal(f"There is no room for a backup in {self.folder}: free {short // 2**20 + 1} MiB on its disk")
        return files

    def before_migration(self) -> None:
        """Always a fresh one: an earlier release may have run on the database since the last."""
        if not self._days:
            return
        file = self.folder / f"{self._today()}-before-{REVISION}.db"
        file = self.unused_name(f"before-{REVISION}") if file.exists() else file
        try:
            self._make(file, stop=None)
            for twin in self.kept():  # Or a migration that keeps failing would fill the disk.
                if twin != file and filecmp.cmp(twin, file, shallow=False):
                    twin.unlink()
        except (Fatal, OSError) as error:
            raise Fatal(f"{error}. Nothing was migrated. To go on without a backup, set DURAK_BACKUPS=0.") from None

    async def run(self, damage: Damage) -> None:
        """Checks the database and backs it up, once a day."""
        day, retry_at = None, float("inf")
        try:
            while True:
                await self._clock.sleep(MINUTE)  # First, since a start has other things to catch up on.
                if not (self._days or damage.found):
                    self._delete_replaced_after_a_day()
                if day == self._today() and self._clock.ticks() < retry_at:
                    continue
                day, retry_at = self._today(), self._clock.ticks() + HOUR
                try:
                    await asyncio.to_thread(self._keep_up, day, damage)
                    retry_at = float("inf")
                except (Fatal, OSError) as error:
                    log.warning("The daily backup failed, and is tried again in an hour. %s.", error)
        finally:
            self._stopping.set()

    def _keep_up(self, today: date, damage: Damage) -> None:
        file = self.folder / f"{today}-daily.db"
        try:
            if not is_sound(self.database, self._stopping):
                damage.report()
            elif self._days and not is_sound(file, self._stopping):
                self._make(file, self._stopping)
        finally:  # People were told when their data will be gone, so it goes even if no new copy could be made.
            dated = self._dated(*_BACKUPS, _REPLACED) if self._days else []
            expired = [old for day, old in dated if (today - day).days >= self._days]
            for old in self._all_but_the_newest_sound(expired) if expired else ():
                old.unlink()

    def _delete_replaced_after_a_day(self) -> None:
        """With no backups, people are told that nothing of theirs stays longer."""
        for _, file in self._dated(_REPLACED):
            with contextlib.suppress(ValueError, OSError):
                replaced_at = datetime.strptime(file.name.partition(".")[0], "%Y-%m-%d-replaced-%H%M%S%f")
                if self._clock.date() - replaced_at.replace(tzinfo=UTC).timestamp() >= DAY:
                    file.unlink()

    def _make(self, file: Path, stop: threading.Event | None) -> None:
        self.folder.mkdir(0o700, exist_ok=True)
        copying.delete_partial_copies(self.folder, of=f"{_DATE}-*.db")
        for old in self.must_give_way():
            log.warning("The disk is nearly full, so the backup %s makes way for a new one.", old.name)
            old.unlink()
        file.unlink(missing_ok=True)  # It is not sound.
        copying.backup(str(self.database), file, stop)
        log.info("The database is backed up to %s.", file)

    def _all_but_the_newest_sound(self, files: Iterable[Path]) -> list[Path]:
        spared = self.newest_sound()
        return [file for file in files if file != spared]

    def _dated(self, *patterns: str) -> list[tuple[date, Path]]:
        found = []
        for file in (file for pattern in patterns for file in self.folder.glob(f"{_DATE}-{pattern}")):
            with contextlib.suppress(ValueError, FileNotFoundError):
                found.append((date.fromisoformat(file.name[:10]), file.stat().st_mtime, file))
        return [(day, file) for day, _, file in sorted(found)]

    def _today(self) -> date:
        return datetime.fromtimestamp(self._clock.date(), UTC).date()
