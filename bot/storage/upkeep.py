"""Queries for the timers and for monitoring."""

from collections.abc import Sequence

from sqlalchemy import Row, bindparam, case, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import upsert
from bot.storage.locks import Lock
from bot.storage.schema import facts, game_clock, screens, seats, tables, updates
from bot.storage.transaction import Transaction

_due_at, _clock = tables.c.due_at, game_clock.c
_DUE = select(tables.c.id).where(_due_at <= bindparam("now")).order_by(_due_at).limit(bindparam("limit"))
_NEXT_DUE = select(func.min(_due_at))
_DELIVERED = select(screens.c.chat, screens.c.seen_at).where(
    screens.c.table_id == bindparam("table"), screens.c.seen_turn == bindparam("turn")
)


async def due(sql: AsyncConnection, now: float, limit: int) -> Sequence[str]:
    return (await sql.scalars(_DUE, {"now": now, "limit": limit})).all()


async def next_due(sql: AsyncConnection) -> float:
    earliest: float | None = await sql.scalar(_NEXT_DUE)
    return float("inf") if earliest is None else earliest


async def postpone(sql: AsyncConnection, table: str, until: float) -> None:
    await sql.execute(update(tables).where(tables.c.id == table).values(due_at=until))


async def delivered_at(sql: AsyncConnection, table: str, turn: int) -> dict[int | None, float]:
    return dict((await sql.execute(_DELIVERED, {"table": table, "turn": turn})).all())


async def sync_clock(sql: AsyncConnection, seconds: float, resumed_at: float, wall: float) -> Row[float, float, float]:
    """Store the game clock unless the row is ahead. Returns the row's seconds, resumed_at and ran_at."""
    ahead = _clock.seconds < seconds
    newest = update(game_clock).values(
        seconds=case((ahead, seconds), else_=_clock.seconds),
        resumed_at=case((_clock.resumed_at < resumed_at, resumed_at), else_=_clock.resumed_at),
        ran_at=case((ahead, wall), else_=_clock.ran_at),
    )
    return (await sql.execute(newest.returning(_clock.seconds, _clock.resumed_at, _clock.ran_at))).one()


async def prune(sql: AsyncConnection, updates_before: float) -> None:
    closed = tables.c.venue.is_(None)
    await sql.execute(delete(tables).where(closed, ~exists().where(screens.c.table_id == tables.c.id)))
    await sql.execute(delete(updates).where(updates.c.handled_at < updates_before))


async def fact(sql: AsyncConnection, name: str, *, learnt_after: float) -> bool | None:
    query = select(facts.c.holds).where(facts.c.name == name, facts.c.learnt_at > learnt_after)
    holds: bool | None = await sql.scalar(query)
    return holds


async def set_fact(tx: Transaction, name: str, holds: bool, date: float) -> None:
    await tx.locks.take(Lock.UPKEEP, "")
    await tx.write(upsert(facts), [{"name": name, "holds": holds, "learnt_at": date}])


async def tables_by_stage(sql: AsyncConnection) -> dict[str, int]:
    return dict((await sql.execute(select(tables.c.stage, func.count()).group_by(tables.c.stage))).all())


async def open_tables_of(sql: AsyncConnection, user: int) -> int:
    return await sql.scalar(select(func.count()).where(seats.c.user_id == user)) or 0


async def was_used(sql: AsyncConnection) -> bool:
    """Whether an earlier run may have just been sending messages."""
    return bool(await sql.scalar(select(exists(select(updates.c.id)) | exists(select(tables.c.id)))))
