"""/healthz and /metrics."""

import asyncio

import pytest

from bot.chat.outbound import chat_queue
from bot.storage.queries import outbox
from tests.support.turns import play


async def until_failing(world, listener, parts):
    async def as_expected():
        return await listener.failing_parts() == parts

    await world.until(as_expected)


@pytest.fixture
async def fast_world(stopped_world, listener):
    stopped_world.clock.speed = 20
    await stopped_world.start(listen=listener.listen)
    await stopped_world.player()
    await until_failing(stopped_world, listener, set())
    return stopped_world


@pytest.mark.sqlite_only
async def test_health_shows_that_updates_have_stopped_and_resumed(fast_world, listener):
    fast_world.sandbox.faults.outage = True
    fast_world.sandbox.updates.interrupt()
    await until_failing(fast_world, listener, {"intake"})
    fast_world.sandbox.faults.outage = False
    await until_failing(fast_world, listener, set())


@pytest.mark.sqlite_only
async def test_health_shows_that_the_sender_has_stopped_and_resumed(fast_world, listener, monkeypatch):
    go_on = asyncio.Event()

    async def stuck(*_):
        await go_on.wait()
        return []

    monkeypatch.setattr(outbox, "waiting_replies", stuck)
    await until_failing(fast_world, listener, {"sender"})
    go_on.set()
    await until_failing(fast_world, listener, set())


@pytest.mark.sqlite_only
async def test_health_shows_that_the_database_cannot_be_written(fast_world, listener):
    fast_world.expected_errors.append("The database is unavailable")

    async with fast_world.db.locked():
        await fast_world.until(listener.database_fails)
        assert "durak_moves_total" in await listener.metrics()
    await until_failing(fast_world, listener, set())


async def test_metrics_count_what_happened_and_name_nobody(stopped_world, listener):
    world = stopped_world
    await world.start(listen=listener.listen)
    players, group, _ = await world.game(pictures=True)
    await players[0].ask("/new")
    await world.settle()
    world.sandbox.faults.retry_after = 600
    world.sandbox.faults.next("429", chat=group)
    await play(players, 3)
    expected = {
        "durak_tables lobby": 1,
        "durak_tables playing": 1,
        "durak_moves_total": 3,
        "durak_tap_latency_seconds_count": 5,
        "durak_send_backlog": 1,
        "durak_telegram_429_total": 1,
    }

    async def counted():
        return expected.items() <= (await listener.metrics()).items()

    await world.until(counted)
    page = await listener.metrics_page()
    assert not any(str(detail) in page for detail in ("Anna", group.title, group.id, world.sandbox.token))


@pytest.mark.sqlite_only
async def test_health_is_served_without_metrics(stopped_world, listener):
    await stopped_world.start(listen=listener.listen, metrics=False)
    await stopped_world.player()
    await until_failing(stopped_world, listener, set())
    assert await listener.metrics_page() == "404: Not Found"


@pytest.mark.sqlite_only
async def test_a_call_that_telegram_holds_is_counted(stopped_world, listener, monkeypatch):
    await stopped_world.start(listen=listener.listen)
    anna = await stopped_world.player()
    await stopped_world.settle()
    assert (await listener.metrics())["durak_telegram_held_total"] == 0
    monkeypatch.setattr(chat_queue, "HELD_AFTER", 0.1)
    stopped_world.sandbox.faults.slow(0.2, method="sendMessage")
    await anna.say("/help")
    assert (await listener.metrics())["durak_telegram_held_total"] == 1
