"""Calls to the Bot API, with every failure sorted by what the bot should do about it."""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable
from datetime import timedelta
from enum import Enum, auto
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, RetryAfter, TelegramError
from telegram.warnings import PTBUserWarning

from bot.chat.request import AiohttpRequest, NoReply, TokenRejected
from bot.clock import Clock
from bot.errors import Fatal
from bot.metrics import Metrics

log = logging.getLogger(__name__)

T = TypeVar("T")


class Failure(Enum):
    TROUBLE = auto()
    """It did not happen. Try again."""
    UNCONFIRMED = auto()
    """It may have happened, or may still."""
    FLOOD = auto()
    MIGRATED = auto()
    CLOSED = auto()
    """The bot may not write in that chat or topic."""
    GONE = auto()
    """The message cannot be edited any more."""
    UNCHANGED = auto()
    CONFLICT = auto()
    REJECTED = auto()
    """For a reason that we do not know. The same call would fail again."""


_BY_DESCRIPTION = {
    Failure.UNCHANGED: ("message is not modified",),
    Failure.GONE: ("message to edit", "message not found", "can't be edited", "message_id_invalid"),
    Failure.CLOSED: (
        *("chat not found", "rights to send text", "no write access", "chat_write_forbidden", "chat_restricted"),
        *("topic_closed", "topic_deleted", "thread not found", "user_is_blocked", "peer_id_invalid"),
    ),
}


class ApiError(Exception):
    def __init__(self, failure: Failure, text: str, *, retry_after: float = 0.0, new_chat: int = 0) -> None:
        super().__init__(text)
        self.failure, self.retry_after, self.new_chat = failure, retry_after, new_chat

    @property
    def temporary(self) -> bool:
        return self.failure in (Failure.TROUBLE, Failure.UNCONFIRMED, Failure.FLOOD)


class Api:
    def __init__(self, url: str, token: str, clock: Clock, metrics: Metrics) -> None:
        # The library warns of each `do_api_request` that has a typed twin. Each of ours says why it is used.
        warnings.filterwarnings("ignore", "Please use 'Bot|.*`retry_after`", PTBUserWarning)
        self._request = AiohttpRequest(url)
        self.bot = Bot(token, f"{url}/bot", request=self._request, get_updates_request=self._request)
        self._clock, self._metrics = clock, metrics
        self._token_rejected = asyncio.Event()

    async def call(self, request: Awaitable[T]) -> T:
        """Await a method of `bot`. Raises `ApiError`."""
        try:
            return await request
        except TelegramError as error:
            if isinstance(error, TokenRejected):
                self._token_rejected.set()
            sorted_error = _sort(error)
            if sorted_error.failure is Failure.FLOOD:
                self._metrics.floods.inc()
            raise sorted_error from None

    async def insist(self, request: Callable[[], Awaitable[T]]) -> T:
        """Call until Telegram says yes or no. A conflict is another worker making the same call."""
        pause = 0.5
        while True:
            try:
                return await self.call(request())
            except ApiError as error:
                if not error.temporary and error.failure is not Failure.CONFLICT:
                    raise
                if not self._token_rejected.is_set():
                    log.warning("A call to Telegram did not get through (%s). Trying again.", error)
                await self._clock.sleep(max(pause, error.retry_after))
                pause = min(pause * 2, 10)

    async def watch_token(self) -> None:
        await self._token_rejected.wait()
        raise Fatal("Telegram rejected DURAK_TOKEN: it is wrong or was revoked. Get the current one from @BotFather.")

    async def close(self) -> None:
        await self._request.shutdown()


def _sort(error: TelegramError) -> ApiError:
    text = error.message
    match error:
        case RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return ApiError(Failure.FLOOD, text, retry_after=seconds)
        case ChatMigrated(new_chat_id=new_chat):
            return ApiError(Failure.MIGRATED, text, new_chat=new_chat)
        case Forbidden():
            return ApiError(Failure.CLOSED, text)
        case Conflict():
            return ApiError(Failure.CONFLICT, text)
        case NoReply():
            return ApiError(Failure.UNCONFIRMED, text)
        case BadRequest():
            found = (kind for kind, phrases in _BY_DESCRIPTION.items() if any(part in text.lower() for part in phrases))
            return ApiError(next(found, Failure.REJECTED), text)
    return ApiError(Failure.TROUBLE, text)
