"""The live table's page as the bot meets it: a socket that speaks the protocol, and knows only its frames."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import Callable
from typing import Any, Self, TypeAlias

import aiohttp

from bot.sandbox import Message, User
from tests.support.waiting import PATIENCE

Json: TypeAlias = dict[str, Any]

_BEAT_EVERY = 10.0


class Dropped(Exception):
    """The socket closed before the answer came."""


def table_opened_by(message: Message) -> str:
    """The id in the address of its Open table button."""
    return next(button.web_app for button in message.buttons if button.web_app).partition("?id=")[2]


def request(table: str, command: Json) -> Json:
    return {"type": "request", "id": secrets.token_hex(8), "table": table, "command": command}


class SocketPage:
    def __init__(self, session: aiohttp.ClientSession, listen: str, user: User, table: str | None) -> None:
        self.listen, self.user, self.table = listen, user, table
        self.init_data, self.visible = user.init_data(), True
        self.state: Json = {}
        self.goodbye: Json = {}
        self.frames: list[Json] = []
        self.on_frame: Callable[[Json], object] = self.frames.append
        self.changed = asyncio.Event()
        """Set by each state, and when the socket closes."""
        self.socket: aiohttp.ClientWebSocketResponse[bool] | None = None
        self._session = session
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

    async def connect(self) -> Self:
        """Returns with the first state, or once the bot has closed the socket."""
        await self.close()
        self.socket, self.goodbye = await self._session.ws_connect(f"ws://{self.listen}/table/socket"), {}
        self._reading = asyncio.create_task(self._read(self.socket))
        with contextlib.suppress(Dropped):
            hello = {"type": "hello", "initData": self.init_data, "table": self.table, "visible": self.visible}
            await self._exchange(hello, "state")
        return self

    async def close(self) -> None:
        if self.socket and self._reading:
            await self.socket.close()
            await self._reading

    async def closed(self) -> int | None:
        """Waits for the bot to close the socket, and returns the code."""
        assert self.socket
        assert self._reading
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return self.socket.close_code

    async def beat(self, *, visible: bool = True) -> None:
        self.visible = visible
        await self._exchange({"type": "beat", "visible": visible}, "pong")

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(_BEAT_EVERY)
            with contextlib.suppress(Dropped, TimeoutError):
                await self.beat(visible=self.visible)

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
        if not (self.socket and self.connected):
            raise Dropped
        self._awaited[answer] = answered = asyncio.Future[Json]()
        with contextlib.suppress(ConnectionError):  # Reading ends too, and says so.
            await self.socket.send_json(frame)
        async with asyncio.timeout(PATIENCE):
            return await answered

    async def _read(self, socket: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        try:
            async for message in socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._take(json.loads(message.data))
        finally:
            for awaited in self._awaited.values():
                if not awaited.done():
                    awaited.set_exception(Dropped())
            self.changed.set()

    def _take(self, frame: Json) -> None:
        if frame["type"] == "state":
            self.state, self.table = frame, frame["table"]
            self.changed.set()
        elif frame["type"] == "goodbye":
            self.goodbye = frame
        self.on_frame(frame)
        if (awaited := self._awaited.pop(frame["type"], None)) and not awaited.done():
            awaited.set_result(frame)
