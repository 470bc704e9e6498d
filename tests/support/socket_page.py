"""The live table's page as the bot meets it: a socket that speaks the protocol, and knows only its frames."""

import asyncio
import contextlib
import json
import secrets
import socket
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, Self, TypeAlias

import aiohttp

from bot.tools.sandbox import Message, User
from tests.support.waiting import PATIENCE

Json: TypeAlias = dict[str, Any]
Socket: TypeAlias = "aiohttp.ClientWebSocketResponse[bool]"

_BEAT_AFTER = 8.0


class Dropped(Exception):
    """The socket closed before the answer came."""


def table_opened_by(message: Message) -> str:
    """The id in the address of its Open table button."""
    return next(button.web_app for button in message.buttons if button.web_app).partition("?id=")[2]


def hello(init_data: str, table: str | None) -> Json:
    return {"type": "hello", "initData": init_data, "table": table}


def request(table: str | None, command: Json) -> Json:
    return {"type": "request", "id": secrets.token_hex(8), "table": table, "command": command}


@contextlib.asynccontextmanager
async def deaf_socket(url: str, user: User, table: str | None) -> AsyncIterator[tuple[Socket, str]]:
    """It has signed in and learnt its table, and reads no more."""

    def narrow(address: aiohttp.AddrInfoType) -> socket.socket:
        made = socket.socket(*address[:3])
        made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        return made

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(socket_factory=narrow)) as session:
        deaf = await session.ws_connect(url)
        await deaf.send_json(hello(user.init_data(), table))
        state = await deaf.receive_json()
        _transport(deaf).pause_reading()  # By itself aiohttp would go on reading.
        yield deaf, state["table"]


class SocketPage:
    def __init__(self, session: aiohttp.ClientSession, listen: str, user: User, table: str | None) -> None:
        self.listen, self.user, self.table = listen, user, table
        self.init_data = user.init_data()
        self.state: Json = {}
        self.goodbye: Json = {}
        self.frames: list[Json] = []
        self.on_frame: Callable[[Json], object] = self.frames.append
        self.changed = asyncio.Event()
        """Set by each state, and when the socket closes."""
        self.socket: Socket | None = None
        self._session, self._sent_at = session, time.monotonic()
        self._reading: asyncio.Task[None] | None = None
        self._awaited: dict[str, asyncio.Future[Json]] = {}

    @property
    def connected(self) -> bool:
        return self._reading is not None and not self._reading.done()

    @property
    def moves(self) -> list[Json]:
        """The commands that would play a card, and then Take or Done, while the game waits for this page."""
        if not self.state.get("myTurn"):
            return []
        uses = [use["command"] for each in self.state["game"]["uses"].values() for use in each]
        return uses + [each["command"] for each in self.state["buttons"] if each["name"] in ("take", "done")]

    async def connect(self, *, here: bool = True) -> Self:
        """Returns with the first state, or once the bot has closed the socket. `here` says that a person opened it."""
        await self.close()
        self.socket, self.goodbye = await self._session.ws_connect(f"ws://{self.listen}/table/socket"), {}
        self._reading = asyncio.create_task(self._read(self.socket))
        with contextlib.suppress(Dropped):
            await self._exchange(hello(self.init_data, self.table), "state")
            if here:
                await self.beat(here=True)
        return self

    async def close(self) -> None:
        if self.socket and self._reading:
            await self.socket.close()
            await self._reading

    def cut_off(self) -> None:
        """As a phone that loses its network does, with no goodbye."""
        if self.socket and not self.socket.closed:
            _transport(self.socket).abort()

    async def closed(self) -> int | None:
        """Waits for the bot to close the socket, and returns the code."""
        assert self.socket
        assert self._reading
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return self.socket.close_code

    async def beat(self, *, here: bool | None = None) -> None:
        await self._exchange({"type": "beat", "here": here}, "pong")

    async def keep_beating(self) -> None:
        while True:
            sent = self._sent_at
            await asyncio.sleep(sent + _BEAT_AFTER - time.monotonic())
            if sent == self._sent_at:
                with contextlib.suppress(Dropped, TimeoutError):
                    await self.beat()

    async def ask(self, command: Json) -> Json:
        """Returns the reply."""
        return await self.send(request(self.state["table"], command))

    async def send(self, frame: Json) -> Json:
        return await self._exchange(frame, "reply")

    async def press(self, name: str) -> Json:
        button = next(each for each in self.state["buttons"] + self.state["menu"] if each["name"] == name)
        return await self.ask(button["command"])

    async def play(self, card: str) -> Json:
        """Its first use."""
        return await self.ask(self.state["game"]["uses"][card][0]["command"])

    async def _exchange(self, frame: Json, answer: str) -> Json:
        self._sent_at = time.monotonic()
        if not (self.socket and self.connected):
            raise Dropped
        self._awaited[answer] = answered = asyncio.Future[Json]()
        with contextlib.suppress(ConnectionError):  # Reading ends too, and says so.
            await self.socket.send_json(frame)
        async with asyncio.timeout(PATIENCE):
            return await answered

    async def _read(self, connection: Socket) -> None:
        try:
            async for message in connection:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._take(json.loads(message.data))
        finally:
            for awaited in self._awaited.values():
                if not awaited.done():
                    awaited.set_exception(Dropped())
            self.changed.set()

    def _take(self, frame: Json) -> None:
        if frame["type"] == "state":
            self.state, self.table = frame, frame["table"] or ""
            self.changed.set()
        elif frame["type"] == "goodbye":
            self.goodbye = frame
        self.on_frame(frame)
        if (awaited := self._awaited.pop(frame["type"], None)) and not awaited.done():
            awaited.set_result(frame)


def _transport(connection: Socket) -> asyncio.Transport:
    """aiohttp has no public way to it."""
    return connection._writer.transport
