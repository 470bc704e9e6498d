"""Who is playing on the live table's page, and not in their chat.

A process that dies cannot say that its pages are gone. So a page that is to move keeps giving signs of life, and
without one the reminder comes as usual, which brings the hand back into the chat.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.model.base_table import OpenTable
from bot.model.display import Display, Visit
from bot.model.seat import Seat

AnyOpenTable = TypeVar("AnyOpenTable", bound=OpenTable)

_SIGN_LASTS = 15.0


def arrive(table: AnyOpenTable, user: int, socket: str, now: float) -> AnyOpenTable:
    shown_at = _shown_at(table, _display(table, user))
    return table.with_display(user, at_live_table=True, visit=Visit(socket, now if shown_at is None else shown_at, now))


def stay(table: AnyOpenTable, user: int, now: float) -> AnyOpenTable:
    visit = _display(table, user).visit
    return table.with_display(user, visit=replace(visit, seen_at=now)) if visit else table


def leave(table: AnyOpenTable, user: int, socket: str | None) -> AnyOpenTable:
    """Unless another page has taken over from `socket`. If a reminder was left out for this one, it comes now."""
    seat = table.seat_of(user)
    if not (seat and seat.display.at_live_table and (visit := seat.display.visit) and socket in (None, visit.socket)):
        return table
    table = table.with_display(user, at_live_table=False, visit=replace(visit, since=max(visit.since, table.since)))
    return table if seat.reminded_after is None else table.reposted_for(user)


def is_watching(seat: Seat, now: float) -> bool:
    display = seat.display
    return display.at_live_table and display.visit is not None and now - display.visit.seen_at < _SIGN_LASTS


def with_pages(table: OpenTable, in_chat: Mapping[int | None, float]) -> dict[int | None, float]:
    """By user, when they were first shown this turn, in either place."""
    on_page = {seat.user: at for seat in table.seats if (at := _shown_at(table, seat.display)) is not None}
    return {**in_chat, **{user: min(at, in_chat.get(user, at)) for user, at in on_page.items()}}


def _display(table: OpenTable, user: int) -> Display:
    return seat.display if (seat := table.seat_of(user)) else Display()


def _shown_at(table: OpenTable, display: Display) -> float | None:
    if display.visit and (display.at_live_table or display.visit.since >= table.since):
        return max(display.visit.since, table.since)
    return None
