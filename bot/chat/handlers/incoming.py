"""The parts of an update that matter, in our own terms."""

from dataclasses import dataclass

from bot.model.commands import Command
from bot.model.people import Author
from bot.model.venue_id import InlineVenue


@dataclass(frozen=True)
class Quoted:
    """A message of ours that was replied to."""

    message: int
    table: str | None
    """The one that its buttons name."""


@dataclass(frozen=True, repr=False)
class Origin:
    chat: int | None
    """A press on an inline message names none, nor may one on a hand that 0.2.0 showed inside a group."""
    title: str = ""
    topic: int = 0
    topic_name: str = ""
    message: int | None = None
    """The one that was written, or whose button was pressed."""
    tap: str | None = None
    """The callback query's id."""
    anonymous_admin: bool = False
    quoted: Quoted | None = None
    inline: InlineVenue | None = None

    @property
    def in_group(self) -> bool:
        return self.chat is None or self.chat < 0


@dataclass(frozen=True, repr=False)
class Incoming:
    origin: Origin
    author: Author | None
    command: Command
    maybe_not_for_us: bool = False
    """It may be another bot's command, so it must draw no error."""
