"""Finished tables whose players may still talk. Until that ends, they keep their players' screens."""

from collections.abc import Set
from typing import Any

from sqlalchemy import bindparam, select

from bot.model.results.closed_table import ClosedTable
from bot.storage.database.schema import STILL_TALKING, screens
from bot.storage.database.transaction import Transaction

_USERS: Any = bindparam("users", expanding=True)
_OF_USERS = select(screens.c.table_id).where(screens.c.chat.in_(_USERS), STILL_TALKING)


async def tables_still_talking(tx: Transaction, users: Set[int]) -> list[ClosedTable]:
    ids = set(await tx.sql.scalars(_OF_USERS, {"users": list(users)}))
    found = await tx.find_tables(ids, lambda table: not table.users.isdisjoint(users))
    return [table for table in found if isinstance(table, ClosedTable) and table.talk_until is not None]
