"""Each venue's invite link, and whom it does not seat."""

from sqlalchemy import bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.venue_id import VenueId
from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import upsert
from bot.storage.database.schema import barred, games, invites, tables
from bot.storage.database.transaction import Transaction
from bot.storage.queries.venue_keys import parse_venue, venue_key

_TOKEN = select(invites.c.token).where(invites.c.venue == bindparam("venue"))
_PRUNED_AT_ONCE = 500
_LIFT_BARS = delete(barred).where(barred.c.venue == bindparam("venue"))


async def token_of(sql: AsyncConnection, venue: VenueId) -> str | None:
    token: str | None = await sql.scalar(_TOKEN, {"venue": venue_key(venue)})
    return token


async def venue_of(sql: AsyncConnection, token: str) -> VenueId | None:
    key = await sql.scalar(select(invites.c.venue).where(invites.c.token == token))
    return parse_venue(key) if key else None


async def set_token(tx: Transaction, venue: VenueId, token: str) -> None:
    await tx.locks.take(Lock.VENUE, venue_key(venue))
    await tx.write(upsert(invites), [{"venue": venue_key(venue), "token": token, "cancelled": None}])


async def note_cancelled(tx: Transaction, venue: VenueId, table: str) -> None:
    await tx.locks.take(Lock.VENUE, venue_key(venue))
    await tx.write(update(invites).where(invites.c.venue == venue_key(venue)).values(cancelled=table))


async def last_cancelled(sql: AsyncConnection, venue: VenueId) -> str | None:
    table: str | None = await sql.scalar(select(invites.c.cancelled).where(invites.c.venue == venue_key(venue)))
    return table


async def bar(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.locks.take(Lock.VENUE, venue_key(venue))
    await tx.write(upsert(barred), [{"venue": venue_key(venue), "user_id": user}])


async def is_barred(sql: AsyncConnection, venue: VenueId, user: int) -> bool:
    return bool(
        await sql.scalar(select(barred.c.user_id).where(barred.c.venue == venue_key(venue), barred.c.user_id == user))
    )


async def lift_bar(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.write(_LIFT_BARS.where(barred.c.user_id == user), [{"venue": venue_key(venue)}])


async def lift_bars(tx: Transaction, venue: VenueId) -> None:
    await tx.write(_LIFT_BARS, [{"venue": venue_key(venue)}])


async def move(tx: Transaction, old: VenueId, new: VenueId) -> None:
    """The old venue's link is the one that has been shared."""
    await tx.locks.take(Lock.VENUE, venue_key(old), venue_key(new))
    if await token_of(tx.sql, old):
        for table in (invites, barred):
            await tx.write(delete(table).where(table.c.venue == venue_key(new)))
            await tx.write(update(table).where(table.c.venue == venue_key(old)).values(venue=venue_key(new)))


async def prune(tx: Transaction, played_before: float) -> None:
    """Forget the links and bars of series that are over."""
    for table in (invites, barred):
        played = exists().where(games.c.venue == table.c.venue, games.c.finished_at >= played_before)
        link = invites.alias()
        cancelled = exists().where(link.c.venue == table.c.venue, tables.c.id == link.c.cancelled)
        over = ~played, ~cancelled, ~exists().where(tables.c.venue == table.c.venue)
        if venues := (await tx.sql.scalars(select(table.c.venue).where(*over).limit(_PRUNED_AT_ONCE))).all():
            await tx.locks.take(Lock.VENUE, *venues)  # Another worker may be opening a lobby there.
            await tx.sql.execute(delete(table).where(table.c.venue.in_(venues), *over))
