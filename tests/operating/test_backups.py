"""The automatic backups."""

import asyncio
import os
import re
import shutil
import sqlite3
import stat
import threading
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.clock import DAY
from bot.errors import Fatal
from bot.storage.maintenance import soundness
from tests.operating.commands import doctors_verdict, files, run, shut, zero_a_page
from tests.released.restore import Release
from tests.support.database import Database
from tests.support.steps import lose
from tests.support.turns import play

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]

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


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))


async def test_a_daily_backup_is_private_and_is_what_restore_takes(stopped_world, folder, stack):
    world = stopped_world
    await world.start(backups=7)
    players, group = await world.club()
    for day, loser in enumerate(players, 1):
        await lose(world, stack, players, group, loser)
        await until_kept(world, folder, *range(1, day + 1))
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())] == [0o700, 0o600, 0o600]
    await lose(world, stack, players, group, players[0])
    await shut(world)

    assert "03-02-daily.db" in (await run("restore", database=world.database)).output
    await world.start()
    assert "Anna, Boris: 1 of 2" in (await players[1].ask("/duraks all", group)).text


@pytest.mark.parametrize("loss", ["missing", "empty", "without tables", "cut short", "a byte short", "overwritten"])
async def test_a_lost_database_stops_the_start_until_it_is_restored(stopped_world, folder, stack, loss):
    world, file = stopped_world, stopped_world.folder / "durak.db"
    await world.start(backups=7)
    players, group = await world.club()
    await lose(world, stack, players, group, players[0])
    await until_kept(world, folder, 1)
    await shut(world)
    whole = file.read_bytes()
    left = {"cut short": whole[: len(whole) // 2], "a byte short": whole[:-1], "overwritten": b"x" * len(whole)}
    file.write_bytes(left.get(loss, b""))
    if loss == "missing":
        file.unlink()
    elif loss == "without tables":
        sqlite3.connect(file).execute("VACUUM").connection.close()

    before = files(world.folder)
    for days in (7, 0):
        with pytest.raises(Fatal, match=f"durak-bot restore.*start afresh.*{folder}"):
            await world.start(backups=days)
    assert "durak-bot restore" in await doctors_verdict(world)
    assert files(world.folder) == before
    await run("restore", database=file)
    await world.start()
    assert "Anna: 1 of 1" in (await players[1].ask("/duraks all", group)).text


async def test_damage_in_any_table_or_index_stops_the_start_and_is_never_copied(stopped_world, folder):
    world, file, copy = stopped_world, stopped_world.folder / "durak.db", stopped_world.folder / "copy.db"
    await world.start(backups=7)
    await until_kept(world, folder, 1)
    names = await world.db.sql("SELECT name FROM sqlite_master WHERE rootpage")
    await shut(world)
    await run("backup", copy, database=file)
    whole, copied = file.read_bytes(), copy.read_bytes()
    assert ("games",) in names
    for (name,) in names:
        file.write_bytes(whole)
        zero_a_page(file, name)
        with pytest.raises(Fatal, match=r"is damaged.*durak-bot restore"):
            await world.start(backups=7)
        with pytest.raises(Fatal, match="is damaged"):
            await run("backup", copy, database=file)
    assert copy.read_bytes() == copied


@pytest.mark.parametrize("sign_of_use", ["a backup", "the ledger", "a replaced database"])
@pytest.mark.parametrize("loss", ["missing", "empty"])
async def test_any_sign_of_use_stops_an_empty_start_and_the_stated_way_starts_afresh(
    stopped_world, folder, sign_of_use, loss
):
    world, file = stopped_world, stopped_world.folder / "durak.db"
    owner = await world.player(started=False)
    await world.start(owners=frozenset({owner.id}))
    await owner.say("/admin block 777")
    await shut(world)
    if sign_of_use != "the ledger":
        folder.mkdir()
        shutil.copy(file, folder / f"2030-03-01-{'daily' if sign_of_use == 'a backup' else 'replaced-1'}.db")
    if sign_of_use == "a replaced database":
        (world.folder / "durak.db.ledger").unlink()
    file.unlink() if loss == "missing" else file.write_bytes(b"")

    with pytest.raises(Fatal, match=f"is {loss}") as refused:
        await world.start()
    assert f"is {loss}" in await doctors_verdict(world)
    for path in re.search("move (.*) away", str(refused.value))[1].split(" and "):
        shutil.move(path, path.replace("durak.db", "old"))
    await world.start()
    assert await world.db.sql("SELECT id FROM blocked") == []


async def test_with_backups_off_a_replaced_database_is_kept_for_a_day(stopped_world, folder):
    world = stopped_world
    await world.start(backups=0)
    folder.mkdir()
    for name in ("2030-02-28-replaced-115900000000.db", "2030-02-28-replaced-235900000000.db", "2030-01-01-daily.db"):
        (folder / name).touch()
    await on_day(world, 1, lambda: len(names(folder)) < 3)
    assert names(folder) == ["2030-01-01-daily.db", "2030-02-28-replaced-235900000000.db"]


async def test_going_back_a_release_and_upgrading_again_loses_nothing(stopped_world, folder, caplog):
    world, old = stopped_world, Release(stopped_world, "0002")
    await old.restore()
    await old.start(backups=7)
    await world.game()
    await shut(world)
    [first] = folder.glob("*-before-*.db")
    assert "it will bring back" in (await run("restore", first, database=world.database)).output

    world.clock.advance(60)  # What follows is what that release does as it runs.
    await world.db.sql("UPDATE game_clock SET ran_at = :now", now=world.clock.date())
    await world.db.sql("UPDATE screens SET shown = wanted")
    await world.db.sql("UPDATE people SET name = 'Xena' WHERE id = :id", id=old["Boris"].id)
    playing = "SELECT id FROM tables WHERE stage = 'playing' ORDER BY id"
    games = await world.db.sql(playing)
    await world.start(backups=7)
    assert await world.db.sql(playing) == games != []
    assert "earlier copy" not in caplog.text
    [second] = set(folder.glob("*-before-*.db")) - {first}
    assert first.exists() and ("Xena",) in await Database(str(second), pooled=False).sql("SELECT name FROM people")


async def test_a_migration_that_keeps_failing_leaves_one_backup(stopped_world, folder):
    await Release(stopped_world, "0002").restore()
    await stopped_world.db.sql("CREATE TABLE calls (in_the_way)")
    for _ in range(3):
        with pytest.raises(Fatal, match="already exists"):
            await stopped_world.start(backups=7)
    assert len(names(folder)) == 1


@pytest.mark.parametrize("found_by", ["the daily check", "a query"])
async def test_damage_found_later_is_shown_and_the_last_sound_backup_stays(
    stopped_world, folder, listener, monkeypatch, caplog, found_by
):
    world = stopped_world
    world.expected_errors += ["The database is damaged", "failed, and changed nothing"]
    await world.start(backups=3)
    anna = await world.player()
    for day in (1, 2, 3):
        await until_kept(world, folder, *range(1, day + 1))
    await shut(world)
    zero_a_page(Path(world.database), "results_by_user")
    zero_a_page(folder / "2030-03-03-daily.db", "games")
    monkeypatch.setattr(soundness, "_QUICKLY_CHECKED", 0)  # As if the file were too large for the start to read.
    await world.start(backups=3, listen=listener.listen)
    assert not await listener.database_fails()

    if found_by == "a query":
        await anna.say("/record")
    else:
        await on_day(world, 20, lambda: names(folder) == ["2030-03-02-daily.db"])
    assert await listener.database_fails()
    assert caplog.text.count("run `durak-bot restore`") == 1
    assert "is damaged" in await doctors_verdict(world)
    await shut(world)
    assert "03-02-daily.db" in (await run("restore", database=world.database)).output


async def test_a_damaged_backup_is_shown_by_doctor_and_made_again(stopped_world, folder):
    world, backup = stopped_world, folder / "2030-03-01-daily.db"
    await world.start(backups=7)
    await until_kept(world, folder, 1)
    await world.stop()
    zero_a_page(backup, "games")
    damaged = backup.stat().st_mtime_ns
    assert f"{backup} is damaged" in await doctors_verdict(world)
    await world.start(backups=7)
    await on_day(world, 1, lambda: any(file.stat().st_mtime_ns > damaged for file in folder.glob("*.db")))
    assert await doctors_verdict(world) == ""


async def test_backups_last_as_long_as_privacy_says(stopped_world, folder):
    world = stopped_world
    await world.start(backups=2)
    for language, words in {"en": "up to 2 days", "ru": "до 2 дней", "uk": "до 2 днів"}.items():
        assert words in (await (await world.player(language=language)).ask("/privacy")).text
    await until_kept(world, folder, 1)
    (folder / ".2030-03-01-daily.db.partial-crashed").mkdir()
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
    await on_day(world, 10, lambda: names(folder) == ["2030-03-03-daily.db"])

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
    [backup] = folder.glob("*-before-*.db")
    assert await Database(str(backup), pooled=False).sql("SELECT * FROM alembic_version") == [("0001",)]
    await run("restore", backup, database=world.database)
    assert await old.rows() | {"screens": []} == stored | {"screens": []}
