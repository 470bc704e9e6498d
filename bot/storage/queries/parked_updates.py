"""Updates that were confirmed to Telegram while they still wait for a look-up, and taps for other workers to see."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import MINUTE
from bot.storage.database.schema import parked, taps
from bot.storage.database.transaction import Transaction, UpdateKey

_PARK = text("INSERT INTO parked (id, mark, body, parked_at) VALUES (:id, :mark, :body, :at) ON CONFLICT DO NOTHING")
_UNPARK = delete(parked).where(parked.c.id == bindparam("id"), parked.c.mark == bindparam("mark"))
_SHARE_TAP = taps.insert()


def park(tx: Transaction, key: UpdateKey, body: str, now: float) -> None:
    tx.defer(_PARK, {"id": key[0], "mark": key[1], "body": body, "at": now})


def unpark(tx: Transaction, key: UpdateKey) -> None:
    tx.defer(_UNPARK, {"id": key[0], "mark": key[1]})


async def parked_before(sql: AsyncConnection, instant: float) -> Sequence[str]:
    return (await sql.scalars(select(parked.c.body).where(parked.c.parked_at < instant).order_by(parked.c.id))).all()


def share_tap(tx: Transaction, body: str, date: float) -> None:
    tx.defer(_SHARE_TAP, {"body": body, "at": date})


async def taps_since(sql: AsyncConnection, date: float) -> Sequence[str]:
    return (await sql.scalars(select(taps.c.body).where(taps.c.at > date).order_by(taps.c.at))).all()


async def forget_taps(sql: AsyncConnection, date: float) -> None:
    """Those from the future too, which a clock that was set back has left."""
    await sql.execute(delete(taps).where(~taps.c.at.between(date - 2, date + MINUTE)))
