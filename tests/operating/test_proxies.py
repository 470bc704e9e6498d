"""The standard proxy variables, against a proxy that knows only the sandbox."""

import asyncio
import base64

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.errors import Fatal
from tests.support.turns import play

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]


class Proxy:
    def __init__(self, sandbox, session):
        self.requests = []
        self.refusals = []
        """Statuses with which to answer the next edits, with a page of its own."""
        self.address = None
        self._sandbox, self._session = sandbox, session

    async def handle(self, request):
        self.requests.append(request)
        if request.method == "CONNECT":
            return web.Response(status=502)
        body = await request.read()
        if self.refusals and request.path.endswith("editMessageText"):
            return web.Response(status=self.refusals.pop(), text="<h1>Ask your administrator</h1>")
        headers = {"Content-Type": request.headers["Content-Type"]}
        async with self._session.post(self._sandbox.url + request.path, data=body, headers=headers) as reply:
            return web.Response(status=reply.status, body=await reply.read())


@pytest.fixture
async def proxy(stopped_world):
    async with aiohttp.ClientSession() as session:
        proxy = Proxy(stopped_world.sandbox, session)
        async with RawTestServer(proxy.handle) as server:
            proxy.address = f"127.0.0.1:{server.port}"
            yield proxy
            await stopped_world.stop()
            stopped_world.sandbox.updates.interrupt()


@pytest.mark.parametrize(
    ("variable", "login"), [("http_proxy", "me:word"), ("HTTP_PROXY", "я:пароль"), ("ALL_PROXY", "me:word")]
)
async def test_calls_go_through_the_proxy_with_its_password(stopped_world, proxy, monkeypatch, variable, login):
    monkeypatch.setenv(variable, f"http://{login}@{proxy.address}")
    await stopped_world.start()
    await stopped_world.player()
    assert any(request.path.endswith("sendMessage") for request in proxy.requests)
    assert proxy.requests[0].headers["Proxy-Authorization"] == f"Basic {base64.b64encode(login.encode()).decode()}"


async def test_https_is_tunnelled_through_https_proxy(stopped_world, proxy, monkeypatch, caplog):
    monkeypatch.setenv("HTTPS_PROXY", proxy.address)
    starting = asyncio.create_task(stopped_world.start(api_url=stopped_world.sandbox.url.replace("http", "https")))
    await stopped_world.until(lambda: "Proxy: HTTP 502" in caplog.text)
    starting.cancel()
    assert proxy.requests[0].method == "CONNECT"


async def test_no_proxy_is_honoured(stopped_world, proxy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    await stopped_world.start()
    await stopped_world.player()
    assert not proxy.requests


@pytest.mark.parametrize(
    "url",
    ["tg://proxy?server=127.0.0.1", "socks5://me:se/cret@127.0.0.1:1", "socks5://", "socks5://me:сеcret@127.0.0.1:1"],
)
async def test_a_proxy_that_cannot_be_used_is_refused_rather_than_bypassed(stopped_world, monkeypatch, url):
    monkeypatch.setenv("ALL_PROXY", url)
    with pytest.raises(Fatal, match=r"^ALL_PROXY: ") as stopped:
        await stopped_world.start()
    assert "cret" not in str(stopped.value)


async def test_a_proxys_error_page_is_not_taken_for_telegrams_word(stopped_world, proxy, monkeypatch):
    world = stopped_world
    monkeypatch.setenv("HTTP_PROXY", proxy.address)
    await world.start()
    players, _, _ = await world.game(pictures=True)
    proxy.refusals += [200, 400, 401, 403]
    await play(players, 3)
    assert not proxy.refusals
    assert [seat["presence"] for seat in await world.db.seats()] == ["here", "here"]
