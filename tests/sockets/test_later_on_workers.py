"""A set time, with two workers that share only PostgreSQL."""

import pytest

from bot.clock import MINUTE
from tests.sockets.workers import two_workers
from tests.support.screens import table_of


@pytest.fixture
def database(postgres):
    return postgres.new_database()


async def test_a_weekly_game_that_is_set_on_a_page_goes_off_once(stopped_world, session):
    world = stopped_world
    async with two_workers(world, session) as workers:
        anna = await world.player()
        page = await workers[0].open(anna, table_of(await anna.ask("/new")))
        await page.ask({"do": "time", "part": "at", "value": str(20 * 60)})
        await page.ask({"do": "zone", "zone": "Europe/Berlin"})
        await page.ask({"do": "time", "part": "weekly", "value": "1"})
        starts_at = await world.until(lambda: next((each["at"] for each in page.state["details"] if "at" in each), 0))
        await world.pass_time(starts_at - world.clock.date() + MINUTE)
        await world.until(lambda: "Time to play" in page.state["prompt"])
        assert sorted(await world.db.sql("SELECT stage FROM tables")) == [("lobby",), ("planned",)]
