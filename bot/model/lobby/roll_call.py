"""Nobody is dealt into a game with a clock unawares: whoever has been silent is called first, and given a minute."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.seat import Player

ANSWER_WITHIN = MINUTE


def note_sign_of_life(lobby: Lobby, user: int, now: float) -> Lobby:
    index = lobby.index_of(user)
    return lobby if index is None else lobby.with_seat(index, replace(lobby.seats[index], tapped_at=now))


def call_the_silent(lobby: Lobby, now: float, caller: Player | None = None) -> Lobby | None:
    """The lobby then deals itself. None if there is nobody to call, or no clock, as for one person among computers."""
    called = seating.call_again_if_silent(lobby, now, caller)
    if called.seated == lobby.seated or sum(seat.player.is_person for seat in lobby.seated) == 1:
        return None
    return replace(called.after(LobbyEvent.ROLL_CALLED), deals_at=now + ANSWER_WITHIN, since=now)


def is_over(lobby: Lobby, now: float) -> bool:
    return lobby.deals_at is not None and lobby.deals_at <= now
