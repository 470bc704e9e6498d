"""A restore, by command or by hand, revives nothing, and one that fails loses nothing."""

import asyncio
import contextlib
import itertools
import os
import re
import shutil
import signal
import sqlite3
import sys
from pathlib import Path

import pytest

from bot.errors import Fatal
from tests.operating.commands import doctors_verdict, files, run, shut, zero_a_page
from tests.released.restore import Release
from tests.support.screens import labelled
from tests.support.steps import LONG_GAME, lose
from tests.support.turns import play

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]

NOTICE = "go back to a backup"


@pytest.fixture(params=["backup, restore", "backup, cp", "cp, cp", "sqlite3, restore"])
def way(request):
    """How the copy is made, and how it is put back."""
    return request.param.split(", ")


async def copy_out(world, way, **settings):
    copy = world.folder / "copy.db"
    await world.settle()
    if way[0] == "backup":
        await run("backup", copy, database=world.database)
    elif way[0] == "sqlite3":
        with contextlib.closing(sqlite3.connect(world.database)) as sql:
            sql.execute("VACUUM INTO ?", (str(copy),))
    else:
        await shut(world)
        shutil.copy(world.database, copy)
        await world.start(**settings)
    return copy


def copy_in(copy, database):
    for suffix in ("", "-wal", "-shm"):
        Path(database + suffix).unlink(missing_ok=True)
    shutil.copy(copy, database)


async def put_back(world, way, copy, **settings):
    await shut(world)
    if way[1] == "restore":
        await run("restore", copy, database=world.database)
    else:
        copy_in(copy, world.database)
    await world.start(**settings)


async def erase(player):
    page = await player.ask("/privacy")
    await player.press(page, "Erase my data")
    await player.tap(page, "Yes, erase")


def notices(player, chat=None):
    return [message for message in player.sees(chat) if NOTICE in message.text]


async def test_a_game_is_not_played_on_and_everyone_is_told_once_and_can_start_another(world, stack, way):
    stack(*LONG_GAME[:2])
    (anna, boris, waiting), group = await world.club(3, pictures=True)
    board = await world.deal([anna, boris], group)
    await waiting.press(board, "Next game")
    copy = await copy_out(world, way)
    await play([anna, boris], 1)
    old_hand, old_button = boris.hand, boris.whole_move
    await put_back(world, way, copy)

    await world.until(lambda: all(map(notices, (anna, boris, waiting))) and notices(anna, group))
    await world.settle()
    assert not (anna.playing or boris.playing or board.buttons)
    assert "closed" in await boris.forge(old_hand, old_button.data)
    await world.stop()
    await world.start()
    await waiting.press(notices(anna, group)[0], "New table")
    assert labelled(group.messages[-1], "Join")
    assert [len(notices(player)) for player in (anna, boris, waiting)] == [1, 1, 1]
    assert await world.db.records() == []


async def test_someone_who_was_only_called_loses_the_buttons_and_is_not_rung_again(world, stack):
    way = "backup", "restore"
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    await anna.say("/call", group)
    call = boris.sees()[-1]
    assert labelled(call, "Not today")
    await put_back(world, way, await copy_out(world, way))
    await world.until(lambda: notices(anna, group))
    await world.settle()
    assert (call.buttons, boris.sees()[-1]) == ([], call)


async def test_the_command_also_closes_the_hands_of_games_dealt_since_the_backup(world):
    way = "backup", "restore"
    copy = await copy_out(world, way)
    players, _, board = await world.game()
    await put_back(world, way, copy)
    await world.until(lambda: all(map(notices, players)) and not board.buttons)
    assert not any(player.playing for player in players)


async def test_nobody_who_erased_themselves_comes_back_and_no_block_is_lifted(stopped_world, stack, way):
    world = stopped_world
    owner = await world.player("Olga", started=False)
    settings = {"owners": frozenset({owner.id})}
    await world.start(**settings)
    (leaver, boris, pest, pardoned), group = await world.club(4)
    await lose(world, stack, [leaver, boris], group, leaver)
    await world.deal([leaver, boris], group)
    await owner.say(f"/admin block {pardoned.id}")
    copy = await copy_out(world, way, **settings)
    await erase(leaver)
    await owner.say(f"/admin block {pest.id}")
    await owner.say(f"/admin unblock {pardoned.id}")

    for earlier in range(2):
        await put_back(world, way, copy, **settings)
        await world.until(lambda earlier=earlier: notices(boris, group)[earlier:])
        count = (await boris.say("/duraks all", group))[-1].text
        assert "Boris" in count and leaver.name not in count
        assert await world.db.sql("SELECT id FROM blocked") == [(pest.id,)]
    assert not notices(leaver)

    def traces():
        stored = b"".join(file.read_bytes() for file in world.folder.glob("durak.db*") if file.is_file())
        return str(leaver.id).encode() in stored or leaver.id.to_bytes(6).lstrip(b"\0") in stored

    await world.pass_time(6)
    await world.until(lambda: not traces())


async def test_someone_who_came_back_before_the_backup_is_not_erased_again(world, stack):
    players, group = await world.club()
    await erase(players[0])
    await players[0].ask("/start")
    await lose(world, stack, players, group, players[0])
    way = "backup", "cp"
    await put_back(world, way, await copy_out(world, way))
    assert "Anna: 1 of 1" in (await players[1].say("/duraks all", group))[-1].text


@pytest.mark.slow
async def test_an_erasure_holds_from_the_moment_that_it_is_confirmed(stopped_world):
    world = stopped_world
    async with world.process():
        anna = await world.player()
        copy = await copy_out(world, ["sqlite3"])
        await erase(anna)
    await world.db.close()
    for update in world.sandbox.updates.pending():  # Or the bot would hear of it again.
        world.sandbox.updates.remove(update)
    copy_in(copy, world.database)
    await world.start()
    assert await world.db.sql("SELECT id FROM people") == []


async def test_a_backup_from_an_earlier_release_has_its_games_closed(stopped_world):
    world, old = stopped_world, Release(stopped_world, "0001")
    await old.restore()
    await world.db.sql("UPDATE screens SET shown = 0, seen_turn = 0")  # As those releases left each backup.
    await world.start()
    await world.until(lambda: notices(old["Boris"]))
    assert await world.db.sql("SELECT id FROM tables") == []


async def test_a_restore_that_cannot_be_made_says_why_and_changes_nothing(world, tmp_path):
    copy = await copy_out(world, ["backup"])
    with pytest.raises(Fatal, match="Another durak-bot is using"):
        await run("restore", copy, database=world.database)
    await shut(world)
    damaged, newer, foreign, empty = (tmp_path / f"{name}.db" for name in ("damaged", "newer", "foreign", "empty"))
    zero_a_page(shutil.copy(copy, damaged), "games")
    empty.touch()
    for file, change in [
        (shutil.copy(copy, newer), "UPDATE alembic_version SET version_num = '9999'"),
        (foreign, "CREATE TABLE recipes (name)"),
    ]:
        sqlite3.connect(file).executescript(change).connection.close()
    before = files(tmp_path)
    for arguments, reason in [
        ([], "no sound backup"),
        ([tmp_path / "nothing.db"], "is missing"),
        ([empty], "is empty"),
        ([damaged], "is damaged"),
        ([newer], "newer release"),
        ([foreign], "not a backup of durak-bot"),
        ([world.database], "the database itself"),
    ]:
        with pytest.raises(Fatal, match=reason):
            await run("restore", *arguments, database=world.database)
    with pytest.raises(Fatal, match="its own tools"):
        await run("restore", database="postgresql://127.0.0.1/durak")
    assert files(tmp_path) == before


async def test_a_restore_leaves_the_operators_folders_alone(world):
    copy = await copy_out(world, ["backup"])
    (mine := world.folder / ".partial-download").mkdir()
    await put_back(world, ["backup", "restore"], copy)
    assert mine.exists()


async def an_old_backup_and_later_decisions(world):
    """A backup, and then a block and an erasure, all under 0.2.0. Returns the backup."""
    old = await Release(world, "0002").restore()
    await world.db.close()
    copy = shutil.copy(world.database, world.folder / "copy.db")
    await world.db.sql("INSERT INTO blocked VALUES (777, 0)")
    await world.db.sql("DELETE FROM people WHERE id = :id", id=old["Boris"].id)
    await world.db.close()
    return copy


async def test_what_was_decided_under_an_earlier_release_is_carried_over(stopped_world):
    world = stopped_world
    copy = await an_old_backup_and_later_decisions(world)
    people = await world.db.sql("SELECT id FROM people")
    await world.db.close()
    assert "may be undone" not in (await run("restore", copy, database=world.database)).output
    await world.start()
    assert await world.db.sql("SELECT id FROM people") == people
    assert (777,) in await world.db.sql("SELECT id FROM blocked")


async def test_the_ledger_learns_the_blocks_of_an_earlier_release_and_restore_says_what_it_cannot_know(stopped_world):
    world = stopped_world
    copy = await an_old_backup_and_later_decisions(world)
    await world.start()
    await shut(world)
    (world.folder / "durak.db").write_bytes(b"x" * 8192)
    assert "may be undone" in (await run("restore", copy, database=world.database)).output
    await world.start()
    assert (777,) in await world.db.sql("SELECT id FROM blocked")


async def test_undoing_a_restore_erases_nobody(world):
    way = "backup", "restore"
    await world.player("Anna")
    copy = await copy_out(world, way)
    await world.player("Boris")
    await put_back(world, way, copy)
    await world.pass_time(600)
    await put_back(world, way, next(world.folder.glob("*.backups/*-replaced-*.db")))
    assert await world.db.sql("SELECT name FROM people ORDER BY name") == [("Anna",), ("Boris",)]


async def test_a_lost_ledger_is_not_passed_over_in_silence(world, caplog):
    copy = await copy_out(world, ["backup"])
    await shut(world)
    for name in ("durak.db", "durak.db.ledger"):
        (world.folder / name).unlink()
    assert "may be undone" in (await run("restore", copy, database=world.database)).output
    await world.start()
    assert "ledger was missing or empty" in caplog.text


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda file: file.write_bytes(b"x" * 8192), "is damaged.*delete it"),
        (lambda file: os.truncate(file, 6000), "is damaged.*delete it"),
        (lambda file: (file.unlink(), file.mkdir()), "cannot be written.*bot's user"),
    ],
    ids=["overwritten", "cut short", "unwritable"],
)
async def test_an_unusable_ledger_is_shown_while_play_goes_on_and_stops_the_next_start(
    stopped_world, listener, caplog, spoil, advice
):
    world, ledger = stopped_world, stopped_world.folder / "durak.db.ledger"
    world.expected_errors.append("durak.db.ledger")
    await world.start(listen=listener.listen)
    players, _, _ = await world.game()
    spoil(ledger)
    await world.pass_time(11)
    await world.until(listener.database_fails)
    await play(players, 2)
    await shut(world)
    assert len(re.findall(advice, caplog.text)) == 1
    assert re.search(advice, await doctors_verdict(world))
    with pytest.raises(Fatal, match=advice):
        await world.start()
    ledger.rename(world.folder / "spoilt")
    await world.start()


TROUBLED_RESTORES = """
import os, resource, signal, sys

import alembic.script, bot.config.settings, sqlalchemy.dialects.sqlite, bot.storage.maintenance.restoring
from bot.cli import main


def restore(trouble):
    steps = 0

    def count(event, arguments):
        nonlocal steps
        if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect"):
            steps += 1
            if str(steps) == trouble:
                os.kill(os.getpid(), signal.SIGKILL)

    if trouble == "full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
    sys.addaudithook(count)
    sys.stdout = sys.stderr
    main()


while trouble := sys.stdin.readline().strip():
    if not os.fork():
        restore(trouble)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""
"""For each line of input the real command, on a full disk or killed before its Nth step. Prints its exit status."""


def people_in(file):
    """Read from a copy, so that a log is left where it is."""
    folder = file.parents[2] / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for part in file.parent.glob(f"{file.name}*"):
        if part.is_file():
            shutil.copy(part, folder)
    with contextlib.closing(sqlite3.connect(folder / file.name)) as sql:
        return {name for (name,) in sql.execute("SELECT name FROM people")}


@pytest.mark.slow
async def test_a_restore_that_is_killed_at_any_step_or_fills_the_disk_loses_nothing(world, tmp_path):
    await world.player("Anna")
    copy = await copy_out(world, ["backup"])
    await world.player("Boris")
    crashed, folder = tmp_path / "crashed", tmp_path / "a" / "host"
    database = folder / "durak.db"
    shutil.copytree(tmp_path, crashed, ignore=shutil.ignore_patterns("crashed", "copy.db"))  # With its log.
    await shut(world)
    restores = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", TROUBLED_RESTORES, "restore", copy),
        env=os.environ | {"DURAK_DATABASE": str(database)},
        **dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE),
    )
    try:
        for trouble in itertools.chain(["full"], itertools.count(1)):
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(crashed, folder)
            restores.stdin.write(f"{trouble}\n".encode())
            if (status := int(await restores.stdout.readline())) == 0:
                break
            assert status == (1 if trouble == "full" else -signal.SIGKILL)
            if not database.exists():
                with pytest.raises(Fatal, match="cut short"):
                    await world.start(database=str(database))
            await run("restore", copy, database=database)
            assert people_in(database) == {"Anna"}
            assert {"Anna", "Boris"} in map(people_in, folder.glob("*.backups/*-replaced-*.db"))
            assert not list(folder.glob(".*partial*"))
    finally:
        _, said = await restores.communicate(b"\n")
    assert trouble > 10
    assert said.startswith(b"The restore failed, and nothing is lost.")
