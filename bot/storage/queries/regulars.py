"""Who plays in a group, and who is playing just now. Nothing here takes a lock, so no game waits for it."""

import contextlib
from collections.abc import Collection, Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.play.game_table import GameTable
from bot.model.stage import Stage
from bot.model.venue_id import VenueId
from bot.storage.database.documents import TABLE
from bot.storage.database.schema import seats, tables, totals
from bot.storage.queries.totals import Span, club_of

_total = totals.c


async def of(sql: AsyncConnection, venue: VenueId, since: float, limit: int) -> Sequence[int]:
    """Those who have finished a game in the venue's club since that date, the latest first."""
    played = _total.span == Span.CLUB, _total.scope == await club_of(sql, venue), _total.last_at >= since
    query = select(_total.user_id).where(*played).group_by(_total.user_id)
    return (await sql.scalars(query.order_by(func.max(_total.last_at).desc(), _total.user_id).limit(limit))).all()


async def running_games(sql: AsyncConnection, users: Collection[int]) -> list[GameTable]:
    theirs = select(seats.c.table_id).where(seats.c.user_id.in_(users))
    found = []
    for state in await sql.scalars(
        select(tables.c.state).where(tables.c.id.in_(theirs), tables.c.stage == Stage.PLAYING)
    ):
        with contextlib.suppress(ValueError):  # The writer sets it aside when it is next used.
            found.append(TABLE.load(state))
    return [table for table in found if isinstance(table, GameTable)]
