"""One table, from its lobby to its result. It is stored whole, and holds all that its screens show."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.tables.match import Match
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from engine.game import Game
from engine.moves import Action
from engine.players import Level

ID_LENGTH = 12


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Presence(StrEnum):
    EXPECTED = "expected"
    """Played the last game, and is not back for the rematch yet."""
    HERE = "here"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"


class Page(StrEnum):
    """What a lobby's message is showing."""

    MAIN = "main"
    RULES = "rules"
    OPTIONS = "options"
    INVITE = "invite"
    COMPUTERS = "computers"


@dataclass(frozen=True)
class Peek:
    """A press of "My cards", which lets the bot show that person a message inside the group."""

    query: str
    at: float


@dataclass(repr=False)
class Seat:
    user: int | None = None
    """None for a computer, and for a person who erased themselves."""
    name: str = ""
    language: str = ""
    picture: bool = False
    level: Level | None = None
    number: int = 0
    """Tells computers of one level apart."""
    presence: Presence = Presence.HERE
    private_lobby: bool = False
    """Follows the lobby in their own chat, having come by link."""
    marked: bool = False
    """Whether others are shown the stand-in. Not at once if that would betray who was asked to throw in."""
    timeouts: int = 0
    missed: Action | None = None
    """What was done for them when their time last ran out."""
    picking: int | None = None
    """A tapped card that has several uses."""
    selection: list[int] | None = None
    """The cards ticked in selection mode."""
    posting: int = 0
    """Goes up to have the hand posted afresh."""
    buried: int = 0
    """Roughly how much has been written below the hand."""
    peek: Peek | None = None

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def stand_in(self) -> bool:
        return self.presence in (Presence.AWAY, Presence.LEFT, Presence.KICKED)

    @property
    def identity(self) -> tuple[int | None, Level | None, int]:
        """The same for the same player from one game to the next."""
        return self.user, self.level, self.number


@dataclass(frozen=True)
class Count:
    """A line of a durak count."""

    player: Seat
    durak: int
    games: int


@dataclass(repr=False)
class Table:
    id: str
    venue: str
    """Where only one table can be open at a time: a group's topic, or a private table and its rematches."""
    options: Options
    since: float
    """When the lobby was last used, or the present turn began."""
    invite: str
    opener: int | None = None
    stage: Stage = Stage.LOBBY
    seats: list[Seat] = field(default_factory=list)
    version: int = 0
    """Goes up with every change that a screen may show."""
    redraws: int = 0
    """Goes up to have every message drawn again, changed or not."""

    chat: int | None = None
    thread: int = 0
    title: str = ""
    topic: str = ""
    language: str = ""
    picture: bool = False
    posting: int = 0
    """Goes up to have the board posted afresh."""

    pages: dict[int, Page] = field(default_factory=dict)
    vouched: list[int] = field(default_factory=list)
    """Pressed Join inside the group before they could be seated, so they are known to be members."""

    match: Match | None = None
    series: str = ""
    turn: int = 0
    pinged: bool = False
    not_before: float = 0.0
    """The sweeper has looked, and need not look again until then."""
    votes: dict[str, list[int]] = field(default_factory=dict)
    voted_at: float = 0.0
    counts: list[Count] = field(default_factory=list)
    """The series so far, once the game is finished."""

    @staticmethod
    def new(venue: str | None, options: Options, now: float) -> "Table":
        id_ = secrets.token_hex(ID_LENGTH // 2)
        return Table(id_, venue or f"p{id_}", options, now, invite=id_ + secrets.token_hex(16))

    @property
    def live(self) -> bool:
        return self.stage in (Stage.LOBBY, Stage.PLAYING)

    @property
    def game(self) -> Game:
        assert self.match, "a lobby has no game"
        return self.match.game

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_person]

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.EXPECTED]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def waiting(self) -> bool:
        """Everyone is away, and the game holds still for those who may come back."""
        presences = {seat.presence for seat in self.people}
        return (
            Presence.AWAY in presences
            and Presence.HERE not in presences
            and not any(self.seats[index].is_person for index in self.game.round.out)
        )

    @property
    def chats(self) -> set[int]:
        """Every chat the table concerns. A person's chat has the person's id."""
        everyone = (self.chat, self.opener, *self.vouched, *(seat.user for seat in self.seats))
        return {chat for chat in everyone if chat is not None}

    def index_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def seats_now(self, user: int) -> bool:
        """Whether `user` has a seat here that they have not given up."""
        seat = self.seat_of(user)
        return seat is not None and seat.presence in (Presence.HERE, Presence.AWAY)

    def require(self, stage: Literal[Stage.LOBBY, Stage.PLAYING]) -> None:
        if not self.live:
            raise Refusal("table-closed")
        if self.stage is not stage:
            raise Refusal("already-dealt" if stage is Stage.LOBBY else "not-dealt")


def group_venue(chat: int, thread: int) -> str:
    return f"{chat}/{thread}"


def club_of(venue: str) -> str:
    """Who shares a durak count: a group with all its topics, or a private table with its rematches."""
    return venue.partition("/")[0]


def group_of(venue: str) -> tuple[int, int] | None:
    """The chat and thread of a group's venue."""
    chat, _, thread = venue.partition("/")
    return (int(chat), int(thread)) if thread else None
