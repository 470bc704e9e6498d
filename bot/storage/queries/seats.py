"""Who sits where, for many people at once."""

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.schema import screens, seats

# `seats` also lists those who have only asked for one. They have no screen.
_OF_USERS = (
    select(seats.c.user_id, seats.c.table_id)
    .join(screens, (screens.c.table_id == seats.c.table_id) & (screens.c.chat == seats.c.user_id))
    .where(seats.c.user_id.in_(bindparam("users", expanding=True)))
)
_USERS_AT_ONCE = 500


async def of_users(sql: AsyncConnection, users: list[int]) -> list[tuple[int, str]]:
    """Each user with each open table of theirs."""
    found: list[tuple[int, str]] = []
    for start in range(0, len(users), _USERS_AT_ONCE):
        found += (await sql.execute(_OF_USERS, {"users": users[start : start + _USERS_AT_ONCE]})).all()
    return found
