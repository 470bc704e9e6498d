"""Who has been called to which venue's lobby lately, and has not come."""

from collections.abc import Collection

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.lobby.calls import Call
from bot.model.venue_id import VenueId
from bot.storage.cluster.locks import Lock
from bot.storage.database.schema import calls
from bot.storage.database.transaction import Transaction
from bot.storage.queries.venue_keys import venue_key

_call = calls.c
_PRUNED_AT_ONCE = 500


async def since(sql: AsyncConnection, venue: VenueId, users: Collection[int], instant: float) -> dict[int, list[Call]]:
    """Each person's, oldest first."""
    theirs = _call.user_id.in_(users), _call.venue == venue_key(venue), _call.called_at > instant
    found: dict[int, list[Call]] = {user: [] for user in users}
    for row in await sql.execute(select(calls).where(*theirs).order_by(_call.called_at)):
        found[row.user_id].append(Call(row.caller, row.declined, row.called_at))
    return found


async def from_other_venues(sql: AsyncConnection, venue: VenueId, user: int, caller: int, instant: float) -> list[Call]:
    """One person's calls to another."""
    theirs = _call.user_id == user, _call.caller == caller, _call.venue != venue_key(venue), _call.called_at > instant
    return [
        Call(*row) for row in await sql.execute(select(_call.caller, _call.declined, _call.called_at).where(*theirs))
    ]


async def naming(sql: AsyncConnection, user: int) -> int:
    """How many were made to this person, or by them."""
    return await sql.scalar(select(func.count()).where((_call.user_id == user) | (_call.caller == user))) or 0


async def add(tx: Transaction, venue: VenueId, users: Collection[int], caller: int | None, now: float) -> None:
    row = {"venue": venue_key(venue), "caller": caller, "declined": False, "called_at": now}
    await tx.write(calls.insert(), [row | {"user_id": user} for user in users])


async def move(tx: Transaction, old: VenueId, new: VenueId) -> None:
    there = _call.venue == venue_key(old)
    await tx.locks.take(Lock.PERSON, *await tx.sql.scalars(select(_call.user_id).where(there).distinct()))
    await tx.write(update(calls).where(there).values(venue=venue_key(new)))


async def decline(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.write(update(calls).where(_call.user_id == user, _call.venue == venue_key(venue)).values(declined=True))


async def forget(tx: Transaction, venue: VenueId, user: int) -> None:
    await tx.write(delete(calls).where(_call.user_id == user, _call.venue == venue_key(venue)))


async def forget_between(tx: Transaction, users: Collection[int]) -> None:
    """Their calls to each other, at any venue."""
    between = _call.user_id.in_(users), _call.caller.in_(users)
    if called := (await tx.sql.scalars(select(_call.user_id).where(*between).distinct())).all():
        await tx.locks.take(Lock.PERSON, *called)
        await tx.write(delete(calls).where(*between))


async def prune(tx: Transaction, before: float) -> None:
    old = _call.called_at <= before
    if users := (await tx.sql.scalars(select(_call.user_id).where(old).distinct().limit(_PRUNED_AT_ONCE))).all():
        await tx.locks.take(Lock.PERSON, *users)  # They may be answering a call at another worker.
        await tx.sql.execute(delete(calls).where(old, _call.user_id.in_(users)))
