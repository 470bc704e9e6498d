"""Whom a person has played with, anywhere. These read the running totals, so the number of games costs nothing."""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.results.stats import Count, Rivalry
from bot.model.seat import Player
from bot.storage.database.schema import people, rivals

_rival = rivals.c


async def count(sql: AsyncConnection, user: int) -> int:
    return await sql.scalar(select(func.count(_rival.rival.distinct())).where(_rival.user_id == user)) or 0


async def have_played(sql: AsyncConnection, user: int, other: int) -> bool:
    shared = select(_rival.games).where(_rival.user_id == user, _rival.rival == other)
    return await sql.scalar(shared.limit(1)) is not None


async def rivalries(
    sql: AsyncConnection,
    user: int | None,
    limit: int,
    *,
    skip: int = 0,
    club: str | None = None,
    opponents_only: bool = False,
) -> list[Rivalry]:
    """Those met most often come first."""
    met = func.sum(_rival.games if opponents_only else _rival.games + _rival.together).label("met")
    most = (
        select(met, _rival.rival, *(func.sum(_rival[name]) for name in ("games", "mine", "theirs", "together")))
        .where(*_of(user, club))
        .group_by(_rival.rival)
        .having(met > 0)
        .order_by(met.desc(), _rival.rival)
        .limit(limit)
        .offset(skip)
        .subquery()
    )
    named = select(people.c.name, most).join_from(most, people, people.c.id == most.c.rival)
    rows = await sql.execute(named.order_by(most.c.met.desc(), most.c.rival))
    return [Rivalry(Player(id_, name), *numbers) for name, _, id_, *numbers in rows]


async def best_partner(sql: AsyncConnection, user: int | None, club: str | None) -> Count | None:
    """The one with whom they have lost least, against a chance of a half. Of equals, the one with more games."""
    games, lost = func.sum(_rival.together), func.sum(_rival.lost_together)
    rows = await sql.execute(
        select(people.c.id, people.c.name, lost, games)
        .join_from(rivals, people, people.c.id == _rival.rival)
        .where(*_of(user, club), _rival.together > 0)
        .group_by(people.c.id, people.c.name)
        .order_by(2 * lost - games, games.desc(), people.c.id)
        .limit(1)
    )
    return next((Count(Player(id_, name), *numbers) for id_, name, *numbers in rows), None)


def _of(user: int | None, club: str | None) -> list[ColumnElement[bool]]:
    return [_rival.user_id == user, *([_rival.club == club] if club else [])]
