"""Updates that reach two workers at the same moment: nothing deadlocks, and nothing is lost."""

import asyncio
import contextlib

import asyncpg
import pytest

from bot.storage.cluster.locks import Lock
from tests.operating.serving import Listener
from tests.operating.test_workers import balance, worker
from tests.support.screens import results_in
from tests.support.steps import doom, lose
from tests.support.turns import play, press_a_move
from tests.support.waiting import until

_SLOW_WRITES = """
    CREATE FUNCTION dawdle() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(0.05); RETURN NULL; END' LANGUAGE plpgsql;
    CREATE TRIGGER dawdle AFTER INSERT OR UPDATE ON updates EXECUTE FUNCTION dawdle();
"""
_DEADLOCKS = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
async def workers(stopped_world):
    listeners = [Listener(), Listener()]
    balance(stopped_world, listeners)
    stopped_world.sandbox.webhook.timeout = 20
    async with contextlib.AsyncExitStack() as stack:
        for listener in listeners:
            await stack.enter_async_context(worker(stopped_world, listener))
        yield listeners
    assert await stopped_world.db.sql(_DEADLOCKS) == [(0,)]


@pytest.fixture
def world(stopped_world, workers):
    return stopped_world


async def slow_down_commits(world):
    """So that two updates sent together are sure to overlap."""
    connection = await asyncpg.connect(world.database)
    await connection.execute(_SLOW_WRITES)
    await connection.close()


async def test_a_rename_does_not_undo_a_mute(world):
    players, group = await world.club(4)
    await slow_down_commits(world)
    for player in players:
        player.user.send(player.user.chat, "/settings talk off")
        player.user.name += " B."
        player.user.send(group, "/help")
        await world.settle()
    assert await world.db.sql("SELECT count(*) FROM people WHERE mutes_talk") == [(4,)]


async def test_an_erasure_beside_a_friends_play_again_leaves_no_name(world, stack):
    for first in (0, 1):
        (anna, boris), group = await world.club()
        await lose(world, stack, [anna, boris], group, anna)
        page = await anna.ask("/privacy")
        await anna.press(page, "Erase my data")
        if first == 0:
            await slow_down_commits(world)
        presses = [(anna, page, "Yes, erase"), (boris, results_in(group)[-1], "Play again")]
        await asyncio.gather(*(who.tap(message, label) for who, message, label in presses[first:] + presses[:first]))
        await world.settle()
        assert "Anna" not in boris.sees(group)[-1].text
        assert await world.db.sql("SELECT 1 FROM people WHERE id = :id", id=anna.id) == []


async def test_next_game_while_both_of_a_groups_tables_move(world, stack):
    players, group = await world.club(8)
    doom(stack, 2, 0)
    await world.deal(players[:2], group)
    await world.deal(players[2:4], group)
    await slow_down_commits(world)
    board = players[0].sees(group)[-1]
    ids = [id_ for (id_,) in await world.db.sql("SELECT id FROM tables WHERE stage = 'playing'")]
    taps = [player.user.press_data(board, f"join {ids[n % 2]}") for n, player in enumerate(players[4:])]
    taps += [await press_a_move(players[:2]), await press_a_move(players[2:4])]
    await asyncio.gather(*(tap.answered(20) for tap in taps))
    await asyncio.gather(play(players[:2]), play(players[2:4]))
    assert len(await world.db.records()) == 2
    assert all("Anna" in player.sees()[-1].text for player in players[4:])


async def test_a_deadlock_is_logged_and_counted_and_loses_nothing(stopped_world, listener, caplog):
    world = stopped_world
    await world.start(listen=listener.listen)
    players, _, _ = await world.game()
    outsider = await asyncpg.connect(world.database)
    try:
        await outsider.execute("SET deadlock_timeout = '20s'; BEGIN; LOCK TABLE updates IN EXCLUSIVE MODE")
        tap = await press_a_move(players)
        await until(lambda: world.db.sql("SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'updates'::regclass"))
        await outsider.execute("SELECT 1 FROM tables FOR UPDATE; COMMIT")
    finally:
        await outsider.close()
    await tap.answered(20)
    assert len(await world.db.moves()) == 1
    assert (await listener.metrics())["durak_deadlocks_total"] == 1
    assert "broke a deadlock" in caplog.text


@pytest.mark.parametrize("job", ["the end of an erasure", "pruning tables", "pruning calls"])
async def test_no_background_job_writes_rows_whose_lock_another_worker_holds(stopped_world, job):
    world, user = stopped_world, 4242
    await world.start()
    lock, rows, left = {
        "the end of an erasure": (
            Lock.TABLE.key("t"),
            f"INSERT INTO screens (table_id, chat, shard, wanted) VALUES ('t', {user}, 0, 0);"
            f" INSERT INTO erasures VALUES ({user}, 0)",
            "screens",
        ),
        "pruning tables": (Lock.TABLE.key("t"), "INSERT INTO tables (id, stage, state) VALUES ('t', '', '')", "tables"),
        "pruning calls": (Lock.PERSON.key(user), f"INSERT INTO calls VALUES ('v', {user}, 1, false, -1e6)", "calls"),
    }[job]
    other = await asyncpg.connect(world.database)
    try:
        await other.execute(f"SELECT pg_advisory_lock({lock}); {rows}")
        await world.until(lambda: world.clock.game.running)
        world.clock.advance(61)
        await until(lambda: world.db.sql("SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'advisory'"))
        assert await other.fetch(f"SELECT 1 FROM {left}")
    finally:
        await other.close()

    async def gone():
        return not await world.db.sql(f"SELECT 1 FROM {left}")

    await world.until(gone)
