"""What a message should look like, and how it is to be delivered."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from bot.chat.picture.spec import PictureSpec
from bot.i18n import Words
from bot.model.commands import Command
from bot.model.offers import Emphasis, Offer
from bot.model.options import Timing
from bot.model.phrase import TableName
from bot.wording import phrases
from bot.wording.lobby import start_link


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    copy: str | None = None
    style: Emphasis | None = None
    web_app: str | None = None
    picks_a_chat: bool = False
    """It has the reader choose a chat, and types the bot's name there."""


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]
BULK_KEY = "call "
"""Starts the key of a message that may be one of hundreds. See `outbound.bulk`."""
BLANK = "·"
"""The label of a key that only keeps the others in their places."""
TICK = "✓ "


@dataclass(frozen=True, repr=False)
class Content:
    html: str
    keyboard: Keyboard = ()
    picture: PictureSpec | None = None
    collapsed: bool = False
    """It holds the place of a hand, whose picture may stay."""
    asks_for: Literal["lead", "countdown"] | None = None
    """Of a hand whose cards lead, or are thrown in on a countdown."""
    milestone: object = field(default=None, compare=False)
    """A change that leaves this as it is shown is a small one. See `MessageSpec.rests_for`."""

    def surprises_after(self, shown: "Content") -> bool:
        """Whether a tap that was aimed at `shown` may do something else on this."""
        return shown.collapsed or (shown.asks_for, self.asks_for) == ("countdown", "lead")


class Urgency(Enum):
    FIRST = auto()
    """It goes before whatever has waited longer."""
    NOW = auto()
    SOON = auto()
    LAST = auto()
    """It is posted after the results that it sums up."""
    WITH_THE_ANSWER = auto()
    """Computers are about to answer, and one edit is to show it all."""


class Repost(Enum):
    """Whether a message is posted again when it turns out to be gone."""

    NEVER = auto()
    ONCE = auto()
    ALWAYS = auto()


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
    needs_reader: bool = False
    """If so, it is to be the last message in its chat, unless another has less time left."""
    silent: bool = False
    is_a_call: bool = False
    """It waits for a move that is due soon. A hand is brought down over it only if time can run out there."""
    on_a_clock: bool = False
    """It is a hand in a game where time can run out."""
    deadline: float = float("inf")
    """About when it does for this turn."""
    last_written: int = 0
    """The last message that its reader wrote there."""
    shows_games: bool = False
    """It is the board of a venue's running games, a part that passes from one table's message to another's."""
    rests_for: float = 0.0
    """Small changes wait this long for a large one, counted from the first that its readers can see."""
    inline: str = ""
    """The id of the inline message that is to show it. That is there already, and is never posted or deleted."""


@dataclass(frozen=True)
class BotInfo:
    """What screens need to know about this bot."""

    username: str
    timing: Timing
    page_url: str | None = None
    """The live table's, if it is on."""
    has_main_app: bool = False
    """The operator has made that page the bot's Main Mini App."""
    group_rate: float = 20
    """Calls a minute."""
    has_inline_mode: bool = False
    secret: bytes = field(default=b"", repr=False)
    """Signs the offers that are made in inline mode."""

    @property
    def board_rests_for(self) -> float:
        """Long enough for most bouts to end, and within the 15 s promised. Where calls are plentiful it is shorter."""
        return min(13, 260 / self.group_rate)

    def link(self, payload: str) -> str:
        return start_link(self.username, payload)

    def suffix(self, in_group: bool) -> str:
        """What follows a command: under privacy mode a bare one may not reach the bot in a group."""
        return f"@{self.username}" if in_group else ""


def button(text: str, command: Command, style: Emphasis | None = None) -> Button:
    return Button(text, str(command), style=style)


def key_for(offer: Offer, words: Words) -> Button:
    label = phrases.plain(offer.label, words)
    return button(ticked(label, offer.chosen), offer.command, offer.emphasis if offer.usable else None)


def ticked(label: str, chosen: bool) -> str:
    return TICK + label if chosen else label


def under_its_name(table: TableName, html: str, words: Words) -> str:
    return f"<b>{phrases.html(table, words)}</b>\n{html}"


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))


def keys_for(offers: Sequence[Offer], words: Words, width: int = 1) -> Keyboard:
    return rows([key_for(offer, words) for offer in offers], width)
