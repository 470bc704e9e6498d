"""Who plays, and how they are doing at their table. Every change of a seat's presence is in `_TRANSITIONS`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import count
from typing import Literal, TypeAlias, get_args

from bot.model.display import Display
from engine.moves import Action
from engine.players import Level

ComputerLevel: TypeAlias = Literal[Level.EASY, Level.NORMAL, Level.STRONG]
"""The computers that a table can seat."""
LEVELS: tuple[ComputerLevel, ...] = get_args(ComputerLevel)


@dataclass(frozen=True, repr=False)
class Player:
    user: int | None = None
    """None for a computer, and for a person who erased themselves."""
    name: str = ""
    level: Level | None = None
    number: int = 0
    """Tells computers of one level apart."""

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def identity(self) -> tuple[int | None, Level | None, int]:
        """The same from one game to the next, whatever the name."""
        return self.user, self.level, self.number


class Presence(StrEnum):
    EXPECTED = "expected"
    """Played the last game, and is not back for the rematch yet."""
    HERE = "here"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"

    @property
    def stand_in(self) -> bool:
        return self in (Presence.AWAY, Presence.LEFT, Presence.KICKED)

    @property
    def gone(self) -> bool:
        return self in (Presence.LEFT, Presence.KICKED)


class SeatEvent(Enum):
    SAT_DOWN = auto()
    WAITED_TOO_LONG = auto()
    WENT_SILENT = auto()
    SHOWED_LIFE = auto()
    LEFT = auto()
    CAME_BACK = auto()
    KICKED = auto()


_TRANSITIONS = {
    Presence.EXPECTED: {SeatEvent.SAT_DOWN: Presence.HERE},
    Presence.HERE: {
        SeatEvent.WAITED_TOO_LONG: Presence.EXPECTED,
        SeatEvent.WENT_SILENT: Presence.AWAY,
        SeatEvent.LEFT: Presence.LEFT,
        SeatEvent.KICKED: Presence.KICKED,
    },
    Presence.AWAY: {
        SeatEvent.SHOWED_LIFE: Presence.HERE,
        SeatEvent.CAME_BACK: Presence.HERE,
        SeatEvent.LEFT: Presence.LEFT,
        SeatEvent.KICKED: Presence.KICKED,
    },
    Presence.LEFT: {SeatEvent.CAME_BACK: Presence.HERE, SeatEvent.KICKED: Presence.KICKED},
    Presence.KICKED: {},
}
"""An event that is not listed changes nothing."""


class Done(StrEnum):
    THIS_TIME = "this time"
    BY_SILENCE = "by silence"
    """Their countdown ran out. It too holds only for this asking."""
    FOR_THE_BOUT = "for the bout"
    FINAL = "final"
    """It has been counted, and the rules do not let them take it back."""


@dataclass(frozen=True, repr=False)
class Answer:
    """A thrower's, which only they see until it is played."""

    cards: tuple[int, ...] = ()
    done: Done | None = None
    waits: bool = False
    """They have the usual clock in place of the countdown."""

    @property
    def given(self) -> bool:
        return bool(self.cards or self.done)


@dataclass(frozen=True)
class Seat:
    player: Player
    presence: Presence = Presence.HERE
    display: Display = field(default=Display(), repr=False)
    side: int | None = None
    """The one chosen in a lobby; see `lobby.lineup`. In a game, the rules say who is on which."""
    timeouts: int = 0
    missed: Action | None = None
    """What was done for them when their time last ran out."""
    forced: Action | None = None
    """Their last move, if it was made for them because they had no other."""
    answer: Answer = Answer()
    passed_over_in: tuple[int, ...] = ()
    """The bouts in which their countdown ran out while they held a match."""
    reminded_after: float | None = None
    """How much of this turn was gone when they were last reminded."""
    told_of_talk: bool = False
    """Talk has notified them in this turn."""
    needed_reminder: bool = False
    tapped_at: float = field(default=0.0, compare=False)
    pauses: tuple[tuple[float, float], ...] = field(default=(), compare=False)
    """The spans of this turn in which they could not be written to."""

    @property
    def automatic(self) -> bool:
        """Played by a computer or a stand-in."""
        return self.presence.stand_in or not self.player.is_person

    @property
    def seen_at(self) -> float:
        """Their last sign of life, in the chat or on a page."""
        return max(self.tapped_at, self.display.visit.seen_at if self.display.visit else self.tapped_at)

    @property
    def user(self) -> int | None:
        return self.player.user

    def after(self, event: SeatEvent) -> "Seat":
        presence = _TRANSITIONS[self.presence].get(event)
        return replace(self, presence=presence) if presence else self


def new_computer(beside: Iterable[Seat], level: Level, number: int = 1) -> Seat:
    """With that number, or else the next that is free."""
    taken = {seat.player.number for seat in beside if seat.player.level is level}
    return Seat(Player(level=level, number=next(each for each in count(number) if each not in taken)))
