"""Who is playing on the live table's page, and not in their chat.

A process that dies cannot say that its pages are gone. So a page that is to move keeps giving signs of life, and
without one the reminder comes as usual, which brings the hand back into the chat.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.tables import showing
from bot.tables.display import Visit
from bot.tables.table import Table

_SIGN_LASTS = 15.0


def arrive(table: Table, user: int, socket: str, now: float) -> None:
    shown_at = _shown_at(table, user)
    showing.change(table, user, at_live_table=True, visit=Visit(socket, now if shown_at is None else shown_at, now))


def stay(table: Table, user: int, now: float) -> None:
    if (display := table.displays[user]).visit:
        showing.change(table, user, visit=replace(display.visit, seen_at=now))


def leave(table: Table, user: int, socket: str | None) -> None:
    """Unless another page has taken over from `socket`. If a reminder was left out for this one, it comes now."""
    display, seat = table.displays[user], table.seat_of(user)
    if display.at_live_table and display.visit and socket in (None, display.visit.socket):
        seen = replace(display.visit, since=max(display.visit.since, table.since))
        showing.change(table, user, at_live_table=False, visit=seen)
        if seat and seat.reminded_after is not None:
            showing.repost(table, user)


def is_watching(table: Table, user: int, now: float) -> bool:
    display = table.displays[user]
    return display.at_live_table and display.visit is not None and now - display.visit.seen_at < _SIGN_LASTS


def with_pages(table: Table, in_chat: Mapping[int | None, float]) -> dict[int | None, float]:
    """By user, when they were first shown this turn, in either place."""
    on_page = {user: at for user in table.displays if (at := _shown_at(table, user)) is not None}
    return {**in_chat, **{user: min(at, in_chat.get(user, at)) for user, at in on_page.items()}}


def _shown_at(table: Table, user: int) -> float | None:
    display = table.displays[user]
    if display.visit and (display.at_live_table or display.visit.since >= table.since):
        return max(display.visit.since, table.since)
    return None
