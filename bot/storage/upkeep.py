"""Queries for the sweeper and for monitoring."""

from collections.abc import Sequence

from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import screens, tables, updates

_due_at = tables.c.due_at


async def due(sql: AsyncConnection, now: float, limit: int) -> Sequence[str]:
    """Tables that are due, but for those another worker is busy with."""
    query = select(tables.c.id).where(_due_at <= now).order_by(_due_at).limit(limit)
    return (await sql.scalars(query.with_for_update(skip_locked=True))).all()


async def next_due(sql: AsyncConnection) -> float | None:
    earliest: float | None = await sql.scalar(select(func.min(_due_at)))
    return earliest


async def prune(sql: AsyncConnection, updates_before: float | None) -> None:
    drawn = ~exists().where(screens.c.table_id == tables.c.id)
    await sql.execute(delete(tables).where(tables.c.venue.is_(None), drawn))
    if updates_before is not None:
        await sql.execute(delete(updates).where(updates.c.handled_at < updates_before))


async def tables_by_stage(sql: AsyncConnection) -> dict[str, int]:
    return dict((await sql.execute(select(tables.c.stage, func.count()).group_by(tables.c.stage))).all())


async def was_used(sql: AsyncConnection) -> bool:
    """Whether an earlier run may have just been sending messages."""
    return bool(await sql.scalar(select(exists(select(updates.c.id)) | exists(select(tables.c.id)))))


async def postpone(sql: AsyncConnection, table: str, until: float) -> None:
    await sql.execute(update(tables).where(tables.c.id == table).values(due_at=until))
