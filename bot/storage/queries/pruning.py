"""Deleting closed tables whose last messages are drawn, and the marks of updates that will not come again."""

from sqlalchemy import delete, exists, select

from bot.storage.cluster.locks import Lock
from bot.storage.database.schema import screens, tables, updates
from bot.storage.database.transaction import Transaction

_AT_ONCE = 1000
"""Each takes a lock, and PostgreSQL has room for a few thousand."""


async def prune(tx: Transaction, updates_before: float) -> None:
    drawn = tables.c.venue.is_(None), ~exists().where(screens.c.table_id == tables.c.id)
    if ids := (await tx.sql.scalars(select(tables.c.id).where(*drawn).limit(_AT_ONCE))).all():
        await tx.locks.take(Lock.TABLE, *ids)  # An erasure may be rewriting one.
        await tx.sql.execute(delete(tables).where(tables.c.id.in_(ids), *drawn))
    await tx.sql.execute(delete(updates).where(updates.c.handled_at < updates_before))
