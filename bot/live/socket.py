"""One WebSocket: frames in and out, each within its limit of size and time."""

import asyncio
import contextlib
from socket import SO_SNDBUF, SOL_SOCKET

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic_core import to_json

from bot.live import page_frames
from bot.live.frames import CloseSocket, Code, Json
from bot.model.refusal import Refusal

LONGEST_FRAME = 8 * 1024
STALLED_AFTER = 10.0
_UNSENT = 16 * 1024
"""With this many bytes waiting for a page, its next frame waits too."""
_CLOSES_WITHIN = 1.0


class Closed(Exception):
    """The page is gone, or has stopped reading or writing."""


class Socket:
    def __init__(self, request: web.Request) -> None:
        self._request = request
        # Compression would keep 300 kB for each socket. Pings are left to `receive`, so that they are counted.
        self.response = web.WebSocketResponse(
            timeout=_CLOSES_WITHIN, autoping=False, compress=False, max_msg_size=LONGEST_FRAME + 1, writer_limit=_UNSENT
        )

    async def accept(self) -> None:
        await self.response.prepare(self._request)
        if connection := self.response.get_extra_info("socket"):  # Or the kernel would keep megabytes for it.
            with contextlib.suppress(OSError):
                connection.setsockopt(SOL_SOCKET, SO_SNDBUF, _UNSENT)

    async def receive(self, within: float | None) -> page_frames.Frame | None:
        """None for a ping or a pong. Raises `TimeoutError`."""
        message = await self.response.receive(within)
        if message.type is WSMsgType.PING:
            await self._write(message.data, WSMsgType.PONG)
        elif message.type is WSMsgType.TEXT and (frame := page_frames.parse(message.data)):
            return frame
        elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise CloseSocket(Code.MALFORMED, Refusal("socket-malformed"))
        elif message.type is not WSMsgType.PONG:
            raise Closed
        return None

    async def send(self, frame: Json) -> None:
        await self._write(to_json(frame), WSMsgType.TEXT)

    async def close(self, code: int = WSCloseCode.OK, last: Json | None = None) -> None:
        try:
            with contextlib.suppress(Closed, TimeoutError):
                async with asyncio.timeout(_CLOSES_WITHIN):
                    if last:
                        await self.send(last)
                    await self.response.close(code=code)
        finally:  # A transport that is only closed goes on waiting for a page that does not read.
            if (transport := self._request.transport) and transport.get_write_buffer_size():
                transport.abort()

    async def _write(self, data: bytes, kind: WSMsgType) -> None:
        try:
            async with asyncio.timeout(STALLED_AFTER):
                await self.response.send_frame(data, kind)
        except (ConnectionError, TimeoutError):
            raise Closed from None
