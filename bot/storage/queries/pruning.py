"""Deleting closed tables that have nothing more to show, and the marks of updates that will not come again."""

from sqlalchemy import delete, exists, select

from bot.storage.cluster.locks import Lock
from bot.storage.database.schema import screens, tables, updates
from bot.storage.database.transaction import Transaction

_AT_ONCE = 1000
"""Each takes a lock, and PostgreSQL has room for a few thousand."""


async def prune(tx: Transaction, updates_before: float) -> None:
    undrawn = exists().where(screens.c.table_id == tables.c.id, screens.c.wanted > screens.c.shown)
    over = select(tables.c.id).where(tables.c.venue.is_(None), tables.c.due_at.is_(None), ~undrawn)
    if ids := (await tx.sql.scalars(over.limit(_AT_ONCE))).all():
        await tx.locks.take(Lock.TABLE, *ids)  # An erasure may be rewriting one.
        ids = (await tx.sql.scalars(over.where(tables.c.id.in_(ids)))).all()
        await tx.sql.execute(delete(screens).where(screens.c.table_id.in_(ids)))  # They were kept for its talk.
        await tx.sql.execute(delete(tables).where(tables.c.id.in_(ids)))
    await tx.sql.execute(delete(updates).where(updates.c.handled_at < updates_before))
