"""Several webhook workers on one PostgreSQL database."""

import asyncio
import contextlib
import signal

import asyncpg
import pytest

from bot.storage.database.engine import open_database
from bot.storage.queries import outbox
from tests.operating.serving import Listener, help_request
from tests.support.postgres import Postgres
from tests.support.steps import time_out
from tests.support.turns import play, press_a_move, to_act
from tests.support.world import World

BALANCER = "https://127.0.0.1/hook"


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def balance(world, listeners):
    world.sandbox.webhook.timeout, world.sandbox.webhook.retry_delay = 1, 0.05
    world.sandbox.webhook.spread([listener.hook for listener in listeners])


@contextlib.asynccontextmanager
async def worker(world, listener):
    """One more worker in this process, on the world's clock."""
    stop, registered = asyncio.Event(), world.sandbox.counts["setWebhook"]
    running = world.run(stop, **listener.webhook(BALANCER))
    try:
        await world.until(lambda: world.sandbox.counts["setWebhook"] > registered)
        yield
    finally:
        stop.set()
        await running


@pytest.mark.slow
async def test_workers_may_start_together_and_any_of_them_takes_any_update(stopped_world):
    world, listeners = stopped_world, [Listener() for _ in range(3)]
    balance(world, listeners)
    world.sandbox.webhook.timeout = 20
    workers = [world.process(**listener.webhook(BALANCER)) for listener in listeners]
    async with contextlib.AsyncExitStack() as stack:
        for each in workers:
            stack.push_async_callback(each.kill)
        await asyncio.gather(*(each.start() for each in workers))
        await world.until(lambda: world.sandbox.counts["setWebhook"] == 3)
        players, _, _ = await world.game(pictures=True)
        await play(players, 6)
        assert [(await listener.metrics())["durak_moves_total"] for listener in listeners] == [2, 2, 2]

        posts = (listener.post(json=help_request(players[0])) for listener in listeners)
        assert await asyncio.gather(*posts) == [200] * 3
        await world.settle()
        assert sum("How to play" in message.text for message in players[0].sees()) == 1
        assert await asyncio.gather(*(each.stop() for each in workers)) == [0] * 3
    assert not any("ERROR" in each.log for each in workers)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
@pytest.mark.slow
async def test_a_game_goes_on_within_its_budget_when_its_sender_is_lost(stopped_world, blow):
    world, listeners = stopped_world, [Listener(), Listener()]
    first, second = (
        world.process(group_rate=60, private_rate=60, turn_seconds=290, **listener.webhook(BALANCER))
        for listener in listeners
    )
    balance(world, listeners[:1])
    world.sandbox.flood.private = world.sandbox.flood.group = 60
    world.sandbox.flood.burst = 4
    async with first:  # Alone at first, so it holds every chat.
        players, _, board = await world.game(pictures=True)
        async with second:
            balance(world, listeners)
            await play(players, 1)
            tap = await press_a_move(players)
            first.send(blow)
            await tap.answered(60)
            await world.until(world.db.idle, timeout=60)
            await play(players, 1)
            if blow is signal.SIGSTOP:
                first.send(signal.SIGCONT)
            await play(players, 1)
            await world.until(world.db.idle, timeout=60)
            assert len(await world.db.moves()) == 4
            assert sum(bool(player.choices) for player in players) == 1
            assert players[0].sees(board.chat) == [board]
            assert world.sandbox.statuses[429] == 0
            assert (first.running, second.running) == (blow is signal.SIGSTOP, True)


async def test_no_deadline_fires_twice(stopped_world):
    world, listeners = stopped_world, [Listener() for _ in range(3)]
    balance(world, listeners)
    async with contextlib.AsyncExitStack() as stack:
        for listener in listeners:
            await stack.enter_async_context(worker(world, listener))
        await world.game(pictures=True)
        await time_out(world)
        await world.pass_time(1)
        assert len(await world.db.moves()) == 1
        assert sum(seat["timeouts"] for seat in await world.db.seats()) == 1


@pytest.mark.slow
async def test_a_worker_that_froze_in_the_middle_of_a_statement_loses_its_locks(world):
    players, _, _ = await world.game(pictures=True)
    frozen = await asyncpg.connect(world.database, server_settings={"application_name": "durak-bot"})
    try:
        await frozen.execute("SET idle_in_transaction_session_timeout = '1s'")
        await frozen.execute("BEGIN; SELECT 1 FROM tables FOR UPDATE")
        await frozen.prepare("SELECT 2")
        await play(players, 1)
        assert len(await world.db.moves()) == 1
    finally:
        frozen.terminate()


async def test_a_thawed_sender_cannot_overwrite_what_its_successor_recorded(world):
    await world.game(pictures=True)
    await world.stop()
    rows = "SELECT table_id, chat, shown, messages FROM screens ORDER BY chat"
    before = await world.db.sql(rows)
    late = [outbox.Drawn(id_, chat, outbox.ScreenRow(shown - 1, "{}", 0, 0), False) for id_, chat, shown, _ in before]
    async with open_database(world.database) as database, database.writing() as sql:
        await outbox.record(sql, late, [])
    assert await world.db.sql(rows) == before


@pytest.mark.usefixtures("postgres")
@pytest.mark.slow
async def test_a_database_restart_is_ridden_out(tmp_path, listener):
    with Postgres() as server:
        async with World(server.new_database(), tmp_path) as world:
            await world.start(**listener.webhook())
            players, _, _ = await world.game(pictures=True)
            await play(players, 2)
            await to_act(players)
            await asyncio.to_thread(server.stop)
            tap = await press_a_move(players)
            await world.until(listener.database_fails)
            assert tap.answer is None
            await asyncio.to_thread(server.start)
            await tap.answered(60)
            await world.settle()
            await play(players, 2)
            assert len(await world.db.moves()) == 5
