import aiohttp
import pytest

from tests.operating.serving import Listener
from tests.support.socket_page import SocketPage, table_opened_by


class Live(Listener):
    """The live table of one bot, and the pages that are opened on it."""

    def __init__(self, session):
        super().__init__()
        self.session, self.url, self.pages = session, f"http://{self.listen}/table/", []
        self.settings = {"listen": self.listen, "public_url": f"http://{self.listen}", "metrics": True}

    def page(self, player, table):
        self.pages.append(SocketPage(self.session, self.listen, player.user, table))
        return self.pages[-1]

    async def open(self, player, table=None):
        """By default, the table of their hand's Open table button."""
        table = table or table_opened_by([m for m in player.sees() if any(b.web_app for b in m.buttons)][-1])
        return await self.page(player, table).connect()

    async def open_all(self, players):
        return [await self.open(player) for player in players]


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def live(stopped_world, session):
    live = Live(session)
    yield live
    for page in live.pages:
        await page.close()


@pytest.fixture
async def world(stopped_world, live):
    await stopped_world.start(**live.settings)
    return stopped_world
