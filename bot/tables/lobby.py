"""Sitting down, standing up and choosing the rules, before the deal."""

from dataclasses import replace
from itertools import count

from bot.clock import HOUR
from bot.tables import lifecycle, seat_plan, showing
from bot.tables.options import Options
from bot.tables.people import Person
from bot.tables.refusal import Refusal
from bot.tables.seat import Player, Presence, Seat
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.players import Level
from engine.rules import MIN_PLAYERS

_KNOWN_MEMBERS_KEPT = 30
STILL_WAITING_FOR = HOUR
"""Someone who asked for the next game longer ago than this, or than a move may take, must join again."""


def require_room(table: Table, user: int, kept: int = 0) -> None:
    """A seat that is kept for someone counts as taken, as do `kept` more. In a group, computers give way."""
    table.require(Stage.LOBBY)
    room = seat_plan.capacity(table.options, in_group=table.group is not None)
    if table.seat_of(user) is None and len(table.people if table.group or kept else table.seats) + kept >= room:
        raise Refusal("lobby-full" if table.group else "table-full", seats=room)


def sit(table: Table, person: Person, now: float) -> None:
    if table.is_seated(person.id):
        raise Refusal("already-seated")
    require_room(table, person.id)
    _put(table, Seat(Player(person.id, person.name), tapped_at=now), person, now)
    if table.announced:
        table.opener = table.opener or person.id
    table.known_members = tuple(other for other in table.known_members if other != person.id)


def keep_seat(table: Table, person: Person, now: float, *, call: bool) -> None:
    """For a player of the last game. With `call`, they get the lobby in their own chat."""
    room = seat_plan.capacity(table.options, in_group=table.group is not None)
    if table.seat_of(person.id) is None and len(table.people) < room:
        _put(table, Seat(Player(person.id, person.name), Presence.EXPECTED), person, now)
        showing.change(table, person.id, follows_lobby=call)
        table.deals_itself = table.deals_itself or table.opener is None  # One that /new opened waits for Deal.


def announce(table: Table, now: float) -> None:
    """Show a lobby that only held those who asked for the next game, and call them to it."""
    if not table.announced:
        table.announced, table.since = True, now
        for seat in table.seats:
            if seat.user:
                showing.change(table, seat.user, follows_lobby=True)
        call_again_if_stale(table, now)


def call_again_if_stale(table: Table, now: float) -> None:
    """So that nobody is dealt in long after they asked, and loses on the clock."""
    for index, seat in enumerate(table.seats):
        if seat.user and now - seat.tapped_at > max(STILL_WAITING_FOR, table.options.pace or 0):
            table.seats[index] = replace(seat, presence=Presence.EXPECTED)
            showing.repost(table, seat.user)


def note_member(table: Table, user: int) -> None:
    table.known_members = (*(other for other in table.known_members if other != user), user)[-_KNOWN_MEMBERS_KEPT:]


def remove(table: Table, user: int, now: float) -> None:
    """Take away someone's seat if they have one, and pass on the lobby if it was theirs."""
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.user != user]
    table.known_members = tuple(other for other in table.known_members if other != user)
    if table.opener == user:
        table.opener = next((seat.user for seat in table.seated if seat.user), None)
    table.since, table.deals_itself = now, table.deals_itself and len(table.seats) >= MIN_PLAYERS
    if not any(seat.user for seat in table.seated) and (table.group is None or not table.announced):
        lifecycle.cancel(table)


def add_computer(table: Table, level: Level, now: float) -> None:
    table.require(Stage.LOBBY)
    if len(table.seats) >= (seats := table.options.rules.max_players):
        raise Refusal("no-seat-for-a-computer" if table.group else "table-full", seats=seats)
    taken = {seat.player.number for seat in table.seats if seat.player.level is level}
    table.seats.append(Seat(Player(level=level, number=next(number for number in count(1) if number not in taken))))
    table.since = now


def remove_computer(table: Table, level: Level, number: int, now: float) -> None:
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.player.identity != (None, level, number)]
    table.since = now


def set_options(table: Table, options: Options, now: float) -> None:
    table.require(Stage.LOBBY)
    room = seat_plan.capacity(options, in_group=table.group is not None and len(table.people) == len(table.seats))
    if len(table.seats) > room and options.rules.max_players < table.options.rules.max_players:
        raise Refusal("deck-too-small", deck=options.rules.deck, seats=room)
    table.options, table.since = options, now


def all_are_back(table: Table) -> bool:
    """Whether it is a rematch that waits for nobody any more."""
    complete = len(table.seats) == len(table.seated) >= MIN_PLAYERS and bool(table.people)
    return complete and table.deals_itself and not table.awaits_others


def _put(table: Table, seat: Seat, person: Person, now: float) -> None:
    if (kept := table.index_of(person.id)) is None:
        table.seats.append(seat)
    else:
        table.seats[kept] = seat
    showing.follow_person(table, person)
    table.since = now
    computers = [other for other in table.seats if not other.player.is_person]
    if computers and len(table.seats) > table.options.rules.max_players:  # They are there only to fill one table.
        table.seats.remove(computers[-1])
