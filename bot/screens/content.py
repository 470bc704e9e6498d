"""What a message should look like, and what its buttons say when pressed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from bot.screens.scene import Scene
from bot.tables.table import Peek

Style: TypeAlias = Literal["primary", "success", "danger"]


class Verb(StrEnum):
    """The first word of a button's data. The second names a table or game; the rest is the verb's own."""

    JOIN = "join"
    DEAL = "deal"
    LEAVE = "leave"
    PAGE = "page"
    OPTION = "option"
    ADD_COMPUTER = "add"
    REMOVE_COMPUTER = "remove"
    MOVE = "move"
    PASS = "pass"
    PICK = "pick"
    WHY_NOT = "why"
    BLANK = "blank"
    SELECT = "select"
    TICK = "tick"
    UNTICK = "untick"
    BACK_TO_HAND = "hand"
    COME_BACK = "back"
    HINT = "hint"
    REPOST = "repost"
    PEEK = "peek"
    HIDE = "hide"
    QUIT = "quit"
    STAY = "stay"
    KICK = "kick"
    KICK_WHOM = "whom"
    CANCEL = "cancel"
    AGAIN = "again"
    REVIEW = "review"
    NEW = "new"
    SOLO = "solo"
    GROUP_PAGE = "gpage"
    GROUP_SETTING = "gset"
    MY_SETTING = "myset"
    ERASE = "erase"


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    copy: str | None = None
    style: Style | None = None


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, repr=False)
class Content:
    html: str
    keyboard: Keyboard = ()
    scene: Scene | None = None
    """The picture above the text."""


@dataclass(frozen=True, repr=False)
class Wanted:
    """A message that should exist, and how to deliver it."""

    content: Content
    urgent: bool = False
    on_the_clock: bool = False
    """Its reader's time starts once it is delivered."""
    edit_only: bool = False
    """Not worth posting if it is not there already."""
    only_for: tuple[int, Peek] | None = None
    """The one person who may see it, in a group."""


@dataclass(frozen=True, repr=False)
class Note:
    """A one-off message that belongs to no table."""

    html: str
    keyboard: Keyboard = ()
    thread: int = 0
    replaces: int | None = None
    """The message to edit, instead of sending a new one."""
    file: tuple[str, str] | None = None
    """A name and its text, sent as a document."""


@dataclass(frozen=True)
class Site:
    """What screens need to know about this bot."""

    username: str
    pace: float

    def link(self, payload: str) -> str:
        return f"https://t.me/{self.username}?start={payload}"

    def suffix(self, in_group: bool) -> str:
        """What follows a command: under privacy mode a bare one may not reach the bot in a group."""
        return f"@{self.username}" if in_group else ""


def button(text: str, verb: Verb, *data: object, style: Style | None = None) -> Button:
    return Button(text, " ".join([verb, *map(str, data)]), style=style)


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))


def paragraphs(*parts: str | Iterable[str]) -> str:
    """Each part is a paragraph or its lines. Empty ones are left out."""
    texts = (part if isinstance(part, str) else "\n".join(filter(None, part)) for part in parts)
    return "\n\n".join(filter(None, texts))
