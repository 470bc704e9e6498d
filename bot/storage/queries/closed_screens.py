"""Closing every table after a restore, without reading any, and keeping what it takes to tell their chats."""

from collections.abc import Sequence

from sqlalchemy import Row, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.engine import insert
from bot.storage.database.schema import closed_screens, invites, parked, replies, screens, seats, tables
from bot.storage.database.transaction import Transaction


async def close_all_tables(tx: Transaction) -> None:
    """Lobbies go too, since they may have dealt by now. So do links, which a kick may have replaced, and whatever
    was waiting to be handled or sent, since that has happened.
    """
    shown = select(screens.c.table_id, screens.c.chat, tables.c.venue, screens.c.messages).where(
        tables.c.id == screens.c.table_id, tables.c.venue.is_not(None)
    )
    await tx.write(insert(tx.sql, closed_screens).from_select(closed_screens.c.keys(), shown).on_conflict_do_nothing())
    for table in (screens, seats, tables, invites, parked, replies):
        await tx.write(delete(table))


async def any_left(sql: AsyncConnection) -> bool:
    return bool(await sql.scalar(select(exists(closed_screens.select()))))


async def take_one_chat(sql: AsyncConnection) -> Sequence[Row[int, str, str]]:
    """Deletes one chat's rows, and returns each one's chat, venue and messages. People come before groups."""
    row = closed_screens.c
    chat = select(row.chat).order_by(row.chat.desc()).limit(1).correlate(None).scalar_subquery()
    taken = delete(closed_screens).where(row.chat == chat).returning(row.chat, row.venue, row.messages)
    return (await sql.execute(taken)).all()
