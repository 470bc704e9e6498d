"""`backup` and `move-to-postgres`."""

import shutil
import stat

import pytest

from bot.errors import Fatal
from bot.storage.maintenance.backups import Backups
from tests.operating.commands import run
from tests.released.restore import Release
from tests.support.database import Database
from tests.support.turns import play
from tests.support.world import World

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]


async def test_a_backup_of_a_running_bot_is_private_and_its_game_is_closed_wherever_it_is_opened(world, tmp_path):
    copy = tmp_path / "copy.db"
    players, _, _ = await world.game()
    assert (await run("backup", copy, database=world.database)).exit_code == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    await world.stop()

    await world.start(database=str(copy))
    await world.until(lambda: not any(player.playing for player in players))


@pytest.mark.parametrize("way", ["cp", "backup and restore"])
async def test_a_stopped_bot_moves_with_its_game_even_to_a_host_where_another_was_tried(world, tmp_path, way):
    there, copy = tmp_path / "there.db", tmp_path / "copy.db"
    players, _, _ = await world.game()
    await world.stop()
    await world.db.close()
    async with World(str(there), tmp_path) as trial:
        for _ in range(3):
            await trial.start()
            await trial.game()
            await trial.stop()

    if way == "cp":
        shutil.copy(world.database, there)
    else:
        await run("backup", copy, database=world.database)
        await run("restore", copy, database=there)
    world.db = Database(str(there), pooled=False)
    await world.start(database=str(there))
    await play(players, 3)
    assert len(await world.db.moves()) == 3


async def test_a_restored_copy_is_not_moved_to_postgres_before_a_start_has_closed_its_games(world, tmp_path, postgres):
    await run("backup", tmp_path / "copy.db", database=world.database)
    with pytest.raises(Fatal, match="Start the bot on it once"):
        await run("move-to-postgres", postgres.new_database(), database=tmp_path / "copy.db")


async def test_a_backup_that_cannot_be_made_says_why_and_harms_nothing(world, tmp_path):
    earlier, letter = tmp_path / "earlier.db", tmp_path / "letter.txt"
    earlier.write_text("an earlier backup")
    letter.write_text("Dear Anna, " * 100)
    for database, target, reason in [
        (world.database, world.database, "overwrite the database"),
        (world.database, f"{world.database}.ledger", "overwrite the database"),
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
