"""Changes to how a table is shown."""

from dataclasses import replace
from typing import TypedDict, Unpack

from bot.tables.display import BOARD, Display, Page, Peek, Visit
from bot.tables.people import Group, Person
from bot.tables.seat import Presence
from bot.tables.table import Table
from bot.tables.venue import GroupVenue


class DisplayChange(TypedDict, total=False):
    page: Page
    follows_lobby: bool
    picked: int | None
    ticked: tuple[int, ...] | None
    peek: Peek | None
    last_written: int
    at_live_table: bool
    visit: Visit


def follow_group(table: Table, group: Group) -> None:
    assert isinstance(table.venue, GroupVenue)
    table.title, table.topic = group.title, group.topics.get(table.venue.topic, "")
    table.displays[BOARD] = _in_look_of(group, table.displays.get(BOARD))


def follow_person(table: Table, person: Person) -> None:
    if (index := table.index_of(person.id)) is not None:
        seat = table.seats[index]
        table.seats[index] = replace(seat, player=replace(seat.player, name=person.name))
        display = _in_look_of(person, table.displays.get(person.id))
        table.displays[person.id] = replace(display, outline_suits=person.outline_suits, mutes_talk=person.mutes_talk)


def change(table: Table, reader: int, **fields: Unpack[DisplayChange]) -> None:
    if (display := table.displays.get(reader)) and not fields.items() <= vars(display).items():
        table.displays[reader] = replace(display, **fields)


def repost(table: Table, reader: int) -> None:
    if display := table.displays.get(reader):
        table.displays[reader] = replace(display, reposts=display.reposts + 1, follows_lobby=True, at_live_table=False)


def follow_change(before: Table | None, table: Table) -> None:
    """Bring the displays in line with whatever has just happened at the table."""
    seats = {seat.user: seat for seat in table.seats}
    new_turn = before is None or before.turn != table.turn
    for reader, display in list(table.displays.items()):
        if reader == BOARD:
            continue
        if reader not in seats:
            del table.displays[reader]
        elif seats[reader].presence is Presence.KICKED:
            change(table, reader, picked=None, ticked=None, peek=None)
        elif new_turn and (display.picked is not None or display.ticked is not None):
            change(table, reader, picked=None, ticked=None)


def _in_look_of(owner: Person | Group, display: Display | None) -> Display:
    return replace(display or Display(), language=owner.language, picture=owner.picture)
