"""One table, from its lobby to its result. It is stored whole.

Fields with `compare=False` show on no screen, so a change to them alone draws nothing.
"""

from dataclasses import dataclass, field, replace
from operator import is_not
from typing import Literal

from bot.tables.display import Display
from bot.tables.match import Match
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.stats import Count
from bot.tables.venue import Venue, group_of
from bot.tables.view import Carried, Remark
from engine.game import Game


@dataclass(frozen=True)
class Vote:
    against: int | None
    """The seat to be kicked; None to cancel the game."""
    voters: tuple[int, ...]
    called_by: int | None = None
    """The seat in whose private chat it was called; None for the group."""


@dataclass(repr=False)
class Table:
    id: str
    venue: Venue
    options: Options
    invite: str
    """For the lobby to show. The venue's row in `invites` decides which link works."""
    since: float = field(compare=False)
    """When the lobby was last used, or the present turn began."""
    stage: Stage = Stage.LOBBY
    seats: list[Seat] = field(default_factory=list)
    title: str = ""
    topic: str = ""
    number: int = 0
    """Tells the games of one venue apart, once there are several."""

    opener: int | None = None
    known_members: tuple[int, ...] = ()
    """Pressed Join inside the group before they could be seated."""
    announced: bool = True
    """False for a waiting list: a lobby that so far only holds who has asked for the next game."""
    follows: tuple[str, ...] = ()
    """The finished games whose players were called to this lobby."""
    deals_itself: bool = False
    """Once nobody is expected any more."""
    awaits_others: bool = False
    """Everyone is back, but another game here is about to end, and its players are to be mixed in."""
    kicked: tuple[int, ...] = ()
    """The fingerprints of those who were kicked from the lobby or the game."""
    erased: tuple[int, ...] = ()
    """The fingerprints of those who erased themselves during the game."""

    match: Match | None = None
    series: str = ""
    dealt_at: float = 0.0
    """In epoch seconds."""
    turn: int = 0
    asking: bool = False
    """The throwers are being asked, all at once; see `throwing`."""
    not_before: float = field(default=0.0, compare=False)
    """The clock has been checked, and nothing can happen until then."""
    votes: tuple[Vote, ...] = ()
    voted_at: float = 0.0
    carried: tuple[Carried, ...] = ()
    talk: tuple[Remark, ...] = ()
    counts: tuple[Count, ...] = ()
    """The series so far, once the game is finished."""

    displays: dict[int, Display] = field(default_factory=dict)
    """By reader."""
    redraws: int = 0
    """Goes up to have every message drawn again, changed or not."""
    version: int = 0
    """Goes up with every change that a screen may show."""

    def copy(self) -> "Table":
        return replace(self, seats=list(self.seats), displays=dict(self.displays))

    def was_changed_since(self, original: "Table") -> bool:
        """For a copy that still equals its original: whether a field that no screen shows may have changed."""
        return any(map(is_not, self._parts(), original._parts()))

    def _parts(self) -> list[object]:
        """None of them can be changed in place."""
        fields = [value for value in vars(self).values() if not isinstance(value, (list, dict))]
        return [*fields, *self.seats, *self.displays.values()]

    @property
    def group(self) -> int | None:
        return group_of(self.venue)

    @property
    def game(self) -> Game:
        """The position that everyone is shown. While `asking`, the record may be a step ahead of it."""
        assert self.match, "a lobby has no game"
        return (self.match.held_open if self.asking else None) or self.match.game

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player.is_person]

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.EXPECTED]

    @property
    def users(self) -> set[int]:
        """Whoever has a seat here, and whoever opened the lobby or asked for a seat."""
        return {user for user in (self.opener, *self.known_members, *(seat.user for seat in self.seats)) if user}

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def all_away(self) -> bool:
        """If so, the game holds still for those who may come back."""
        presences = {seat.presence for seat in self.people}
        return (
            Presence.AWAY in presences
            and Presence.HERE not in presences
            and not any(self.seats[index].player.is_person for index in self.game.round.out)
        )

    def index_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def is_seated(self, user: int) -> bool:
        """Whether `user` has a seat here that they have not given up."""
        seat = self.seat_of(user)
        return seat is not None and seat.presence in (Presence.HERE, Presence.AWAY)

    def require(self, stage: Literal[Stage.LOBBY, Stage.PLAYING]) -> None:
        if not self.stage.open:
            raise Refusal("table-closed")
        if self.stage is not stage:
            raise Refusal("already-dealt" if stage is Stage.LOBBY else "not-dealt")
