"""python-telegram-bot's requests over aiohttp, which keeps its speed with hundreds of calls in flight."""

from functools import cache
from http import HTTPStatus
from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from pydantic_core import from_json, to_json
from telegram.error import BadRequest, NetworkError, TelegramError
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.chat.connection import open_session

TIMEOUT = 30.0
"""Well beyond the 8 s for which Telegram may hold a call back."""
_ECHOED = ("reply_markup", "entities", "caption_entities")
_EDITED = b'{"ok":true,"result":true}'
"""Telegram's other way to confirm an edit. The usual one repeats the whole message, which nobody here reads."""


class TokenRejected(TelegramError):
    """Ours, since the library reports a 401 and an unknown method with one and the same error."""


class NoReply(NetworkError):
    """The request may have reached Telegram."""


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str) -> None:
        self._session = open_session(URL(api_url))

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        """The session is ready from the start."""

    async def shutdown(self) -> None:
        await self._session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> Any:
        try:
            reply = from_json(payload)
        except ValueError:  # The library's own parser is slower, but puts up with broken characters.
            return BaseRequest.parse_json_payload(payload)
        match reply:
            case {"result": {"message_id": _} as sent}:  # The library would build an object for each of its buttons.
                reply["result"] = {name: value for name, value in sent.items() if name not in _ECHOED}
        return reply

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        timeout = _within(read_timeout if isinstance(read_timeout, float) else TIMEOUT)
        body = await _encode(request_data or RequestData())
        try:
            async with self._session.post(url, data=body, timeout=timeout, allow_redirects=False) as response:
                payload = await response.read()
        except aiohttp.ClientConnectorError as error:
            raise NetworkError(str(error)) from None
        except aiohttp.ClientHttpProxyError as error:
            raise NetworkError(f"Proxy: HTTP {error.status} {error.message}") from None
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError, EOFError) as error:
            raise NetworkError(f"SOCKS proxy: {error}") from None
        except (TimeoutError, aiohttp.ClientError) as error:  # These may quote the URL, and with it the token.
            raise NoReply(getattr(error, "strerror", None) or type(error).__name__) from None
        if response.status in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            raise BadRequest(f"HTTP {response.status}")
        if b'"ok"' not in payload:  # A proxy's 401 or 403 says nothing of the token or the chat.
            kind = NoReply if response.status == HTTPStatus.GATEWAY_TIMEOUT else NetworkError
            raise kind(f"HTTP {response.status} from something that is not a Bot API server")
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise TokenRejected("Unauthorized")
        if response.status == HTTPStatus.OK and url.rpartition("/")[2].startswith("edit"):
            return response.status, _EDITED
        return response.status, payload


@cache
def _within(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds)


async def _encode(data: RequestData) -> aiohttp.BytesPayload:
    """In one piece, so that it goes out with its headers in one write."""
    if not data.contains_files:
        return aiohttp.BytesPayload(to_json(data.parameters), content_type="application/json")
    form = aiohttp.FormData(
        {name: value if isinstance(value, str) else to_json(value).decode() for name, value in data.parameters.items()}
    )
    for field, (name, content, mime_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=mime_type)
    parts = form()
    return aiohttp.BytesPayload(await parts.as_bytes(), content_type=parts.content_type)
