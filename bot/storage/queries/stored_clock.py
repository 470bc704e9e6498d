"""The game clock's row."""

from sqlalchemy import Row, case, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database.schema import game_clock

_clock = game_clock.c


async def sync(sql: AsyncConnection, seconds: float, resumed_at: float, wall: float) -> Row[float, float, float]:
    """Store the game clock unless the row is ahead. Returns the row's seconds, resumed_at and ran_at."""
    ahead = _clock.seconds < seconds
    newest = update(game_clock).values(
        seconds=case((ahead, seconds), else_=_clock.seconds),
        resumed_at=case((_clock.resumed_at < resumed_at, resumed_at), else_=_clock.resumed_at),
        ran_at=case((ahead, wall), else_=_clock.ran_at),
    )
    return (await sql.execute(newest.returning(_clock.seconds, _clock.resumed_at, _clock.ran_at))).one()
