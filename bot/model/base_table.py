"""What a lobby, a game and a closed table have in common.

Fields with `compare=False` show on no screen, so a change to them alone draws nothing.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar, Unpack

from bot.model.display import Display, DisplayChange
from bot.model.options import Options
from bot.model.people import Group, Person
from bot.model.seat import Presence, Seat
from bot.model.venue_id import GroupVenue, VenueId, group_of


@dataclass(frozen=True, kw_only=True, repr=False)
class BaseTable:
    id: str
    venue: VenueId
    options: Options
    seats: tuple[Seat, ...] = ()
    title: str = ""
    topic: str = ""
    board: Display = field(default=Display())
    """How its group is shown it."""
    redraws: int = 0
    """Goes up to have every message drawn again, changed or not."""
    version: int = 0
    """Goes up with every change that a screen may show."""

    @property
    def group(self) -> int | None:
        return group_of(self.venue)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player.is_person]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def users(self) -> set[int]:
        return {seat.user for seat in self.seats if seat.user}

    def index_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def is_seated(self, user: int) -> bool:
        """Whether `user` has a seat here that they have not given up."""
        seat = self.seat_of(user)
        return seat is not None and seat.presence in (Presence.HERE, Presence.AWAY)

    def with_seat(self, index: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_display(self, user: int, **fields: Unpack[DisplayChange]) -> Self:
        if (index := self.index_of(user)) is None or fields.items() <= vars(
            (seat := self.seats[index]).display
        ).items():
            return self
        return self.with_seat(index, replace(seat, display=replace(seat.display, **fields)))

    def reposted_for(self, user: int) -> Self:
        if (index := self.index_of(user)) is None:
            return self
        return self.with_seat(index, replace(self.seats[index], display=self.seats[index].display.reposted()))

    def reposted_in_group(self) -> Self:
        return replace(self, board=self.board.reposted())

    def redrawn(self) -> Self:
        return replace(self, redraws=self.redraws + 1)

    def following_group(self, group: Group) -> Self:
        """With the group's present title and settings."""
        assert isinstance(self.venue, GroupVenue)
        board = replace(self.board, language=group.language, picture=group.picture)
        return replace(self, title=group.title, topic=group.topics.get(self.venue.topic, ""), board=board)

    def following_person(self, person: Person) -> Self:
        """With the person's present name and settings."""
        if (index := self.index_of(person.id)) is None:
            return self
        seat = self.seats[index]
        display = replace(
            seat.display,
            language=person.language,
            picture=person.picture,
            outline_suits=person.outline_suits,
            mutes_talk=person.mutes_talk,
        )
        return self.with_seat(index, replace(seat, player=replace(seat.player, name=person.name), display=display))

    def common_fields(self) -> dict[str, Any]:
        """What the table's next stage takes over."""
        return {name: getattr(self, name) for name in BaseTable.__dataclass_fields__}


@dataclass(frozen=True)
class Vote:
    against: int | None
    """The seat to be kicked; None to cancel the game, or end the championship."""
    voters: tuple[int, ...]
    called_by: int | None = None
    """The seat in whose private chat it was called; None for the group."""


@dataclass(frozen=True, kw_only=True, repr=False)
class OpenTable(BaseTable):
    """A lobby, or the game that was dealt from it."""

    since: float = field(compare=False)
    """When the lobby was last used, or the present turn began."""
    known_members: tuple[int, ...] = ()
    """Pressed Join inside the group before they could be seated."""
    follows: tuple[str, ...] = ()
    """The finished games whose players were called here."""
    kicked: tuple[int, ...] = ()
    """By their fingerprints."""
    erased: tuple[int, ...] = ()
    """The fingerprints of the players who have erased themselves since the deal."""
    votes: tuple[Vote, ...] = ()
    voted_at: float = 0.0

    def side_at(self, index: int) -> int:
        return self.options.rules.side_of(index)

    @property
    def users(self) -> set[int]:
        return super().users.union(self.known_members)

    def forgetting_member(self, user: int) -> Self:
        return replace(self, known_members=tuple(other for other in self.known_members if other != user))


AnyOpenTable = TypeVar("AnyOpenTable", bound=OpenTable)
