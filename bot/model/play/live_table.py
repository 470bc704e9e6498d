"""Who is playing on the live table's page, and not in their chat.

A page can fail in ways that tell nobody: it is minimised, it freezes, its process dies. So it only has a lease on the
hand, which nothing but a sign of its person renews. The timers end a lease that has run out, and the chat has the hand.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.model.base_table import AnyOpenTable, OpenTable
from bot.model.display import Display, Visit

LEASE = 30.0


def renew(table: AnyOpenTable, user: int, socket: str, seen_at: float, now: float) -> AnyOpenTable:
    if (seat := table.seat_of(user)) is None:
        return table
    shown_at = _shown_at(table, seat.display)
    visit = Visit(socket, now if shown_at is None else shown_at, seen_at)
    return table.with_display(user, at_live_table=True, visit=visit)


def release(table: AnyOpenTable, user: int, socket: str) -> AnyOpenTable:
    """Unless another page has taken over from `socket`."""
    visit = _leases(table).get(user)
    if visit is None or visit.socket != socket:
        return table
    return table.with_display(user, at_live_table=False, visit=replace(visit, since=max(visit.since, table.since)))


def lease_ends(table: OpenTable) -> list[float]:
    return [visit.seen_at + LEASE for visit in _leases(table).values()]


def end_expired(table: AnyOpenTable, now: float) -> AnyOpenTable:
    for user, visit in _leases(table).items():
        if visit.seen_at + LEASE <= now:
            table = release(table, user, visit.socket)
    return table


def with_pages(table: OpenTable, in_chat: Mapping[int | None, float]) -> dict[int | None, float]:
    """By user, when they were first shown this turn, in either place."""
    on_page = {seat.user: at for seat in table.seats if (at := _shown_at(table, seat.display)) is not None}
    return {**in_chat, **{user: min(at, in_chat.get(user, at)) for user, at in on_page.items()}}


def _leases(table: OpenTable) -> dict[int, Visit]:
    return {
        user: visit
        for seat in table.seats
        if seat.display.at_live_table and (visit := seat.display.visit) and (user := seat.user)
    }


def _shown_at(table: OpenTable, display: Display) -> float | None:
    if display.visit and (display.at_live_table or display.visit.since >= table.since):
        return max(display.visit.since, table.since)
    return None
