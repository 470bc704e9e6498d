"""Passes the live table through, as an operator's reverse proxy would."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TypeAlias

import aiohttp
from aiohttp import web

from bot.tools.sandbox.process import free_port

Socket: TypeAlias = "aiohttp.ClientWebSocketResponse[bool] | web.WebSocketResponse"

_PASSED_HEADERS = ("Content-Type", "Content-Encoding", "Content-Security-Policy")


class LiveProxy:
    def __init__(self) -> None:
        self.listen = f"127.0.0.1:{free_port()}"
        """For the bot's `DURAK_LISTEN`."""

    def add_to(self, app: web.Application) -> None:
        app.cleanup_ctx.append(self._connected)
        app.router.add_get("/table/socket", self._socket)
        app.router.add_get("/table/", self._page)

    async def pass_on(self, frame: str, target: Socket) -> None:
        await target.send_str(frame)

    async def _connected(self, app: web.Application) -> AsyncIterator[None]:
        async with aiohttp.ClientSession(f"http://{self.listen}", auto_decompress=False) as self._session:
            yield

    async def _page(self, request: web.Request) -> web.Response:
        try:
            async with self._session.get(request.rel_url, headers={"Accept-Encoding": "gzip"}) as answer:
                body = await answer.read()
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None
        headers = {name: answer.headers[name] for name in _PASSED_HEADERS if name in answer.headers}
        return web.Response(status=answer.status, body=body, headers=headers)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        try:
            bot = await self._session.ws_connect(request.rel_url)
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None
        page = web.WebSocketResponse()
        async with bot, asyncio.TaskGroup() as tasks:
            await page.prepare(request)
            tasks.create_task(self._forward(bot, page))
            tasks.create_task(self._forward(page, bot))
        return page

    async def _forward(self, source: Socket, target: Socket) -> None:
        with suppress(ConnectionError):
            async for message in source:
                if message.type is aiohttp.WSMsgType.TEXT:
                    await self.pass_on(message.data, target)
        await target.close()
