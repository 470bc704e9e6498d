"""Updates that were confirmed to Telegram while they still wait for an answer from it."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import insert
from bot.storage.schema import parked
from bot.storage.transaction import UpdateKey


async def park(sql: AsyncConnection, key: UpdateKey, body: str, now: float) -> None:
    await sql.execute(
        insert(sql, parked).values(id=key[0], mark=key[1], body=body, parked_at=now).on_conflict_do_nothing()
    )


async def unpark(sql: AsyncConnection, key: UpdateKey) -> None:
    await sql.execute(delete(parked).where(parked.c.id == key[0], parked.c.mark == key[1]))


async def parked_before(sql: AsyncConnection, instant: float) -> Sequence[str]:
    return (await sql.scalars(select(parked.c.body).where(parked.c.parked_at < instant).order_by(parked.c.id))).all()
