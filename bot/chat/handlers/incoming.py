"""What a handler is given: the parts of an update that matter, in our own terms."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.chat.callbacks import Callback
from bot.tables.refusal import Refusal

_PUNCTUATION = re.compile(r"""[=:,"'«»“”‘’`]""")


@dataclass(frozen=True, repr=False)
class Author:
    id: int
    name: str
    language_code: str | None
    username: str = ""
    """In lower case, without the @."""


@dataclass(frozen=True, repr=False)
class Origin:
    chat: int | None
    """A press on an ephemeral message may name none."""
    title: str = ""
    topic: int = 0
    topic_name: str = ""
    message: int | None = None
    """The one that was written, or whose button was pressed."""
    tap: str | None = None
    """The callback query's id."""
    anonymous_admin: bool = False

    @property
    def in_group(self) -> bool:
        return self.chat is None or self.chat < 0


@dataclass(frozen=True, repr=False)
class Command:
    name: str
    text: str = ""
    """What follows the name."""
    replied_to: Author | None = None
    mentioned: tuple[Author, ...] = ()
    """Those picked from the app's list who have no username. Their names stand in the text."""

    @property
    def words(self) -> list[str]:
        return _PUNCTUATION.sub(" ", self.text).lower().split()

    @property
    def whom(self) -> int | str:
        """The person it is about, for `people.meant_by`: an id, or what was typed. Empty if it names nobody."""
        if len(self.mentioned) == 1 and "@" not in self.text:
            return self.mentioned[0].id
        return self.text or (self.replied_to.id if self.replied_to else "")


@dataclass(frozen=True, repr=False)
class Talk:
    """A private message that is no command."""

    text: str
    table: str | None
    """The one whose hand it replies to."""


class Event(Enum):
    """What Telegram reports by itself."""

    BLOCKED = auto()
    UNBLOCKED = auto()
    ADDED_TO_GROUP = auto()
    RIGHTS_CHANGED = auto()
    GROUP_RENAMED = auto()


@dataclass(frozen=True)
class GroupMoved:
    old: int
    new: int


@dataclass(frozen=True)
class MemberLeft:
    user: int


News: TypeAlias = Event | GroupMoved | MemberLeft


@dataclass(frozen=True, repr=False)
class Incoming:
    origin: Origin
    sender: Author | None
    what: Callback | Command | Talk | News | Refusal
