"""`backup` and `move-to-postgres`."""

import asyncio
import shutil
import stat

import pytest
from typer.testing import CliRunner

from bot.cli import cli
from bot.errors import Fatal
from bot.storage.backups import Backups
from tests.released.restore import Release
from tests.support.turns import play

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]


async def run(*arguments, database):
    invocation = {"env": {"DURAK_DATABASE": str(database)}, "catch_exceptions": False}
    return await asyncio.to_thread(CliRunner().invoke, cli, list(map(str, arguments)), **invocation)


async def test_a_backup_of_a_running_bot_restores_its_game_and_redraws_the_hands(world, tmp_path):
    copy = tmp_path / "copy.db"
    players, _, _ = await world.game(pictures=True)
    await play(players, 3)
    await world.settle()
    assert (await run("backup", copy, database=world.database)).exit_code == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    hands = [(player.hand.text, player.hand.buttons) for player in players]
    await play(players, 3)
    await world.settle()
    await world.stop()

    restored = shutil.copy(copy, tmp_path / "restored.db")
    await world.start(database=str(restored))
    await world.until(lambda: [(player.hand.text, player.hand.buttons) for player in players] == hands)
    await play(players, 3)


async def test_a_backup_that_cannot_be_made_says_why_and_harms_nothing(world, tmp_path):
    earlier, letter = tmp_path / "earlier.db", tmp_path / "letter.txt"
    earlier.write_text("an earlier backup")
    letter.write_text("Dear Anna, " * 100)
    for database, target, reason in [
        (world.database, world.database, "overwrite the database"),
        (world.database, tmp_path / "no" / "folder.db", "No such file"),
        (world.database, tmp_path, "directory"),
        (world.database, letter, "not an earlier backup"),
        (tmp_path / "missing.db", earlier, "no database at"),
        (letter, earlier, "not a database"),
        ("postgresql://127.0.0.1/durak", earlier, "pg_dump"),
    ]:
        with pytest.raises(Fatal, match=reason):
            await run("backup", target, database=database)
    assert earlier.read_text() == "an earlier backup"


async def test_a_move_to_postgres_keeps_the_counts_and_the_game_in_progress(world, postgres):
    url = postgres.new_database()
    players, group, _ = await world.game(pictures=True)
    await players[0].resign()
    await world.settle()
    board = await world.deal(players, group)
    await play(players, 3)
    await world.settle()
    with pytest.raises(Fatal, match="Another durak-bot is using"):
        await run("move-to-postgres", url, database=world.database)
    await world.stop()

    assert "finished games: 1" in (await run("move-to-postgres", url, database=world.database)).output
    with pytest.raises(Fatal, match="already holds"):
        await run("move-to-postgres", url, database=world.database)
    await world.start(database=url)
    before = board.text
    await play(players, 1)
    await world.until(lambda: board.text != before)
    assert "Anna: 1 of 1" in (await players[1].ask("/duraks", group)).text


async def test_a_move_to_postgres_backs_up_a_file_that_it_must_migrate(stopped_world, postgres):
    await Release(stopped_world, "0001").restore()
    await run("move-to-postgres", postgres.new_database(), database=stopped_world.database)
    assert len(Backups(stopped_world.database, 7, stopped_world.clock).kept()) == 1
