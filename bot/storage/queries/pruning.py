"""Deleting closed tables whose last messages are drawn, and the marks of updates that will not come again."""

from sqlalchemy import delete, exists
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.schema import screens, tables, updates


async def prune(sql: AsyncConnection, updates_before: float) -> None:
    closed = tables.c.venue.is_(None)
    await sql.execute(delete(tables).where(closed, ~exists().where(screens.c.table_id == tables.c.id)))
    await sql.execute(delete(updates).where(updates.c.handled_at < updates_before))
