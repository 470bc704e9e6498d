"""Sitting down, standing up and choosing the rules, before the deal."""

from itertools import count

from bot.tables import lifecycle
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.seat import Player, Presence, Seat
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.players import Level
from engine.rules import MIN_PLAYERS

_KNOWN_MEMBERS_KEPT = 20


def require_room(table: Table) -> None:
    table.require(Stage.LOBBY)
    if len(table.seated) >= table.options.rules.max_players:
        raise Refusal("table-full", seats=table.options.rules.max_players)


def sit(table: Table, user: int, name: str, now: float) -> None:
    if table.is_seated(user):
        raise Refusal("already-seated")
    require_room(table)
    seat = Seat(Player(user, name))
    if (kept := table.index_of(user)) is None:
        table.seats.append(seat)
    else:
        table.seats[kept] = seat
    table.opener = table.opener or user
    _changed(table, now)


def note_member(table: Table, user: int) -> None:
    table.known_members = (*(other for other in table.known_members if other != user), user)[-_KNOWN_MEMBERS_KEPT:]


def remove(table: Table, user: int, now: float) -> None:
    """Take away someone's seat if they have one, and pass on the lobby if it was theirs."""
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.user != user]
    table.known_members = tuple(other for other in table.known_members if other != user)
    if table.opener == user:
        table.opener = next((seat.user for seat in table.seated if seat.user), None)
    _changed(table, now)
    if table.group is None and table.opener is None:
        lifecycle.cancel(table)


def add_computer(table: Table, level: Level, now: float) -> None:
    require_room(table)
    taken = {seat.player.number for seat in table.seats if seat.player.level is level}
    table.seats.append(Seat(Player(level=level, number=next(number for number in count(1) if number not in taken))))
    _changed(table, now)


def remove_computer(table: Table, level: Level, number: int, now: float) -> None:
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.player.identity != (None, level, number)]
    _changed(table, now)


def set_options(table: Table, options: Options, now: float) -> None:
    table.require(Stage.LOBBY)
    if len(table.seated) > options.rules.max_players:
        raise Refusal("deck-too-small", deck=options.rules.deck, seats=options.rules.max_players)
    table.options = options
    _changed(table, now)


def completes_rematch(table: Table, user: int) -> bool:
    """Whether `user` is the last player that the lobby is waiting for."""
    expected = [seat.user for seat in table.seats if seat.presence is Presence.EXPECTED]
    return expected == [user] and len(table.seats) >= MIN_PLAYERS


def _changed(table: Table, now: float) -> None:
    table.since = now
    # A seat is kept for a rematch only until someone who is here needs it.
    while len(table.seats) > table.options.rules.max_players:
        del table.seats[max(i for i, seat in enumerate(table.seats) if seat.presence is Presence.EXPECTED)]
