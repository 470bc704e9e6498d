"""Where sockets come in: signing in, and saying why one is closed."""

import asyncio
import logging

from aiohttp import WSCloseCode, web

from bot.i18n import Words, language_for, words_in
from bot.live import sign_in
from bot.live.connection import Connection, PageDependencies
from bot.live.frames import CloseSocket, Code
from bot.live.page_frames import Hello
from bot.live.socket import Closed, Socket
from bot.model.refusal import Refusal
from bot.storage.database.engine import Unavailable
from bot.wording import phrases

log = logging.getLogger(__name__)

HELLO_WITHIN = 5.0
UNSIGNED_SOCKETS = 2000


class SocketEndpoint:
    def __init__(self, token: str, shared: PageDependencies) -> None:
        self._token, self._shared, self._service = token, shared, shared.service
        self._unsigned: dict[asyncio.Timeout, None] = {}
        """The longest waiting first."""
        self._sockets: set[Socket] = set()
        self._closing = False

    async def receive(self, request: web.Request) -> web.StreamResponse:
        if self._closing:
            raise web.HTTPServiceUnavailable
        socket = Socket(request)
        try:
            await socket.accept()
        except ConnectionError:  # It has gone already, which is not worth aiohttp's traceback in the log.
            raise web.HTTPBadRequest from None
        self._sockets.add(socket)
        try:
            await self._serve(socket, self._words_for(request.headers.get("Accept-Language", "")[:2]))
        finally:
            self._sockets.remove(socket)
        return socket.response

    async def close(self) -> None:
        """The pages will reconnect, so their leases are left to run."""
        self._closing = True
        await asyncio.gather(*(socket.close(WSCloseCode.SERVICE_RESTART) for socket in self._sockets))

    async def _serve(self, socket: Socket, words: Words) -> None:
        connection, goodbye = None, None
        try:
            hello = await self._hello(socket)
            who = self._sign_in(hello)
            connection = Connection(socket, who, hello, self._words_for(who.language_code), self._shared)
            await connection.serve()
        except Closed:
            await socket.close()
        except CloseSocket as said:
            goodbye = said
        except Refusal as refusal:
            goodbye = CloseSocket(Code.FORBIDDEN, refusal)
        except Unavailable:
            goodbye = CloseSocket(Code.UNAVAILABLE, Refusal("socket-unavailable"))
        except Exception:
            log.exception("A page of table %s failed.", connection and connection.tables.shown_id)
            goodbye = CloseSocket(Code.BROKEN, Refusal("socket-broken"))
        if goodbye:
            self._shared.metrics.sent_away.labels(goodbye.code.value).inc()
            text = phrases.plain(goodbye.refusal.why, connection.words if connection else words)
            last = {"type": "goodbye", "code": goodbye.code, "text": text, "retry": goodbye.retry}
            await socket.close(goodbye.code, last)
        if connection and not self._closing:
            await connection.leave()

    async def _hello(self, socket: Socket) -> Hello:
        """Anyone can open sockets. If the longest silent one gives way, a page, which speaks at once, still gets in."""
        if len(self._unsigned) >= UNSIGNED_SOCKETS:
            del self._unsigned[oldest := next(iter(self._unsigned))]
            if not oldest.expired():
                oldest.reschedule(0)
        try:
            async with asyncio.timeout(HELLO_WITHIN) as wait:
                self._unsigned[wait] = None
                try:
                    frame = await socket.receive(None)
                finally:
                    self._unsigned.pop(wait, None)
        except TimeoutError:
            raise CloseSocket(Code.UNAVAILABLE, Refusal("socket-late")) from None
        if not isinstance(frame, Hello):
            raise CloseSocket(Code.MALFORMED, Refusal("socket-malformed"))
        return frame

    def _sign_in(self, hello: Hello) -> sign_in.SignIn:
        try:
            return sign_in.check(hello.initData, self._token, self._service.clock.date())
        except sign_in.BadSignIn as bad:
            stale = isinstance(bad, sign_in.StaleSignIn)
            raise CloseSocket(Code.NOT_SIGNED_IN, Refusal("socket-stale" if stale else "socket-not-signed")) from None

    def _words_for(self, language_code: str | None) -> Words:
        return words_in(language_for(language_code, self._service.config.language))
