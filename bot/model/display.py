"""How one reader is shown a table. No rule of the lobby or the game depends on any of this."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypedDict


class LobbyPage(StrEnum):
    """What a lobby or a menu of settings is showing."""

    MAIN = "main"
    RULES = "rules"
    OPTIONS = "options"
    INVITE = "invite"
    COMPUTERS = "computers"
    LATER = "later"


@dataclass(frozen=True)
class Visit:
    """A player's latest stay at the live table."""

    socket: str
    since: float
    seen_at: float
    """When the page last had a sign of them, such as a touch."""


@dataclass(frozen=True, repr=False)
class Display:
    language: str = ""
    picture: bool = False
    outline_suits: bool = False
    mutes_talk: bool = False
    tips: bool = False
    """This is one of their first games."""
    page: LobbyPage = LobbyPage.MAIN
    follows_lobby: bool = False
    """Has their own copy of the lobby, as someone who came by link does."""
    silent: bool = False
    """That copy answers their own tap, and so needs no sound."""
    picked: int | None = None
    """The card last tapped, if it has several uses. Any other tap puts it back."""
    ticked: tuple[int, ...] | None = None
    """The cards chosen so far, while choosing several to lead."""
    reposts: int = 0
    """Goes up to have it posted afresh."""
    last_written: int = field(default=0, compare=False)
    """The id of the last message that the reader wrote in their chat."""
    at_live_table: bool = False
    """Its page has the lease on their hand, which is collapsed in the chat. See `play.live_table`."""
    visit: Visit | None = field(default=None, compare=False)

    def reposted(self) -> "Display":
        return replace(self, reposts=self.reposts + 1, follows_lobby=True, silent=False, at_live_table=False)


class DisplayChange(TypedDict, total=False):
    tips: bool
    page: LobbyPage
    follows_lobby: bool
    silent: bool
    picked: int | None
    ticked: tuple[int, ...] | None
    last_written: int
    at_live_table: bool
    visit: Visit
