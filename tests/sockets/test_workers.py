"""Pages on different workers, which share only PostgreSQL."""

import pytest

from bot.live import hub
from tests.sockets.workers import two_workers
from tests.support.screens import table_of
from tests.support.socket_page import request
from tests.support.steps import LONG_GAME


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
async def two(stopped_world, session, stack):
    """Anna's and Boris's pages, each on a worker of its own. Anna is to lead."""
    world = stopped_world
    stack(*LONG_GAME[:2])
    async with two_workers(world, session) as workers:
        players, _, _ = await world.game()
        yield [await worker.open(player) for worker, player in zip(workers, players, strict=True)]


async def listeners(world):
    return await world.db.sql(
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT pg_notify)'"
    )


async def test_a_move_is_news_at_once_on_the_other_worker_also_after_a_lost_connection(stopped_world, two, monkeypatch):
    world, (anna, boris) = stopped_world, two

    async def never(_):
        pass

    monkeypatch.setattr(hub.Hub, "_compare_versions", never)
    before = await listeners(world)
    for (pid,) in before:
        await world.db.sql(f"SELECT pg_terminate_backend({pid})")

    async def replaced():
        return len(set(await listeners(world)) - set(before)) == len(before) == 2

    await world.until(replaced)
    lead = request(anna.table, anna.state["game"]["uses"]["7d"][0]["command"])
    await anna.send(lead)
    await world.until(lambda: boris.state["myTurn"])

    anna.listen = boris.listen
    assert (await (await anna.connect()).send(lead))["ok"]  # The other worker knows it as done.
    assert await world.db.moves() == ["0 attack 7d"]


async def test_news_that_is_lost_is_found_in_the_rows(stopped_world, two, monkeypatch):
    world, (anna, boris) = stopped_world, two
    monkeypatch.setattr("bot.storage.cluster.notifications._NOTIFY", "SELECT CAST($1 AS text)")
    await anna.play("7d")
    world.clock.advance(3)
    await world.until(lambda: boris.state["myTurn"])


async def test_a_page_follows_a_rematch_that_another_worker_has_opened(stopped_world, two):
    world, (anna, boris) = stopped_world, two
    await anna.ask((await anna.press("going"))["choices"][0]["command"])
    await anna.press("again")
    world.clock.advance(3)
    await world.until(lambda: boris.table == anna.table)
    await boris.press("join")
    await world.until(lambda: anna.state["stage"] == "playing")


async def test_a_page_follows_its_player_to_a_seat_taken_in_a_chat_on_whichever_worker(stopped_world, two):
    world, (anna, boris) = stopped_world, two
    await anna.ask((await anna.press("going"))["choices"][0]["command"])
    players = [world.person(page.user) for page in two]
    lobby = await world.lobby(players, await world.text_group(players))
    world.clock.advance(3)
    await world.until(lambda: anna.table == boris.table == table_of(lobby))
