"""Updates that were confirmed to Telegram while they still wait for a look-up."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.schema import parked
from bot.storage.database.transaction import Transaction, UpdateKey

_PARK = text("INSERT INTO parked (id, mark, body, parked_at) VALUES (:id, :mark, :body, :at) ON CONFLICT DO NOTHING")
_UNPARK = delete(parked).where(parked.c.id == bindparam("id"), parked.c.mark == bindparam("mark"))


def park(tx: Transaction, key: UpdateKey, body: str, now: float) -> None:
    tx.defer(_PARK, {"id": key[0], "mark": key[1], "body": body, "at": now})


def unpark(tx: Transaction, key: UpdateKey) -> None:
    tx.defer(_UNPARK, {"id": key[0], "mark": key[1]})


async def parked_before(sql: AsyncConnection, instant: float) -> Sequence[str]:
    return (await sql.scalars(select(parked.c.body).where(parked.c.parked_at < instant).order_by(parked.c.id))).all()
