"""The one way to the Bot API. It is over aiohttp, which keeps its speed with hundreds of calls in flight.

The calls of a move use `post` with a typed payload, since python-telegram-bot's objects would add a tenth to its CPU.
Rare calls use the typed methods of `bot`, which end in the same `post`. Both raise `ApiError`.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from pydantic_core import to_json
from telegram import Bot
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.chat.api_errors import ApiError, Failure, refusal
from bot.chat.http_session import open_session
from bot.clock import Clock
from bot.errors import Fatal
from bot.metrics import Metrics

log = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 30.0
"""Well beyond the 8 s for which Telegram may hold a call back."""


class Upload(NamedTuple):
    field: str
    filename: str
    content: bytes


class Api:
    def __init__(self, url: str, token: str, clock: Clock, metrics: Metrics) -> None:
        request = _RequestsOfBot(self)
        self.bot = Bot(token, f"{url.rstrip('/')}/bot", request=request, get_updates_request=request)
        self.token_rejected = asyncio.Event()
        self._session, self._clock, self._metrics = open_session(URL(url)), clock, metrics

    async def post(
        self, method: str, payload: Mapping[str, object], upload: Upload | None = None, timeout: float | None = None
    ) -> bytes:
        """Returns the reply unparsed, since most are never read. `result_of` parses one."""
        url, body = f"{self.bot.base_url}/{method}", await _encode(payload, upload)
        limit = _within(timeout or TIMEOUT)
        try:
            async with self._session.post(url, data=body, timeout=limit, allow_redirects=False) as response:
                status, reply = response.status, await response.read()
        except aiohttp.ClientConnectorError as error:
            raise ApiError(Failure.TROUBLE, str(error)) from None
        except aiohttp.ClientHttpProxyError as error:
            raise ApiError(Failure.TROUBLE, f"Proxy: HTTP {error.status} {error.message}") from None
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError, EOFError) as error:
            raise ApiError(Failure.TROUBLE, f"SOCKS proxy: {error}") from None
        except (TimeoutError, aiohttp.ClientError) as error:  # These may quote the URL, and with it the token.
            raise ApiError(Failure.UNCONFIRMED, getattr(error, "strerror", None) or type(error).__name__) from None
        if status == HTTPStatus.OK and b'"ok"' in reply:
            return reply
        raise self._failure(status, reply)

    async def insist(self, request: Callable[[], Awaitable[T]]) -> T:
        """Call until Telegram says yes or no. A conflict is another worker making the same call."""
        pause = 0.5
        while True:
            try:
                return await request()
            except ApiError as error:
                if not error.temporary and error.failure is not Failure.CONFLICT:
                    raise
                if not self.token_rejected.is_set():
                    log.warning("A call to Telegram did not get through (%s). Trying again.", error)
                await self._clock.sleep(max(pause, error.retry_after))
                pause = min(pause * 2, 10)

    async def watch_token(self) -> None:
        await self.token_rejected.wait()
        raise Fatal("Telegram rejected DURAK_TOKEN: it is wrong or was revoked. Get the current one from @BotFather.")

    async def close(self) -> None:
        await self._session.close()

    def _failure(self, status: int, reply: bytes) -> ApiError:
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            return ApiError(Failure.REJECTED, f"HTTP {status}")
        if b'"ok"' not in reply:  # A proxy's 401 or 403 says nothing of the token or the chat.
            failure = Failure.UNCONFIRMED if status == HTTPStatus.GATEWAY_TIMEOUT else Failure.TROUBLE
            return ApiError(failure, f"HTTP {status} from something that is not a Bot API server")
        if status == HTTPStatus.UNAUTHORIZED:
            self.token_rejected.set()
        error = refusal(status, _parse(reply))
        if error.failure is Failure.FLOOD:
            self._metrics.floods.inc()
        return error


def result_of(reply: bytes) -> Any:
    return _parse(reply)["result"]


def _parse(payload: bytes) -> Any:
    try:
        return json.loads(payload.decode(errors="replace"))
    except ValueError:
        raise ApiError(Failure.TROUBLE, "The reply is not JSON.") from None


@cache
def _within(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds)


async def _encode(payload: Mapping[str, object], upload: Upload | None) -> aiohttp.BytesPayload:
    """In one piece, so that it goes out with its headers in one write."""
    if upload is None:
        return aiohttp.BytesPayload(to_json(payload), content_type="application/json")
    form = aiohttp.FormData(
        {name: value if isinstance(value, str) else to_json(value).decode() for name, value in payload.items()}
    )
    form.add_field(upload.field, upload.content, filename=upload.filename)
    parts = form()
    return aiohttp.BytesPayload(await parts.as_bytes(), content_type=parts.content_type)


class _RequestsOfBot(BaseRequest):
    read_timeout = TIMEOUT
    parse_json_payload = staticmethod(_parse)

    def __init__(self, api: Api) -> None:
        self._api = api

    async def initialize(self) -> None:
        """`Api` opens the session."""

    async def shutdown(self) -> None:
        """`Api` closes it."""

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **timeouts: Any
    ) -> tuple[int, bytes]:
        payload = request_data.parameters if request_data else {}
        timeout = timeouts["read_timeout"] if isinstance(timeouts["read_timeout"], float) else None
        return HTTPStatus.OK, await self._api.post(url.rpartition("/")[2], payload, timeout=timeout)
