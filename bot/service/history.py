"""Queries of finished games. Those that grow with the archive take a connection, and are run by `Service.read`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import HOUR
from bot.service.access import Actor
from bot.service.thinking import Thinker
from bot.service.work import Work
from bot.storage import archive
from bot.storage.archive import Finished, Kind
from bot.storage.people import read_group, read_people
from bot.tables.refusal import Refusal
from bot.tables.review import Review
from bot.tables.seat import Player
from bot.tables.stats import DurakCount, Stats
from bot.tables.venue import GroupVenue, Venue, group_of
from engine.players.review import reviewable
from engine.record import Record

SERIES_GAP = 12 * HOUR
CLUBS_LISTED = 5
RIVALS_LISTED = 8


@dataclass(frozen=True, repr=False)
class LastGame:
    id: str
    finished_at: float
    players: list[Player]
    record: dict[str, Any]


async def running_series(sql: AsyncConnection, venue: Venue, date: float) -> Finished | None:
    """The venue's last game, if its series is still running."""
    last = await archive.last_at(sql, venue)
    return last if last and date - last.finished_at < SERIES_GAP else None


async def durak_counts(sql: AsyncConnection, of: GroupVenue | int, date: float) -> list[DurakCount]:
    """Of one group, or of the places where a user has played lately."""
    counts = []
    for venue in await archive.venues_of(sql, of, CLUBS_LISTED) if isinstance(of, int) else [of]:
        if all_time := await archive.club_counts(sql, venue):
            last = await running_series(sql, venue, date)
            series = await archive.series_counts(sql, last.series, Kind.COUNTED) if last else []
            group = await read_group(sql, id_) if (id_ := group_of(venue)) else None
            counts.append(DurakCount(venue, group.title if group else "", all_time, series))
    return counts


async def stats(sql: AsyncConnection, player: Player, venue: GroupVenue | None) -> Stats:
    return await archive.stats(sql, player, venue, RIVALS_LISTED)


async def last_game(sql: AsyncConnection, user: int) -> LastGame | None:
    game = await archive.last_of(sql, user)
    return LastGame(game.id, game.finished_at, [seat.player for seat in game.seats], game.record) if game else None


async def language_of(sql: AsyncConnection, chat: int) -> str | None:
    reader = (await read_people(sql, [chat])).get(chat) or await read_group(sql, chat)
    return reader.language if reader else None


async def review(work: Work, game_id: str, by: Actor, thinker: Thinker) -> Callable[[], Awaitable[Review | None]]:
    """For the game's loser alone. Solving takes seconds, so it is returned, to be run after the commit."""
    game = await archive.game(work.tx.sql, game_id)
    if not (game and game.durak and game.durak.user == by.id and reviewable(record := Record.read(game.record))):
        raise Refusal("stale-button")
    if thinker.reviewing:
        raise Refusal("review-busy")
    seat = [seat.user for seat in game.seats].index(by.id)

    async def solve() -> Review | None:
        verdict = await thinker.review(record, seat)
        return Review.of(verdict, record, seat) if verdict else None

    return solve
