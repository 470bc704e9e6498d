"""Who has won championships."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.venue_id import VenueId
from bot.storage.database.schema import titles
from bot.storage.database.transaction import Transaction
from bot.storage.queries.venue_keys import club_key, under_any_name


async def add(tx: Transaction, cup: str, venue: VenueId, users: Sequence[int]) -> None:
    # Reading each person locks them, so that nobody is named who is erasing themselves on another worker.
    if rows := [{"user_id": each.id, "cup": cup, "club": club_key(venue)} for each in await tx.people(users)]:
        await tx.write(titles.insert(), rows)


async def count(sql: AsyncConnection, user: int | None, club: str | None = None) -> int:
    theirs = titles.c.user_id == user, *([under_any_name(titles.c.club, club)] if club else [])
    return await sql.scalar(select(func.count()).where(*theirs)) or 0
