"""An HTTPS front for the bot, at the far end of a phone's network.

Chromium's own throttling delays a request once, and leaves out the handshakes, which are most of a first load.
"""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from typing import TypeAlias

import trustme

# Lighthouse's slow 4G, in seconds and in bytes a second.
ROUND_TRIP = 0.15
_DOWN = 1.6e6 / 8
_UP = 750e3 / 8
_PACKET = 1400

Carry: TypeAlias = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]


class _Link:
    """One direction, which all connections share."""

    def __init__(self, rate: float) -> None:
        self.carried = 0
        self._rate = rate
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def send() -> None:
            while packet := await source.read(_PACKET):
                self.carried += len(packet)
                self._free_at = max(self._free_at, loop.time()) + len(packet) / self._rate
                in_flight.put_nowait((self._free_at + ROUND_TRIP / 2, packet))
            in_flight.put_nowait((0, b""))

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(send())
            while (next_one := await in_flight.get())[1]:
                await asyncio.sleep(next_one[0] - loop.time())
                if not target.is_closing():
                    target.write(next_one[1])
        target.close()


class SlowNetwork:
    def __init__(self) -> None:
        self.url = ""
        self.up, self.down = _Link(_UP), _Link(_DOWN)


@asynccontextmanager
async def slow_network(listen: str) -> AsyncIterator[SlowNetwork]:
    """To the bot at `listen`. Its certificate is from an authority that nobody trusts."""
    tls, network = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), SlowNetwork()
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    async with (
        _relay(int(listen.rpartition(":")[2]), _copy, _copy, tls=tls) as front,
        _relay(front, network.up.carry, network.down.carry, handshake=ROUND_TRIP) as near_end,
    ):
        network.url = f"https://127.0.0.1:{near_end}"
        yield network


@asynccontextmanager
async def _relay(
    port: int, up: Carry, down: Carry, handshake: float = 0, tls: ssl.SSLContext | None = None
) -> AsyncIterator[int]:
    """Yields its own port."""
    connections: list[asyncio.Task[None]] = []

    async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(handshake)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer), closing(far_writer):
            await asyncio.gather(up(reader, far_writer), down(far_reader, writer), return_exceptions=True)

    server = await asyncio.start_server(
        lambda *streams: connections.append(asyncio.create_task(pass_on(*streams))), "127.0.0.1", ssl=tls
    )
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await source.read(2**16):
            target.write(data)
    target.close()
