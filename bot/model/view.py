"""A table as one person, or an onlooker, may see it. No field can hold a card that is hidden from them.

Front ends get these and never a table; the import rules hold them to that. `Snapshot.view` builds one.
"""

from dataclasses import dataclass

from bot.model.cup.championship import Championship, RoundName
from bot.model.display import Display
from bot.model.lobby.calls import StandingCall
from bot.model.lobby.lineup import Lineup
from bot.model.lobby.planned_time import Plan
from bot.model.options import Options
from bot.model.phrase import PlayerName, TableName
from bot.model.results.ranking import MonthTitles
from bot.model.results.stats import Count
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import LobbyState, PlanEnding, Stage
from bot.model.venue_id import group_of
from engine.cards import Card
from engine.moves import Action
from engine.view import View

ID = "[0-9a-f]{12}"
"""What a table's id looks like."""
LONGEST_REMARK = 100


@dataclass(frozen=True)
class VoteView:
    against: int | None
    """The seat to be kicked; None to cancel the game."""
    votes: int
    needed: int
    lacks_a_side: bool
    """It cannot pass until someone of another side agrees."""
    mine: bool
    """The reader has cast theirs."""


@dataclass(frozen=True)
class PassedVote:
    """It is told where it was called."""

    against: int | None
    called_by: int | None


@dataclass(frozen=True, repr=False)
class Remark:
    seat: int
    text: str
    bout: int
    at: float


@dataclass(frozen=True, repr=False)
class LobbyView:
    state: LobbyState
    invite: str
    opener: int | None
    """Their seat."""
    calls_the_roll: bool = False
    newcomer: int | None = None
    """The seat of the guest of whom the reader, as its opener, is to be told."""
    call: StandingCall | None = None
    """The one to the reader."""
    waits_at_most: float | None = None
    """For those who have not answered. Then it deals."""
    deals_at: float | None = None
    """On the game clock."""
    has_regulars: bool = False
    awaits_a_guest: bool = False
    """One who was called by name, and so needs no link."""


@dataclass(frozen=True, repr=False)
class TableView:
    id: str
    name: TableName
    stage: Stage
    options: Options
    seats: tuple[Seat, ...]
    """The reader's own seat whole, and of the others what is public."""
    me: int | None
    """The reader's seat."""
    for_a_group: bool
    """It is for a message that many read and tap."""
    display: Display
    lobby: LobbyView | None = None
    was_dealt: bool = True
    plan: Plan | None = None
    time_came: bool = False
    why_closed: PlanEnding | None = None
    cup: Championship | None = None
    """Of a championship's lobby, from its first deal."""
    cup_round: RoundName | None = None
    """Of a championship's game."""

    game: View | None = None
    seal: str = ""
    my_turn: int | None = None
    """The turn's number, while the game waits for the reader."""
    turn_began: float = 0.0
    """On the game clock. Nobody's time started earlier."""
    epoch: float | None = None
    """Added to the game clock, it gives the date. Only a game by correspondence has it."""
    countdown: float | None = None
    """The seconds after which the reader's silence is a pass, counted from when they were shown this."""
    asked: bool = False
    """The reader is one of the throwers who are being asked, and may have answered already."""
    matches: tuple[Card, ...] | None = None
    """The cards that the reader could line up. None unless they are a thrower, and may answer."""
    talk: tuple[Remark, ...] = ()
    may_talk: bool = False
    """The reader plays with other people, or did, and their talk has not ended."""
    all_away: bool = False
    votes: tuple[VoteView, ...] = ()
    passed_votes: tuple[PassedVote, ...] = ()
    """Those that were called in the reader's chat."""

    amended: bool = False
    """It is closed, and has changed since."""
    last_cards: tuple[tuple[Card, ...], ...] = ()
    """By seat, what those who lost a finished game were left holding."""
    counts: tuple[Count, ...] = ()
    last_month: MonthTitles | None = None
    reviewable: bool = False
    """The reader lost, in an ending that the solver can look at."""

    @property
    def group(self) -> int | None:
        return group_of(self.name.venue)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def my_seat(self) -> Seat | None:
        return None if self.me is None else self.seats[self.me]

    @property
    def seated(self) -> int:
        return sum(seat.presence is not Presence.EXPECTED for seat in self.seats)

    @property
    def lineup(self) -> Lineup | None:
        """Of a lobby with partners. Once a match has begun, its championship has the sides."""
        has_one = self.lobby and self.options.rules.teams and not self.cup
        return Lineup.of(self.options, self.seats) if has_one else None

    @property
    def solo(self) -> bool:
        return sum(seat.player.is_person for seat in self.seats) == 1

    @property
    def is_waiting_list(self) -> bool:
        return self.lobby is not None and self.lobby.state is LobbyState.WAITING_LIST

    @property
    def may_manage(self) -> bool:
        """Whether the lobby may be the reader's. Only Telegram can say who is a group's admin."""
        return self.lobby is not None and not self.cup and (self.group is not None or self.lobby.opener == self.me)

    def name_of(self, seat: int) -> PlayerName:
        return PlayerName(self.players, seat)

    def may(self, action: Action) -> bool:
        return self.game is not None and any(move.action is action for move in self.game.moves)


def cards_from_others(view: View) -> int:
    """How many cards other seats have put on the table. Take and Done hold only while this is unchanged."""
    return sum(len(move.played) for move in view.this_bout if move.seat != view.seat)
