"""Lists of finished games. A page is one short walk along an index, however far back it lies."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.past_games import ListedGame
from bot.model.venue_id import VenueId
from bot.storage.database.schema import FIRST_SEAT, club_aliases, games, results
from bot.storage.queries import archive, totals

_result = results.c


async def in_club(sql: AsyncConnection, venue: VenueId, before: str | None, limit: int) -> list[ListedGame]:
    """A game keeps the id that its group had, so each of the group's ids is walked."""
    club = await totals.club_of(sql, venue)
    later_ids = await sql.scalars(select(club_aliases.c.club).where(club_aliases.c.counted_as == club))
    return await _latest(sql, [(_result.club == key) & FIRST_SEAT for key in {club, *later_ids}], before, limit)


async def of_player(sql: AsyncConnection, user: int, before: str | None, limit: int) -> list[ListedGame]:
    """But for those that they were kicked from."""
    return await _latest(sql, [(_result.user_id == user) & (_result.kicked == 0)], before, limit)


async def _latest(
    sql: AsyncConnection, walks: list[ColumnElement[bool]], before: str | None, limit: int
) -> list[ListedGame]:
    """Games that end in one commit share their date, so their ids settle the order."""
    at, id_ = _result.finished_at, _result.game_id
    query = select(at, id_).order_by(at.desc(), id_.desc()).limit(limit)
    if before and (date := await sql.scalar(select(games.c.finished_at).where(games.c.id == before))) is not None:
        query = query.where(at <= date, (at < date) | (id_ < before))
    found = [(row.finished_at, row.game_id) for walk in walks for row in await sql.execute(query.where(walk))]
    found = sorted(found, reverse=True)[:limit]
    seats = await archive.result_rows(sql, [game for _, game in found])
    return [
        ListedGame(
            game,
            finished_at,
            tuple(archive.player_of(row) for row in seats[game]),
            tuple(row.seat for row in seats[game] if row.durak),
        )
        for finished_at, game in found
    ]
