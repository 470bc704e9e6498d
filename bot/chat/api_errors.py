"""Every way in which a call to the Bot API fails, sorted by what the bot should do about it."""

from enum import Enum, auto
from http import HTTPStatus
from typing import Any

from telegram.error import TelegramError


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


_BY_STATUS: dict[int, Failure] = {HTTPStatus.FORBIDDEN: Failure.CLOSED, HTTPStatus.CONFLICT: Failure.CONFLICT}
_BY_DESCRIPTION = {
    Failure.UNCHANGED: ("message is not modified",),
    Failure.GONE: ("message to edit", "message not found", "can't be edited", "message_id_invalid"),
    Failure.CLOSED: (
        *("chat not found", "rights to send text", "no write access", "chat_write_forbidden", "chat_restricted"),
        *("topic_closed", "topic_deleted", "thread not found", "user_is_blocked", "peer_id_invalid"),
    ),
}


class ApiError(TelegramError):
    """A `TelegramError`, since python-telegram-bot lets only those through unchanged."""

    def __init__(self, failure: Failure, text: str, *, retry_after: float = 0.0, new_chat: int = 0) -> None:
        super().__init__(text)
        self.failure, self.retry_after, self.new_chat = failure, retry_after, new_chat

    @property
    def temporary(self) -> bool:
        return self.failure in (Failure.TROUBLE, Failure.UNCONFIRMED, Failure.FLOOD)


def refusal(status: int, reply: dict[str, Any]) -> ApiError:
    """What a Bot API server means by a reply that is not ok."""
    text, details = reply.get("description") or f"HTTP {status}", reply.get("parameters") or {}
    if new_chat := details.get("migrate_to_chat_id"):
        return ApiError(Failure.MIGRATED, text, new_chat=new_chat)
    if retry_after := details.get("retry_after"):
        return ApiError(Failure.FLOOD, text, retry_after=retry_after)
    if status == HTTPStatus.BAD_REQUEST:
        found = (kind for kind, phrases in _BY_DESCRIPTION.items() if any(part in text.lower() for part in phrases))
        return ApiError(next(found, Failure.REJECTED), text)
    return ApiError(_BY_STATUS.get(status, Failure.TROUBLE), text)
