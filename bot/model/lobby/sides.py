"""Choosing sides for a partner game. People choose only for themselves, and each side chooses its own computers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.lobby import seating
from bot.model.lobby.lineup import Lineup
from bot.model.lobby.lobby import Lobby
from bot.model.refusal import Refusal
from bot.model.seat import Player, Seat
from engine.players import Level
from engine.rules import Rules


def choose(lobby: Lobby, user: int, side: int | None, now: float) -> Lobby:
    """None leaves it to the draw. A computer gives way, and so does whoever is on that side only for want of room."""
    index = lobby.index_of(user)
    assert index is not None and lobby.lineup
    others = [seat for seat in lobby.people if seat.side == side and seat.user != user]
    if side is not None and len(others) >= lobby.lineup.a_side and lobby.lineup.side_of(user) != side:
        raise Refusal("side-full")
    return replace(lobby.with_seat(index, replace(lobby.seats[index], side=side)), since=now)


def as_in(lobby: Lobby, game: Sequence[Seat]) -> Lobby:
    """Whoever has not chosen a side gets the one that they had in that partner game."""
    rules = lobby.options.rules
    seats = (replace(seat, side=had(seat.player, game, rules)) if seat.side is None else seat for seat in lobby.seats)
    return replace(lobby, seats=tuple(seats))


def had(player: Player, game: Sequence[Seat], rules: Rules) -> int | None:
    """Their side in that game, if they played it with partners."""
    return next((rules.team_of(at) for at, seat in enumerate(game) if seat.player.identity == player.identity), None)


def add_computer(lobby: Lobby, level: Level, by: int, now: float) -> Lobby:
    """It joins the side of whoever adds it, while that has room."""
    lobby = seating.add_computer(lobby, level, now)
    if lobby.lineup:
        lobby = lobby.with_seat(len(lobby.seats) - 1, replace(lobby.seats[-1], side=lobby.lineup.side_of(by)))
    _require_not_theirs(lobby.lineup, by, len(lobby.seats) - 1)
    return lobby


def remove_computer(lobby: Lobby, level: Level, number: int, by: int, now: float) -> Lobby:
    for index, seat in enumerate(lobby.seats):
        if seat.player.identity == (None, level, number):
            _require_not_theirs(lobby.lineup, by, index)
    return seating.remove_computer(lobby, level, number, now)


def meet_in_a_rematch(lobby: Lobby, user: int, index: int) -> bool:
    """A rematch is managed by whoever pressed Play again first, which gives them no say over their opponents."""
    return bool(lobby.follows and lobby.lineup and lobby.lineup.is_against(user, index))


def _require_not_theirs(lineup: Lineup | None, by: int, index: int) -> None:
    if lineup and lineup.is_against(by, index):
        raise Refusal("their-computer")
