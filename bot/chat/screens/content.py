"""What a message should look like, and how it is to be delivered."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from bot.chat.callbacks import Callback
from bot.chat.screens.picture_spec import PictureSpec
from bot.tables.display import Peek
from bot.tables.options import Timing

Style: TypeAlias = Literal["primary", "success", "danger"]


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    copy: str | None = None
    style: Style | None = None
    web_app: str | None = None


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, repr=False)
class Content:
    html: str
    keyboard: Keyboard = ()
    picture: PictureSpec | None = None
    resting: bool = False
    """It holds the place of a hand, whose picture may stay."""


class Urgency(Enum):
    NOW = auto()
    SOON = auto()
    WHEN_IDLE = auto()
    WITH_THE_ANSWER = auto()
    """Computers are about to answer, and one edit is to show it all."""


class Repost(Enum):
    """Whether a message is posted again when it turns out to be gone."""

    NEVER = auto()
    ONCE = auto()
    ALWAYS = auto()


@dataclass(frozen=True, repr=False)
class Ephemeral:
    """A message in a group that only one player sees. It starts as `placeholder`, which holds no card."""

    seat: int
    peek: Peek
    placeholder: str


@dataclass(frozen=True, repr=False)
class MessageSpec:
    """A message that should exist."""

    content: Content
    urgency: Urgency = Urgency.SOON
    repost: Repost = Repost.NEVER
    edit_only: bool = False
    """Not worth posting if it is not there already."""
    essential: bool = False
    """Its reader cannot keep their seat without it."""
    starts_turn: int | None = None
    """The turn whose time starts once this is delivered."""
    ephemeral: Ephemeral | None = None
    needs_reader: bool = False
    """If so, it is to be the last message in its chat."""
    last_written: int = 0
    """The last message that its reader wrote there."""
    overtakes_after: float = float("inf")
    """A whole group reads it, so once it is this late it goes before whatever has waited longer."""
    shows_games: bool = False
    """It is the board of a venue's running games, a part that passes from one table's message to another's."""


@dataclass(frozen=True)
class BotInfo:
    """What screens need to know about this bot."""

    username: str
    timing: Timing
    server: str = ""
    page_url: str | None = None
    """The live table's, if it is on."""
    has_main_app: bool = False
    """The operator has made that page the bot's Main Mini App."""

    @property
    def ephemeral_fact(self) -> str:
        """Under this name the database remembers whether the Bot API server has ephemeral messages."""
        return f"ephemeral messages at {self.server}"

    def link(self, payload: str) -> str:
        return f"https://t.me/{self.username}?start={payload}"

    def suffix(self, in_group: bool) -> str:
        """What follows a command: under privacy mode a bare one may not reach the bot in a group."""
        return f"@{self.username}" if in_group else ""


def button(text: str, callback: Callback, style: Style | None = None) -> Button:
    return Button(text, str(callback), style=style)


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
