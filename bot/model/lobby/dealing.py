"""From a lobby to its games."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

from bot.model.lobby.lobby import Lobby
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.seat import Player, Seat
from engine.deal import Deal


def new_table_id() -> str:
    return secrets.token_hex(6)


def deal(
    lobby: Lobby, seats: Sequence[Seat], last_losers: Sequence[Player], *, series: str, now: float, date: float
) -> GameTable:
    """The lead may go to the seat after the first of `last_losers` who is playing again."""
    leader = None
    if lobby.options.next_lead == "after_durak":
        at = {seat.player.identity: index for index, seat in enumerate(seats)}
        leader = next(((at[each.identity] + 1) % len(seats) for each in last_losers if each.identity in at), None)
    options = lobby.options.as_dealt_to(len(seats))
    lobby = replace(lobby, options=replace(options, rounds=0), seats=tuple(replace(seat, side=None) for seat in seats))
    return GameTable(
        # The board is a new message, since the group may have talked on below the lobby.
        **lobby.reposted_in_group().common_fields(),
        since=now,
        known_members=lobby.known_members,
        follows=lobby.follows,
        kicked=lobby.kicked,
        game=RecordedGame.begin(Deal.shuffled(lobby.options.rules, len(seats), SystemRandom(), leader)),
        series=series,
        dealt_at=date,
    )


def twin(lobby: Lobby) -> Lobby:
    """A copy to deal from, for a lobby that fills more than one table, or that stays open."""
    return replace(lobby, id=new_table_id(), version=0, known_members=())


def numbered(games: Sequence[GameTable]) -> list[GameTable]:
    """A lone game needs no number. One that has a number keeps it."""
    free = iter(sorted(set(range(1, len(games) + 1)) - {game.number for game in games}))
    return [game if game.number or len(games) == 1 else replace(game, number=next(free)) for game in games]
