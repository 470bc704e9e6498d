"""People and groups."""

import logging
from collections.abc import Collection

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.people import Group, Person
from bot.storage.database.documents import GROUP
from bot.storage.database.schema import groups, people, seats

log = logging.getLogger(__name__)

_PEOPLE = select(people).where(people.c.id.in_(bindparam("ids", expanding=True)))
_GROUP = select(groups.c.state).where(groups.c.id == bindparam("id"))


async def read_people(sql: AsyncConnection, ids: Collection[int]) -> dict[int, Person]:
    return {row.id: Person(**row._asdict()) for row in await sql.execute(_PEOPLE, {"ids": list(ids)})}


async def read_group(sql: AsyncConnection, id_: int) -> Group | None:
    state = await sql.scalar(_GROUP, {"id": id_})
    try:
        return GROUP.load(state) if state else None
    except ValueError:
        log.error("The settings of group %d cannot be read, so it starts from the defaults.", id_)
        return None


async def open_tables_of(sql: AsyncConnection, user: int) -> int:
    return await sql.scalar(select(func.count()).where(seats.c.user_id == user)) or 0
