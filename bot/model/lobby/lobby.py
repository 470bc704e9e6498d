"""A lobby. Every change of its state is in `_TRANSITIONS`."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from bot.model.base_table import OpenTable
from bot.model.cup.championship import Championship
from bot.model.lobby.calls import StandingCall
from bot.model.lobby.lineup import Lineup
from bot.model.lobby.planned_time import Plan
from bot.model.options import Options
from bot.model.seat import Presence, Seat
from bot.model.stage import LobbyState, Stage
from engine.rules import MIN_PLAYERS


class LobbyEvent(Enum):
    ANNOUNCED = auto()
    PLAYERS_CALLED_BACK = auto()
    ROLL_CALLED = auto()
    ANOTHER_GAME_IS_ENDING = auto()
    A_GAME_ENDED = auto()
    CANNOT_DEAL_ITSELF = auto()
    SET_FOR_LATER = auto()
    TIME_CAME = auto()
    CUP_BEGAN = auto()


_TRANSITIONS = {
    LobbyState.WAITING_LIST: {LobbyEvent.ANNOUNCED: LobbyState.OPEN},
    LobbyState.PLANNED: {LobbyEvent.TIME_CAME: LobbyState.REMATCH},
    LobbyState.OPEN: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.CUP_BEGAN: LobbyState.CUP,
        LobbyEvent.PLAYERS_CALLED_BACK: LobbyState.REMATCH,
        LobbyEvent.ROLL_CALLED: LobbyState.REMATCH,
    },
    LobbyState.REMATCH: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.CUP_BEGAN: LobbyState.CUP,
        LobbyEvent.ANOTHER_GAME_IS_ENDING: LobbyState.HELD,
        LobbyEvent.CANNOT_DEAL_ITSELF: LobbyState.OPEN,
    },
    LobbyState.HELD: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.CUP_BEGAN: LobbyState.CUP,
        LobbyEvent.A_GAME_ENDED: LobbyState.REMATCH,
        LobbyEvent.ROLL_CALLED: LobbyState.REMATCH,
        LobbyEvent.CANNOT_DEAL_ITSELF: LobbyState.OPEN,
    },
    LobbyState.CUP: {},
}
"""An event that is not listed changes nothing."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Lobby(OpenTable):
    stage: Literal[Stage.LOBBY] = Stage.LOBBY
    state: LobbyState = LobbyState.WAITING_LIST
    invite: str
    """For the lobby to show. The venue's row in `invites` decides which link works."""
    opener: int | None = None
    """Who manages it, besides the group's admins."""
    calls: tuple[StandingCall, ...] = ()
    has_regulars: bool = True
    """Someone has played in its group, and so could be called."""
    deals_at: float | None = None
    """When a roll call or a breather ends, and it deals without those who have not answered."""
    newcomer: int | None = None
    """The guest of whom its opener was last told."""
    heralded: tuple[int, ...] = ()
    """The fingerprints of all such guests, so that leaving and sitting down again rings nobody."""
    plan: Plan | None = None
    """While it is set for later."""
    unasked: tuple[int, ...] = ()
    """The fingerprints of those who sat down before someone else chose its time. Calls to them are limited."""
    time_came: bool = False
    """It was set for later, and its people have been called."""
    cup: Championship | None = None
    """From its first deal."""

    @property
    def stands_apart(self) -> bool:
        """It is not its venue's one lobby, but stands beside that."""
        return self.state in (LobbyState.PLANNED, LobbyState.CUP)

    @property
    def link(self) -> str:
        """The venue's token. That alone leads to the venue's own lobby, so one that stands apart adds its id."""
        return self.invite + self.id if self.stands_apart else self.invite

    @property
    def is_waiting_list(self) -> bool:
        return self.state is LobbyState.WAITING_LIST

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.EXPECTED]

    @property
    def lineup(self) -> Lineup | None:
        return Lineup.of(self.options, self.seats) if self.options.rules.teams and not self.cup else None

    @property
    def shown_options(self) -> Options:
        return self.lineup.options if self.lineup else self.options

    @property
    def table_size(self) -> int:
        """Computers give way to people rather than make a table larger than this."""
        return self.lineup.size if self.lineup else self.options.largest_table

    @property
    def users(self) -> set[int]:
        return super().users | ({self.opener} if self.opener else set())

    @property
    def ready_to_deal_itself(self) -> bool:
        all_are_back = len(self.seats) == len(self.seated) >= MIN_PLAYERS and bool(self.people)
        return self.state is LobbyState.REMATCH and all_are_back

    def side_at(self, index: int) -> int:
        """In a championship, whose seats are in no order."""
        number = self.cup.number_of(self.seats[index].player) if self.cup else None
        return super().side_at(index if number is None else number)

    def call_to(self, user: int) -> StandingCall | None:
        return next((call for call in self.calls if call.user == user), None)

    def has_yet_to_call(self, user: int) -> bool:
        """Its time came while they were in another game there, and it keeps their seat."""
        return self.time_came and bool(self.seat_of(user)) and not (self.is_seated(user) or self.call_to(user))

    def without_call_to(self, user: int) -> "Lobby":
        return replace(self, calls=tuple(call for call in self.calls if call.user != user))

    def after(self, event: LobbyEvent) -> "Lobby":
        state = _TRANSITIONS[self.state].get(event, self.state)
        deals_itself = state in (LobbyState.REMATCH, LobbyState.CUP)
        return replace(self, state=state, deals_at=self.deals_at if deals_itself else None)
