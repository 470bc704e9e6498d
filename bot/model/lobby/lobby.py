"""A lobby. Every change of its state is in `_TRANSITIONS`."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from bot.model.base_table import OpenTable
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


_TRANSITIONS = {
    LobbyState.WAITING_LIST: {LobbyEvent.ANNOUNCED: LobbyState.OPEN},
    LobbyState.PLANNED: {LobbyEvent.TIME_CAME: LobbyState.REMATCH},
    LobbyState.OPEN: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.PLAYERS_CALLED_BACK: LobbyState.REMATCH,
        LobbyEvent.ROLL_CALLED: LobbyState.REMATCH,
    },
    LobbyState.REMATCH: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.ANOTHER_GAME_IS_ENDING: LobbyState.HELD,
        LobbyEvent.CANNOT_DEAL_ITSELF: LobbyState.OPEN,
    },
    LobbyState.HELD: {
        LobbyEvent.SET_FOR_LATER: LobbyState.PLANNED,
        LobbyEvent.A_GAME_ENDED: LobbyState.REMATCH,
        LobbyEvent.ROLL_CALLED: LobbyState.REMATCH,
        LobbyEvent.CANNOT_DEAL_ITSELF: LobbyState.OPEN,
    },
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
    """When a roll call ends, and it deals without those who have not answered."""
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

    @property
    def link(self) -> str:
        """The venue's token. That alone leads to the venue's own lobby, so one that is set for later adds its id."""
        return self.invite + self.id if self.plan else self.invite

    @property
    def is_waiting_list(self) -> bool:
        return self.state is LobbyState.WAITING_LIST

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.EXPECTED]

    @property
    def lineup(self) -> Lineup | None:
        return Lineup.of(self.options, self.seats) if self.options.rules.teams else None

    @property
    def shown_options(self) -> Options:
        return self.lineup.options if self.lineup else self.options

    @property
    def table_size(self) -> int:
        """Computers give way to people rather than make a table larger than this."""
        return self.lineup.size if self.lineup else self.options.rules.max_players

    @property
    def users(self) -> set[int]:
        return super().users | ({self.opener} if self.opener else set())

    @property
    def ready_to_deal_itself(self) -> bool:
        all_are_back = len(self.seats) == len(self.seated) >= MIN_PLAYERS and bool(self.people)
        return self.state is LobbyState.REMATCH and all_are_back

    def call_to(self, user: int) -> StandingCall | None:
        return next((call for call in self.calls if call.user == user), None)

    def has_yet_to_call(self, user: int) -> bool:
        """Its time came while they were in another game there, and it keeps their seat."""
        return self.time_came and bool(self.seat_of(user)) and not (self.is_seated(user) or self.call_to(user))

    def without_call_to(self, user: int) -> "Lobby":
        return replace(self, calls=tuple(call for call in self.calls if call.user != user))

    def after(self, event: LobbyEvent) -> "Lobby":
        state = _TRANSITIONS[self.state].get(event, self.state)
        return replace(self, state=state, deals_at=self.deals_at if state is LobbyState.REMATCH else None)
