"""A table as one person, or an onlooker, may see it. No field can hold a card that is hidden from them.

Front ends get these and never a `Table`; the import rules hold them to that. `Snapshot.view` builds one.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.tables.display import Display
from bot.tables.options import Options
from bot.tables.seat import Player, Presence, Seat
from bot.tables.stage import Stage
from bot.tables.stats import Count
from bot.tables.venue import Venue, group_of
from engine.cards import Card
from engine.moves import Action
from engine.view import View

ID = "[0-9a-f]{12}"
"""What a table's id looks like."""


class DoneOffer(Enum):
    """What a reader's Done would do."""

    NOW = auto()
    AHEAD = auto()
    TAKE_BACK = auto()


@dataclass(frozen=True)
class VoteView:
    against: int | None
    """The seat to be kicked; None to cancel the game."""
    votes: int
    needed: int


@dataclass(frozen=True)
class Carried:
    """A vote that has passed, which is told where it was called."""

    against: int | None
    called_by: int | None


@dataclass(frozen=True, repr=False)
class Remark:
    seat: int
    text: str
    bout: int
    at: float


@dataclass(frozen=True, repr=False)
class TableView:
    id: str
    venue: Venue
    title: str
    topic: str
    number: int
    stage: Stage
    options: Options
    invite: str
    announced: bool
    deals_itself: bool
    awaits_others: bool
    opener: int | None
    """Their seat."""
    seats: tuple[Seat, ...]
    """The reader's own seat whole, and of the others what is public."""
    me: int | None
    """The reader's seat."""
    display: Display
    game: View | None
    seal: str
    my_turn: int | None
    """The turn's number, while the game waits for the reader."""
    turn_began: float
    """On the game clock. Nobody's time started earlier."""
    asked: bool
    """The reader is a thrower, and the throwers are being asked, whether or not they have anything to add."""
    matches: tuple[Card, ...] | None
    """The cards that the reader could line up. None unless they are a thrower, and may answer."""
    talk: tuple[Remark, ...]
    all_away: bool
    votes: tuple[VoteView, ...]
    carried: tuple[Carried, ...]
    """Those that were called in the reader's chat."""
    counts: tuple[Count, ...]
    reviewable: bool
    """The reader lost, in an ending that the solver can look at."""

    @property
    def group(self) -> int | None:
        return group_of(self.venue)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats]

    @property
    def my_seat(self) -> Seat | None:
        return None if self.me is None else self.seats[self.me]

    @property
    def seated(self) -> int:
        return sum(seat.presence is not Presence.EXPECTED for seat in self.seats)

    @property
    def solo(self) -> bool:
        return sum(seat.player.is_person for seat in self.seats) == 1

    @property
    def done_offer(self) -> DoneOffer | None:
        if self.my_seat and self.my_seat.answer.done:
            return DoneOffer.TAKE_BACK
        if self.may(Action.DONE):
            return DoneOffer.NOW
        return None if self.matches is None else DoneOffer.AHEAD

    def may(self, action: Action) -> bool:
        return self.game is not None and any(move.action is action for move in self.game.moves)


def cards_from_others(view: View) -> int:
    """How many cards other seats have put on the table. Take and Done hold only while this is unchanged."""
    return sum(len(move.played) for move in view.this_bout if move.seat != view.seat)
