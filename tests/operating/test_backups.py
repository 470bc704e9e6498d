"""The automatic backups."""

import asyncio
import os
import shutil
import stat
import threading
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.clock import DAY
from bot.errors import Fatal
from bot.storage import copying
from tests.released.restore import Release
from tests.support.database import Database
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def folder(stopped_world):
    stopped_world.clock.set_date(NOON)
    return Path(f"{stopped_world.database}.backups")


def names(folder):
    return sorted(file.name for file in folder.glob("*"))


async def on_day(world, day, happened):
    world.clock.set_date(NOON + (day - 1) * DAY)
    await world.until(lambda: world.clock.advance(0) or happened())


async def until_kept(world, folder, *days):
    await on_day(world, days[-1], lambda: names(folder) == [f"2030-03-{day:02}-daily.db" for day in days])


def restore(world, backup):
    """As docs/running.md says."""
    for suffix in ("", "-wal", "-shm"):
        Path(world.database + suffix).unlink(missing_ok=True)
    shutil.copy(backup, world.database)


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))


async def test_a_daily_backup_is_private_and_restores_the_game(stopped_world, folder):
    world = stopped_world
    await world.start(backups=7)
    players, _, _ = await world.game()
    await play(players, 3)
    await world.settle()
    await until_kept(world, folder, 1)
    [backup] = folder.iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, backup)] == [0o700, 0o600]
    hands = [player.cards for player in players]
    await play(players, 3)
    await world.settle()
    assert [player.cards for player in players] != hands
    await world.stop()
    await world.db.close()

    restore(world, backup)
    await world.start()
    await world.until(lambda: [player.cards for player in players] == hands)
    await play(players, 3)


async def test_backups_last_as_long_as_privacy_says(stopped_world, folder):
    world = stopped_world
    await world.start(backups=2)
    for language, words in {"en": "up to 2 days", "ru": "до 2 дней", "uk": "до 2 днів"}.items():
        assert words in (await (await world.player(language=language)).ask("/privacy")).text
    await until_kept(world, folder, 1)
    (folder / f"{copying.PARTIAL}left-by-a-crash").mkdir()
    await until_kept(world, folder, 1, 2)
    await until_kept(world, folder, 2, 3)
    (folder / "2030-03-01-mine.db").touch()
    await on_day(world, 9, lambda: names(folder) == ["2030-03-01-mine.db", "2030-03-09-daily.db"])


async def test_a_clock_that_is_set_back_deletes_no_backup(stopped_world, folder):
    await stopped_world.start(backups=2)
    await until_kept(stopped_world, folder, 20)
    await on_day(stopped_world, 1, lambda: len(names(folder)) == 2 and names(folder)[0][0] != ".")
    await stopped_world.stop()
    assert names(folder) == ["2030-03-01-daily.db", "2030-03-20-daily.db"]


async def test_with_backups_off_none_is_made_or_promised(stopped_world, folder):
    await Release(stopped_world, "0001").restore()
    await stopped_world.start(backups=0)
    await stopped_world.pass_time(61)
    assert "days" not in (await (await stopped_world.player()).ask("/privacy")).text
    assert not folder.exists()


async def test_old_backups_make_room_but_the_last_stays_and_the_disk_is_not_filled(
    stopped_world, folder, monkeypatch, caplog
):
    world = stopped_world
    await world.start(backups=7)
    await until_kept(world, folder, 1)
    await until_kept(world, folder, 1, 2)
    os.truncate(folder / "2030-03-01-daily.db", 2**30)
    leave_free(monkeypatch, 2**20)
    await until_kept(world, folder, 2, 3)
    await on_day(world, 4, lambda: "no room for a backup" in caplog.text)
    assert names(folder) == ["2030-03-02-daily.db", "2030-03-03-daily.db"]
    await on_day(world, 10, lambda: not names(folder))
    assert caplog.text.count("no room for a backup") == 1

    leave_free(monkeypatch, 2**30)
    world.clock.advance(3600)
    await until_kept(world, folder, 10)


async def test_play_goes_on_during_a_backup_and_a_stop_leaves_no_half_of_one(stopped_world, folder, monkeypatch):
    world, copying_began, go_on = stopped_world, threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: (copying_began.set(), go_on.wait(30)))
    await world.start(backups=7)
    players, _, _ = await world.game()
    await on_day(world, 1, copying_began.is_set)
    await play(players, 3)
    await world.stop()
    go_on.set()
    await world.until(lambda: not names(folder))


async def test_a_migration_waits_for_a_backup_that_the_old_release_can_open(stopped_world, folder, monkeypatch):
    world, old = stopped_world, Release(stopped_world, "0001")
    await old.restore()
    stored = await old.rows()
    with monkeypatch.context() as patch:
        leave_free(patch, 0)
        with pytest.raises(Fatal, match=r"no room.*Nothing was migrated.*DURAK_BACKUPS=0"):
            await world.run(asyncio.Event(), backups=7)
    assert await old.rows() == stored

    await world.start(backups=7)
    await world.stop()
    [backup] = folder.glob("*-before-0003.db")
    assert await Database(str(backup), pooled=False).sql("SELECT * FROM alembic_version") == [("0001",)]
    restore(world, backup)
    assert await old.rows() | {"screens": []} == stored | {"screens": []}
