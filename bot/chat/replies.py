"""Messages that belong to no table. Each is a row from the commit until it is sent."""

from dataclasses import dataclass
from typing import Literal

from bot.chat.screens.content import Keyboard
from bot.storage.documents import Document
from bot.tables.stats import Period


@dataclass(frozen=True, repr=False)
class Reply:
    html: str
    keyboard: Keyboard = ()
    topic: int = 0
    replaces: int | None = None
    """The message to edit, instead of sending a new one."""
    replaces_photo: bool = False
    file: tuple[str, str] | None = None
    """A name and its text, sent as a document."""
    about: tuple[int, ...] = ()
    """The people it may name. It is dropped if one of them erases themselves before it is sent."""


@dataclass(frozen=True, repr=False)
class Report:
    """A reply that is looked up and worded only when the chat's budget lets it be sent.

    That keeps slow queries off the writer and to one at a time for a chat, however often they are asked for.
    """

    kind: Literal["duraks", "stats", "record", "privacy", "admin", "greeting", "table-set-aside"]
    language: str | None = None
    topic: int = 0
    user: int = 0
    name: str = ""
    """The user's; without a user, as it was typed."""
    period: Period = "all"
    page: int = 0
    club: str | None = None
    replaces: int | None = None


_REPLY, _REPORT = Document("reply/1", Reply), Document("report/1", Report)


def dump(reply: Reply | Report) -> str:
    return _REPLY.dump(reply) if isinstance(reply, Reply) else _REPORT.dump(reply)


def load(body: str) -> Reply | Report:
    try:
        return _REPLY.load(body)
    except ValueError:
        return _REPORT.load(body)
