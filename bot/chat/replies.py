"""Messages that belong to no table. Each is a row from the commit until it is sent."""

from dataclasses import dataclass

from bot.chat.screens.content import Keyboard
from bot.model.outcomes import Report
from bot.storage.database.documents import REPORT, Document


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
    replaces_inline: str = ""
    """The inline message to edit."""


_REPLY = Document("reply/1", Reply)


def dump(reply: Reply | Report) -> str:
    return _REPLY.dump(reply) if isinstance(reply, Reply) else REPORT.dump(reply)


def load(body: str) -> Reply | Report:
    try:
        return _REPLY.load(body)
    except ValueError:
        return REPORT.load(body)
