"""Who has asked not to be called, and by which source: a group, or outside groups a caller."""

from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.lobby.calls import StoppedSource
from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import upsert
from bot.storage.database.schema import call_stops, people
from bot.storage.database.transaction import Transaction
from bot.storage.queries.people import read_group

_stop = call_stops.c


async def among(sql: AsyncConnection, users: Collection[int], *sources: int) -> set[int]:
    """Those of `users` who have stopped any of `sources`."""
    return set(await sql.scalars(select(_stop.user_id).where(_stop.user_id.in_(users), _stop.source.in_(sources))))


async def of(sql: AsyncConnection, user: int) -> list[StoppedSource]:
    query = select(_stop.source, people.c.name).outerjoin(people, people.c.id == _stop.source)
    stopped = []
    for source, name in await sql.execute(query.where(_stop.user_id == user).order_by(_stop.source)):
        group = await read_group(sql, source) if source < 0 else None
        stopped.append(StoppedSource(source, group.title if group else name or ""))
    return stopped


async def add(tx: Transaction, user: int, source: int) -> None:
    await tx.write(upsert(call_stops), [{"user_id": user, "source": source}])


async def lift(tx: Transaction, users: Collection[int], *sources: int) -> None:
    if stopped := await among(tx.sql, users, *sources):
        await tx.locks.take(Lock.PERSON, *stopped)
        await tx.write(delete(call_stops).where(_stop.user_id.in_(stopped), _stop.source.in_(sources)))


async def move(tx: Transaction, old: int, new: int) -> None:
    if users := (await tx.sql.scalars(select(_stop.user_id).where(_stop.source == old))).all():
        await lift(tx, users, old)
        await tx.write(upsert(call_stops), [{"user_id": user, "source": new} for user in users])
