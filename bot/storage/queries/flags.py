"""Named yes-or-no notes of the bot to itself, each with its date."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import upsert
from bot.storage.database.schema import facts
from bot.storage.database.transaction import Transaction


async def raised_at(sql: AsyncConnection, name: str) -> float | None:
    """None unless the flag is up."""
    date: float | None = await sql.scalar(select(facts.c.learnt_at).where(facts.c.name == name, facts.c.holds))
    return date


async def put(tx: Transaction, name: str, up: bool, date: float) -> None:
    await tx.locks.take(Lock.UPKEEP, "")
    await tx.write(upsert(facts), [{"name": name, "holds": up, "learnt_at": date}])
