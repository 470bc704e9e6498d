"""The real application in simulated time, which stands still during work and then skips to the next timer.

So `asyncio.sleep(60)` costs only the work done in that minute, and a loaded machine changes no instant. It knows only
this process's work: SQLite, threads and loopback sockets, but not PostgreSQL or the strong computer's search.
"""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import aiosqlite

from tests.support.world import World

GUARDED: dict[str, Any] = {"double_tap_seconds": 0.5, "throw_in_seconds": 8, "computer_pause": 1}
GUARDED |= {"private_rate": 60, "user_rate": 240}
_ONE_TURN = 1e-7  # Of the event loop. Without it, a wait for what rounding has left over would never end.
_BYTES_ARRIVE_WITHIN = 0.05


class _Time:
    def __init__(self, select: Callable[[float | None], list[Any]]) -> None:
        self.now, self._select = time.monotonic(), select
        self._in_threads = self._bytes_on_their_way = 0

    def select(self, timeout: float | None) -> list[Any]:
        self.now += _ONE_TURN
        if timeout is None or timeout <= 0:
            return self._select(timeout)
        if self._in_threads:
            return self._select(1)
        events = self._select(_BYTES_ARRIVE_WITHIN if self._bytes_on_their_way > 0 else 0)
        if not events:
            self.now, self._bytes_on_their_way = self.now + timeout, 0
        return events

    def in_a_thread(self, start: Callable[..., Any]) -> Callable[..., Any]:
        async def counted(*arguments: Any, **named: Any) -> Any:
            self._in_threads += 1
            try:
                return await start(*arguments, **named)
            finally:
                self._in_threads -= 1

        return counted

    def carrying(self, transfer: Callable[..., Any], sent: Callable[[Any], int]) -> Callable[..., Any]:
        def counted(own: socket.socket, *arguments: Any) -> Any:
            outcome = transfer(own, *arguments)
            if own.family == socket.AF_INET:
                self._bytes_on_their_way += sent(outcome)
            return outcome

        return counted


@contextlib.contextmanager
def simulated_time() -> Iterator[None]:
    loop: Any = asyncio.get_running_loop()  # asyncio has no public hook for this.
    own, connection = _Time(loop._selector.select), aiosqlite.Connection
    with (
        patch.object(time, "monotonic", lambda: own.now),
        patch.object(loop._selector, "select", own.select),
        patch.object(loop, "run_in_executor", own.in_a_thread(loop.run_in_executor)),
        patch.object(connection, "_execute", own.in_a_thread(connection._execute)),
        patch.object(connection, "_connect", own.in_a_thread(connection._connect)),
        patch.object(connection, "close", own.in_a_thread(connection.close)),
        patch.object(socket.socket, "send", own.carrying(socket.socket.send, int)),
        patch.object(socket.socket, "recv", own.carrying(socket.socket.recv, lambda data: -len(data))),
    ):
        yield


class SimulatedWorld(World):
    """Its bot has the guards and pauses that an operator gets. Only a group's budget is lifted."""

    async def start(self, **settings: Any) -> None:
        await super().start(**(GUARDED | settings))

    async def settle(self) -> None:
        await asyncio.sleep(0.7)
        while self.sandbox.updates.pending() or not await self.db.idle():  # noqa: ASYNC110 (it looks at rows)
            await asyncio.sleep(0.25)


@contextlib.asynccontextmanager
async def simulated_world(folder: Path, **settings: Any) -> AsyncIterator[SimulatedWorld]:
    with simulated_time():
        async with SimulatedWorld(str(folder / "durak.db"), folder) as world:
            await world.start(**settings)
            yield world
