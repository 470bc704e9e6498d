import asyncio
from dataclasses import replace

import pytest

from bot.clock import Clock
from bot.model.options import Timing
from bot.model.venue_id import GroupVenue
from bot.service.unit_of_work import Config, Service
from bot.storage.database.engine import open_database
from bot.storage.database.writer import Writer
from tests.model.tables import game_of
from tests.service.steps import as_a_use_case


@pytest.fixture
async def service(database):
    """With three games in progress: "a", "b" and "c"."""
    async with open_database(database) as opened:
        service = Service(
            Writer(opened, lambda: None), Config("durak_bot", Timing(60), "en", None), Clock(), thinker=None
        )
        writing = asyncio.create_task(service.writer.run())
        await service.run(start_games)
        yield service
        writing.cancel()
        await asyncio.wait([writing])


@as_a_use_case
async def start_games(work):
    for topic, id_ in enumerate("abc"):
        work.save(replace(game_of(2), id=id_, venue=GroupVenue(-100, topic)))
