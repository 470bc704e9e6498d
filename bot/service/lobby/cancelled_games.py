"""A cancelled game is not archived, nor is a championship. Its row is kept for an evening, for Play again."""

from dataclasses import replace

from bot.model.results.closed_table import ClosedTable
from bot.model.seat import Presence, Seat
from bot.model.venue_id import VenueId
from bot.service.people.history import SERIES_GAP
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import archive, invites
from bot.storage.queries.archive import ArchivedGame


async def keep(work: UnitOfWork, table: ClosedTable) -> None:
    work.save(replace(table, kept_until=work.now + SERIES_GAP))
    await invites.note_cancelled(work.tx, table.venue, table.id)


async def game(work: UnitOfWork, table_id: str) -> ArchivedGame | None:
    """As if it had been archived with no moves, and had taken no time."""
    table = await work.tx.table(table_id)
    if not isinstance(table, ClosedTable) or table.kept_until is None:
        return None
    seats = [Seat(seat.player, seat.presence if seat.presence.gone else Presence.HERE) for seat in table.seats]
    at = work.date - (work.now - (table.kept_until - SERIES_GAP))
    venue = await archive.present_venue(work.tx.sql, table.venue)
    return ArchivedGame(table.id, venue, table.id, at, at, table.options, {"moves": []}, seats, [])


async def last_at(work: UnitOfWork, venue: VenueId) -> ArchivedGame | None:
    table_id = await invites.last_cancelled(work.tx.sql, venue)
    return await game(work, table_id) if table_id else None
