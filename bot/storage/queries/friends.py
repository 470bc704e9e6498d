"""Whom a person has played with, anywhere. These read the running totals, so the number of games costs nothing."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.results.stats import Rivalry
from bot.model.seat import Player
from bot.storage.database.schema import people, rivals

_rival = rivals.c


async def count(sql: AsyncConnection, user: int) -> int:
    return await sql.scalar(select(func.count(_rival.rival.distinct())).where(_rival.user_id == user)) or 0


async def have_played(sql: AsyncConnection, user: int, other: int) -> bool:
    shared = select(_rival.games).where(_rival.user_id == user, _rival.rival == other)
    return await sql.scalar(shared.limit(1)) is not None


async def rivalries(
    sql: AsyncConnection, user: int | None, limit: int, *, skip: int = 0, club: str | None = None
) -> list[Rivalry]:
    """Those with the most games together come first."""
    games = func.sum(_rival.games).label("games")
    most = (
        select(_rival.rival, games, func.sum(_rival.mine), func.sum(_rival.theirs))
        .where(_rival.user_id == user, *([_rival.club == club] if club else []))
        .group_by(_rival.rival)
        .order_by(games.desc(), _rival.rival)
        .limit(limit)
        .offset(skip)
        .subquery()
    )
    named = select(people.c.name, most).join_from(most, people, people.c.id == most.c.rival)
    rows = await sql.execute(named.order_by(most.c.games.desc(), most.c.rival))
    return [Rivalry(Player(id_, name), *numbers) for name, id_, *numbers in rows]
