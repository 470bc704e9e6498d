"""Nobody is dealt into a game with a clock unawares: whoever has been silent is called first, and given a moment."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby, LobbyEvent
from bot.model.seat import Player
from bot.model.stage import LobbyState
from engine.rules import MIN_PLAYERS

_AFTER_DEAL = MINUTE
_UNPROMPTED = 3 * MINUTE


def note_sign_of_life(lobby: Lobby, user: int, now: float) -> Lobby:
    index = lobby.index_of(user)
    return lobby if index is None else lobby.with_seat(index, replace(lobby.seats[index], tapped_at=now))


def call_the_silent(lobby: Lobby, now: float, dealer: Player | None = None) -> Lobby | None:
    """The lobby then deals itself. None if there is nobody to call, or no clock, as for one person among computers."""
    people = [seat for seat in lobby.seated if seat.player.is_person]
    if len(people) < MIN_PLAYERS:
        return None
    latest = max(people, key=lambda seat: seat.tapped_at).player
    called = seating.call_again_if_silent(lobby, now, dealer or latest, "roll_call" if dealer else "table_ready")
    if called.seated == lobby.seated:
        return None
    if lobby.opener and lobby.newcomer and now - lobby.since < MINUTE:  # The news of their guest has just rung.
        called = called.with_display(lobby.opener, silent=True)
    return _with_a_deadline(called, now)


def for_latecomers(lobby: Lobby, now: float) -> Lobby | None:
    """Once enough have answered to play, the rest are waited for only so long. None if no such wait begins now."""
    awaited = any(call.had_sat_down and lobby.seat_of(call.user) for call in lobby.calls)
    enough = sum(seat.player.is_person for seat in lobby.seated) >= MIN_PLAYERS
    if lobby.state is not LobbyState.REMATCH or lobby.deals_at is not None or not (awaited and enough):
        return None
    return call_the_silent(lobby, now) or _with_a_deadline(lobby, now)


def was_asked_for(lobby: Lobby) -> bool:
    """Someone has pressed Deal, and a second press must not cut short the minute of those whom it called."""
    return lobby.deals_at is not None and any(call.occasion == "roll_call" and call.caller for call in lobby.calls)


def longest_wait(lobby: Lobby) -> float:
    return _AFTER_DEAL if was_asked_for(lobby) else _UNPROMPTED


def _with_a_deadline(lobby: Lobby, now: float) -> Lobby:
    lobby = replace(lobby.after(LobbyEvent.ROLL_CALLED), deals_at=now, since=now)
    return replace(lobby, deals_at=now + longest_wait(lobby))


def is_over(lobby: Lobby, now: float) -> bool:
    return lobby.deals_at is not None and lobby.deals_at <= now
