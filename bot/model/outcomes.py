"""What comes of a command. Each front end draws these in its own way. The change itself shows on the table."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from bot.model.commands import SettingChanges
from bot.model.display import LobbyPage
from bot.model.lobby.calls import StoppedSource
from bot.model.lobby.solo import SoloMenu
from bot.model.menus import CountPage, FriendsPage
from bot.model.offers import Offer
from bot.model.options import Options
from bot.model.past_games import GamesPage
from bot.model.people import Group, Person
from bot.model.phrase import Phrase, TableName
from bot.model.results.periods import Month, Period
from bot.model.results.replay import ReplayStep
from bot.model.results.review import Review
from bot.model.results.stats import Stats
from bot.model.view import TableView
from engine.players import Level
from engine.players.hints import Hint
from engine.view import View


class Accepted(NamedTuple):
    """The screens show what happened, so only a tap needs the words."""

    text: Phrase


class Notice(NamedTuple):
    """What no screen shows."""

    text: Phrase
    table: TableName | None = None
    shown_by_the_table: bool = False
    """A message of the table says the same in this chat, so a typed command needs no reply."""
    toast: Phrase | None = None
    """For whoever asked, if `text` speaks of them to others."""


class Refused(NamedTuple):
    text: Phrase
    instead: tuple[Offer, ...] = ()


class Question(NamedTuple):
    text: Phrase
    answers: tuple[Offer, ...]
    table: TableName | None = None
    """If the text does not name it."""
    toast: Phrase = Phrase("toast-confirm")


class GoToPrivateChat(NamedTuple):
    """Hands are dealt there."""

    payload: str
    """For /start."""


class GoToTable(NamedTuple):
    table: str


class Standings(NamedTuple):
    cup: TableView


class FixedText(NamedTuple):
    name: str
    about: str = ""


class RulesInBrief(NamedTuple):
    options: Options
    may_change: bool


class RulesInFull(NamedTuple):
    options: Options
    table: TableView | None
    """The one that plays by them."""
    changes: SettingChanges

    @property
    def solo(self) -> bool:
        return self.table is not None and self.table.game is not None and self.table.solo

    @property
    def seal(self) -> str:
        return self.table.seal if self.table and not self.changes else ""


class PersonSettings(NamedTuple):
    person: Person
    stopped: Sequence[StoppedSource] = ()


class GroupSettings(NamedTuple):
    group: Group
    options: Options
    page: LobbyPage = LobbyPage.MAIN


@dataclass(frozen=True, repr=False)
class Report:
    """A reply that is looked up and worded only when the chat's budget lets it be sent.

    That keeps slow queries off the writer and to one at a time for a chat, however often they are asked for.
    """

    kind: Literal[
        "duraks",
        "friends",
        "stats",
        "games",
        "replay",
        "record",
        "privacy",
        "admin",
        "greeting",
        "table-set-aside",
        "left-out",
        "no-seat-left",
        "challenge-declined",
        "kicked-from-lobby",
        "plan-called-off",
    ]
    language: str | None = None
    topic: int = 0
    user: int = 0
    name: str = ""
    """The user's; without a user, as it was typed."""
    period: Period = "all"
    this_month: Month | None = None
    page: int = 0
    club: str | None = None
    group: int = 0
    """Whose count it is, for a page. In a chat, the chat says so."""
    asked_at: str = ""
    """The table on whose page it was asked for."""
    game: str = ""
    """The one to replay or to send, or after which a list starts."""
    replaces: int | None = None
    table: TableName | None = None
    invite: str = ""


class Hinted(NamedTuple):
    hint: Hint


class Reviewed(NamedTuple):
    review: Review | None
    """None if the solver failed."""
    turning_point: int | None = None
    """The step of the replay from which the game was lost, if that was proved."""


@dataclass(frozen=True, repr=False)
class Replayed:
    table: TableView
    steps: list[ReplayStep]


class Later(NamedTuple):
    """Slow work, which gives the real outcome after the commit."""

    work: Callable[[], Awaitable["Outcome"]]
    meanwhile: Phrase | None = None
    """Given if the work may wait in a line, so that its asker is answered first."""


class ComputerTurn(NamedTuple):
    turn: int
    level: Level
    view: View


class Visited(NamedTuple):
    """What the timers are to do next."""

    computers: tuple[ComputerTurn, ...] = ()
    check_for_taps: bool = False


Outcome: TypeAlias = (
    Accepted
    | Notice
    | Refused
    | Question
    | GoToPrivateChat
    | GoToTable
    | Standings
    | FixedText
    | SoloMenu
    | RulesInBrief
    | RulesInFull
    | PersonSettings
    | GroupSettings
    | Report
    | CountPage
    | FriendsPage
    | GamesPage
    | Stats
    | Hinted
    | Reviewed
    | Replayed
    | Later
    | Visited
    | None
)
