"""Sitting down, standing up and choosing the rules, before the deal."""

from itertools import count

from bot.clock import DAY, MINUTE
from bot.tables.options import Options
from bot.tables.people import Person
from bot.tables.refusal import Refusal
from bot.tables.table import Page, Presence, Seat, Stage, Table
from engine.players import Level
from engine.rules import MIN_PLAYERS

YIELDS_AFTER = 10 * MINUTE
SLOWEST = DAY
"""A pace that would hold a group's one table for days, so only its settings can choose it."""
LEVELS = (Level.EASY, Level.NORMAL, Level.STRONG)
_VOUCHED_KEPT = 20


def require_room(table: Table) -> None:
    table.require(Stage.LOBBY)
    if len(table.seated) >= table.options.rules.max_players:
        raise Refusal("table-full", seats=table.options.rules.max_players)


def seat_for(person: Person, presence: Presence = Presence.HERE) -> Seat:
    return Seat(person.id, person.name, person.language, person.picture, presence=presence)


def sit(table: Table, person: Person, now: float) -> Seat:
    if table.seats_now(person.id):
        raise Refusal("already-seated")
    require_room(table)
    if seat := table.seat_of(person.id):
        seat.presence = Presence.HERE
    else:
        seat = seat_for(person)
        _add(table, seat)
    table.opener = table.opener or person.id
    table.since = now
    return seat


def vouch(table: Table, user: int) -> None:
    table.vouched = [*(other for other in table.vouched if other != user), user][-_VOUCHED_KEPT:]


def remove(table: Table, user: int, now: float) -> None:
    """Take away someone's seat if they have one, and pass on the lobby if it was theirs."""
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.user != user]
    table.vouched = [other for other in table.vouched if other != user]
    table.pages.pop(user, None)
    table.since = now
    if table.opener == user:
        table.opener = next((seat.user for seat in table.seated if seat.user), None)
    if table.chat is None and table.opener is None:
        table.stage = Stage.CANCELLED


def remove_computer(table: Table, level: Level, number: int, now: float) -> None:
    table.require(Stage.LOBBY)
    table.seats = [seat for seat in table.seats if seat.identity != (None, level, number)]
    table.since = now


def add_computer(table: Table, level: Level, now: float) -> None:
    require_room(table)
    taken = {seat.number for seat in table.seats if seat.level is level}
    _add(table, Seat(level=level, number=next(number for number in count(1) if number not in taken)))
    table.since = now


def set_options(table: Table, options: Options, now: float) -> None:
    table.require(Stage.LOBBY)
    if len(table.seated) > options.rules.max_players:
        raise Refusal("deck-too-small", deck=options.rules.deck, seats=options.rules.max_players)
    table.options = options
    table.since = now
    _make_room(table)


def turn_to(table: Table, chat: int, page: Page) -> None:
    table.require(Stage.LOBBY)
    table.pages[chat] = page


def completes_rematch(table: Table, user: int) -> bool:
    """Whether `user` is the last player that the lobby is waiting for."""
    expected = [seat.user for seat in table.seats if seat.presence is Presence.EXPECTED]
    return expected == [user] and len(table.seats) >= MIN_PLAYERS


def _add(table: Table, seat: Seat) -> None:
    table.seats.append(seat)
    _make_room(table)


def _make_room(table: Table) -> None:
    """A seat is only kept for a rematch until someone who is here needs it."""
    while len(table.seats) > table.options.rules.max_players:
        del table.seats[max(i for i, seat in enumerate(table.seats) if seat.presence is Presence.EXPECTED)]
