"""Queries of finished games. Those that grow with the archive take a connection, and are run by `Service.read`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import DAY, HOUR
from bot.service.access import Actor
from bot.service.thinking import Thinker
from bot.service.work import Work
from bot.storage import archive, totals
from bot.storage.archive import Finished
from bot.storage.people import read_group, read_people
from bot.storage.totals import Kind
from bot.storage.venues import parse_club
from bot.tables.people import meant_by
from bot.tables.refusal import Refusal
from bot.tables.review import Review
from bot.tables.seat import Player
from bot.tables.stats import Count, DurakCount, Period, Stats, ranked
from bot.tables.venue import GroupVenue, Venue, group_of
from engine.players.review import reviewable
from engine.record import Record

SERIES_GAP = 12 * HOUR
CLUBS_LISTED = 5
RIVALS_LISTED = 8
_LENGTHS = {"week": 7 * DAY, "month": totals.LONGEST_PERIOD}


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


async def durak_counts(
    sql: AsyncConnection, of: GroupVenue | int, period: Period, date: float, only: str | None = None
) -> list[DurakCount]:
    """Of one group, or of the clubs where a user has played lately, or `only` one of theirs. None is empty."""
    places: list[tuple[str, Venue]]
    if isinstance(of, int):
        clubs = await totals.clubs_of(sql, of, CLUBS_LISTED, only)
        places = [(club, await archive.present_venue(sql, parse_club(club))) for club in clubs]
    else:
        places = [(await totals.club_of(sql, of), of)]
    found = []
    for club, venue in places:
        if period == "tonight":
            counts = await _tonight(sql, club, None if isinstance(of, int) else of)
        else:
            counts = await totals.club_counts(sql, club, date - _LENGTHS[period] if period in _LENGTHS else None)
        if counts:
            group = await read_group(sql, id_) if (id_ := group_of(venue)) else None
            found.append(DurakCount(club, venue, group.title if group else "", ranked(counts)))
    return found


async def _tonight(sql: AsyncConnection, club: str, asked_at: GroupVenue | None) -> list[Count]:
    """The latest series where it was asked; failing that, the latest in the club with a counted game."""
    last = await archive.last_at(sql, asked_at) if asked_at else None
    counts = await totals.series_counts(sql, last.series, Kind.COUNTED) if last else []
    if not counts and (series := await totals.latest_series(sql, club)):
        counts = await totals.series_counts(sql, series, Kind.COUNTED)
    return [count for count in counts if count.player.is_person]


async def player_named(sql: AsyncConnection, typed: str, venue: GroupVenue) -> Player | None:
    """Among those who have finished a game in the group."""
    person = meant_by(typed, await totals.people_in(sql, await totals.club_of(sql, venue)))
    return Player(person.id, person.name) if person else None


async def stats(sql: AsyncConnection, player: Player, venue: GroupVenue | None) -> Stats:
    return await totals.stats(sql, player, await totals.club_of(sql, venue) if venue else None, RIVALS_LISTED)


async def last_game(sql: AsyncConnection, user: int) -> LastGame | None:
    game = await archive.last_of(sql, user)
    return LastGame(game.id, game.finished_at, [seat.player for seat in game.seats], game.record) if game else None


async def has_moved_here(sql: AsyncConnection, group: int) -> bool:
    found = await read_group(sql, group)
    return found is not None and found.moved_from is not None


async def language_of(sql: AsyncConnection, chat: int) -> str | None:
    reader = (await read_people(sql, [chat])).get(chat) or await read_group(sql, chat)
    return reader.language if reader else None


async def review(work: Work, game_id: str, by: Actor, thinker: Thinker) -> Callable[[], Awaitable[Review | None]]:
    """For the game's loser alone. Solving takes seconds, so it is returned, to be run after the commit."""
    game = await archive.game(work.tx.sql, game_id)
    if not (game and game.durak and game.durak.user == by.id and reviewable(record := Record.read(game.record))):
        raise Refusal("stale-button")
    if by.id in thinker.awaiting_review:
        raise Refusal("review-waiting")
    seat = [seat.user for seat in game.seats].index(by.id)

    async def solve() -> Review | None:
        verdict = await thinker.review(record, seat, by.id)
        return Review.of(verdict, record, seat) if verdict else None

    return solve
