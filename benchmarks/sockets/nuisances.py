"""Clients that hold a socket and do not keep their side of the protocol. Each returns once the bot has closed it."""

import asyncio
import contextlib

import aiohttp

from bot.sandbox import User
from tests.support.socket_page import deaf_socket, hello, request


async def mute(session: aiohttp.ClientSession, url: str, user: User | None) -> None:
    """It says nothing at all, or nothing after signing in."""
    async with session.ws_connect(url) as connection:
        if user:
            await connection.send_json(hello(user.init_data(), None, visible=False))
        async for _ in connection:
            pass


async def deaf(url: str, user: User) -> None:
    """It asks for the rules, the longest reply in a game, twice a second, and reads nothing."""

    async with deaf_socket(url, user, None) as (connection, table):
        with contextlib.suppress(ConnectionError):
            while True:
                await connection.send_json(request(table, {"do": "rules"}))
                await asyncio.sleep(0.5)
