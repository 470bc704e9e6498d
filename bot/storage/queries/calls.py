"""Who has been called to which venue's lobby lately, and has not come."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.lobby.calls import Call
from bot.model.venue_id import VenueId
from bot.storage.cluster.locks import Lock
from bot.storage.database.schema import calls
from bot.storage.database.transaction import Transaction
from bot.storage.queries.venue_keys import venue_key

_call = calls.c
_PRUNED_AT_ONCE = 500


async def since(sql: AsyncConnection, venue: VenueId, user: int, instant: float) -> Sequence[Call]:
    query = select(_call.caller, _call.declined).where(_call.user_id == user, _call.venue == venue_key(venue))
    return [Call(*row) for row in await sql.execute(query.where(_call.called_at > instant))]


async def add(tx: Transaction, venue: VenueId, user: int, caller: int | None, now: float) -> None:
    row = {"venue": venue_key(venue), "user_id": user, "caller": caller, "declined": False, "called_at": now}
    await tx.write(calls.insert(), [row])


async def decline(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.write(update(calls).where(_call.user_id == user, _call.venue == venue_key(venue)).values(declined=True))


async def accept(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.write(delete(calls).where(_call.user_id == user, _call.venue == venue_key(venue)))


async def prune(tx: Transaction, before: float) -> None:
    old = _call.called_at <= before
    if users := (await tx.sql.scalars(select(_call.user_id).where(old).distinct().limit(_PRUNED_AT_ONCE))).all():
        await tx.locks.take(Lock.PERSON, *users)  # They may be answering a call at another worker.
        await tx.sql.execute(delete(calls).where(old, _call.user_id.in_(users)))
