"""The month of each club's latest counted game."""

from sqlalchemy import bindparam, select

from bot.model.results.periods import Month
from bot.storage.cluster.locks import Lock
from bot.storage.database.engine import upsert
from bot.storage.database.schema import club_months
from bot.storage.database.transaction import Transaction

_BEGUN = select(club_months.c.month).where(club_months.c.club == bindparam("club"))


async def begin(tx: Transaction, club: str, month: Month) -> bool:
    """True once a month, on one worker. Neither a change of zone nor the host's clock takes a club back."""

    async def has_begun() -> bool:
        return (await tx.sql.scalar(_BEGUN, {"club": club}) or "") >= str(month)

    if await has_begun():
        return False
    await tx.locks.take(Lock.VENUE, f"club {club}")  # Each of a group's topics is a venue of its own.
    if await has_begun():
        return False
    await tx.write(upsert(club_months), [{"club": club, "month": str(month)}])
    return True
