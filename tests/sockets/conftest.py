import asyncio
import contextlib

import aiohttp
import pytest

from tests.operating.serving import Listener
from tests.support.simulated_time import simulated_world
from tests.support.socket_page import SocketPage, table_opened_by


class Live(Listener):
    """The live table of one bot, and the pages that are opened on it."""

    def __init__(self, session):
        super().__init__()
        self.session, self.url, self.pages = session, f"http://{self.listen}/table/", []
        self.settings = {"listen": self.listen, "public_url": f"http://{self.listen}", "metrics": True}
        self._beats = []

    def page(self, player, table):
        self.pages.append(SocketPage(self.session, self.listen, player.user, table))
        return self.pages[-1]

    async def open(self, player, table=None):
        """By default, the table of their hand's Open table button."""
        table = table or table_opened_by([m for m in player.sees() if any(b.web_app for b in m.buttons)][-1])
        return await self.page(player, table).connect()

    async def open_all(self, players):
        return [await self.open(player) for player in players]

    def keep_beating(self, page):
        self._beats.append(asyncio.create_task(page.keep_beating()))

    async def aclose(self):
        for beat in self._beats:
            beat.cancel()
        for page in self.pages:
            await page.close()


@contextlib.asynccontextmanager
async def with_pages(folder, **settings):
    """A world in simulated time, and its live table."""
    async with aiohttp.ClientSession() as session:
        live = Live(session)
        async with simulated_world(folder, **live.settings, **settings) as world, contextlib.aclosing(live):
            yield world, live


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def live(stopped_world, session):
    async with contextlib.aclosing(Live(session)) as live:
        yield live


@pytest.fixture
async def world(stopped_world, live):
    await stopped_world.start(**live.settings)
    return stopped_world
