"""Leaving nothing on a table that names a person, at any stage."""

from dataclasses import replace

from bot.model.display import Display
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.people import fingerprint
from bot.model.play import absence, votes
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Player, Seat, SeatEvent
from bot.model.table import Table


def erase(table: Table, user: int, now: float) -> Table:
    if isinstance(table, Lobby):
        calls = (
            replace(each, caller=None) if each.caller and each.caller.user == user else each for each in table.calls
        )
        if table.cup:
            table = replace(table, cup=table.cup.forgetting(user), erased=(*table.erased, fingerprint(user)))
        return seating.remove(replace(table, calls=tuple(calls)), user, now)
    if isinstance(table, GameTable):
        return _from_game(table.forgetting_member(user), user, now)
    return _from_closed(table, user)


def _from_game(table: GameTable, user: int, now: float) -> GameTable | ClosedTable:
    """A stand-in finishes it."""
    if (index := table.index_of(user)) is None:
        return table
    table = absence.change_presence(table, index, SeatEvent.LEFT, now)
    voted_on = any(vote.against == index for vote in table.votes)  # Erasing is no way to a new seat.
    table = replace(
        table.with_seat(index, _anonymous(table.seats[index])),
        talk=tuple(remark for remark in table.talk if remark.seat != index),
        kicked=(*table.kicked, fingerprint(user)) if voted_on else table.kicked,
        erased=(*table.erased, fingerprint(user)),
    )
    return votes.recount(table, now)


def _from_closed(table: ClosedTable, user: int) -> ClosedTable:
    seats = tuple(_anonymous(seat) if seat.user == user else seat for seat in table.seats)
    counts = tuple(count for count in table.counts if count.player.user != user)
    last_month = table.last_month and table.last_month.without(user)
    talk = tuple(remark for remark in table.talk if remark.seat != table.index_of(user))
    return replace(
        table,
        seats=seats,
        counts=counts,
        last_month=last_month,
        talk=talk,
        cup=table.cup and table.cup.forgetting(user),
    )


def _anonymous(seat: Seat) -> Seat:
    return replace(seat, player=Player(), display=Display())
