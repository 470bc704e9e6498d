"""What the bot's owners have decided, and the figures that they see."""

from collections.abc import Sequence

from sqlalchemy import delete, distinct, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.overview import Figures
from bot.model.stage import LobbyState, Stage
from bot.storage.database.engine import upsert
from bot.storage.database.schema import blocked, erasures, games, groups, maintenance, people, seats, tables
from bot.storage.database.transaction import Transaction


async def figures(sql: AsyncConnection, lately: float) -> Figures:
    counts = (
        select(func.count(distinct(seats.c.user_id))),
        select(func.count()).select_from(games),
        select(func.count()).where(games.c.finished_at > lately),
        *(select(func.count()).select_from(table) for table in (people, groups, blocked)),
    )
    stages = await tables_by_stage(sql)
    row = (await sql.execute(select(*(count.scalar_subquery() for count in counts)))).one()
    return Figures(stages.get(Stage.PLAYING, 0), stages.get(Stage.LOBBY, 0), *row)


async def busiest_groups(sql: AsyncConnection, limit: int) -> Sequence[int]:
    chat = tables.c.chat
    query = select(chat).where(chat.is_not(None), tables.c.venue.is_not(None)).group_by(chat)
    return (await sql.scalars(query.order_by(func.count().desc(), chat).limit(limit))).all()


async def last_blocked(sql: AsyncConnection, limit: int) -> Sequence[int]:
    return (await sql.scalars(select(blocked.c.id).order_by(blocked.c.blocked_at.desc()).limit(limit))).all()


async def is_blocked(sql: AsyncConnection, id_: int) -> bool:
    return await sql.scalar(select(blocked.c.id).where(blocked.c.id == id_)) is not None


async def maintenance_reason(sql: AsyncConnection) -> str | None:
    reason: str | None = await sql.scalar(select(maintenance.c.reason))
    return reason


async def set_maintenance(tx: Transaction, reason: str | None) -> None:
    if reason:
        await tx.write(upsert(maintenance), [{"id": 1, "reason": reason}])
    else:
        await tx.write(delete(maintenance))


async def blocked_or_erasing(sql: AsyncConnection) -> tuple[set[int], set[int]]:
    """Everyone who is blocked, and those who erased themselves in the last few seconds."""
    return set(await sql.scalars(select(blocked.c.id))), set(await sql.scalars(select(erasures.c.user_id)))


async def tables_by_stage(sql: AsyncConnection) -> dict[str, int]:
    counts = dict((await sql.execute(select(tables.c.stage, func.count()).group_by(tables.c.stage))).all())
    counts[Stage.LOBBY] = sum(counts.pop(stage, 0) for stage in (Stage.LOBBY, LobbyState.PLANNED, LobbyState.CUP))
    return counts
