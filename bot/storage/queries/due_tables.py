"""When each table is next visited by the timers, and when its screens arrived."""

from collections.abc import Sequence
from math import inf

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.stage import Stage
from bot.storage.database.schema import screens, tables

_due_at, _due_date = tables.c.due_at, tables.c.due_date
_DUE = select(tables.c.id).where(_due_at <= bindparam("now")).order_by(_due_at).limit(bindparam("limit"))
_DUE_BY_DATE = select(tables.c.id).where(_due_date <= bindparam("date")).order_by(_due_date).limit(bindparam("limit"))
_NEXT_DUE = select(*(select(func.min(column)).scalar_subquery() for column in (_due_at, _due_date)))
_PLAYING = tables.c.stage == Stage.PLAYING.value
_DELIVERED = select(screens.c.chat, screens.c.seen_at).where(
    screens.c.table_id == bindparam("table"), screens.c.seen_turn == bindparam("turn")
)


async def due(sql: AsyncConnection, now: float, limit: int) -> Sequence[str]:
    return (await sql.scalars(_DUE, {"now": now, "limit": limit})).all()


async def due_by_date(sql: AsyncConnection, date: float, limit: int) -> Sequence[str]:
    return (await sql.scalars(_DUE_BY_DATE, {"date": date, "limit": limit})).all()


async def games_due_between(sql: AsyncConnection, start: float, end: float) -> Sequence[str]:
    return (await sql.scalars(select(tables.c.id).where(_due_at.between(start, end), _PLAYING))).all()


async def next_due(sql: AsyncConnection) -> tuple[float, float]:
    """On the game clock, and by the calendar."""
    at, date = (await sql.execute(_NEXT_DUE)).one()
    return inf if at is None else at, inf if date is None else date


async def postpone(sql: AsyncConnection, table: str, until: float) -> None:
    await sql.execute(update(tables).where(tables.c.id == table).values(due_at=until, due_date=None))


async def delivered_at(sql: AsyncConnection, table: str, turn: int) -> dict[int | None, float]:
    return dict((await sql.execute(_DELIVERED, {"table": table, "turn": turn})).all())
