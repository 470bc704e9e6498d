"""Queries of finished games. Those that grow with the archive take a connection, and are run by `Service.read`."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import DAY, HOUR
from bot.model import commands
from bot.model.outcomes import Outcome, Report
from bot.model.people import meant_by
from bot.model.results.periods import Month, Period, pinned
from bot.model.results.ranking import ranked
from bot.model.results.stats import Count, DurakCount, Stats
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue, PrivateVenue, VenueId, group_of
from bot.service.actor import Actor
from bot.service.table_lookup import person_named, tables_meant
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, totals
from bot.storage.queries.archive import ArchivedGame
from bot.storage.queries.people import read_group, read_people
from bot.storage.queries.totals import Kind
from bot.storage.queries.venue_keys import parse_club

SERIES_GAP = 12 * HOUR
CLUBS_LISTED = 5
RIVALS_LISTED = 8
_LENGTHS = {"week": 7 * DAY, "month": 30 * DAY}


async def running_series(sql: AsyncConnection, venue: VenueId, date: float) -> ArchivedGame | None:
    """The venue's last game, if its series is still running."""
    last = await archive.last_at(sql, venue)
    return last if last and date - last.finished_at < SERIES_GAP else None


async def zone_of_months(work: UnitOfWork, group: int | None) -> str:
    found = await work.tx.group(group) if group else None
    return found.timezone if found else ""


async def durak_counts(
    sql: AsyncConnection, of: GroupVenue | int, period: Period, date: float, only: str | None = None
) -> list[DurakCount]:
    """Of one group, or of the clubs where a user has played lately, or `only` one of theirs. None is empty.

    Of private tables with the same people, only the latest is listed. The count by friend has their sum.
    """
    places: list[tuple[str, VenueId]]
    if isinstance(of, int):
        clubs = await totals.clubs_of(sql, of, CLUBS_LISTED, only)
        places = [(club, await archive.present_venue(sql, parse_club(club))) for club in clubs]
    else:
        places = [(await totals.club_of(sql, of), of)]
    found, companies = [], []
    for club, venue in places:
        group = await read_group(sql, id_) if (id_ := group_of(venue)) else None
        title, zone = (group.title, group.timezone) if group else ("", "")
        if month := Month.of(period):
            counts = await totals.club_counts(sql, club, *month.edges(zone))
        elif period == "tonight":
            counts = await _tonight(sql, club, None if isinstance(of, int) else of)
        else:
            counts = await totals.club_counts(sql, club, date - _LENGTHS[period] if period in _LENGTHS else None)
        company = {count.player.user for count in counts} if isinstance(venue, PrivateVenue) else venue
        if counts and company not in companies:
            companies.append(company)
            found.append(DurakCount(club, venue, title, ranked(counts), zone))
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


async def has_moved_here(sql: AsyncConnection, group: int) -> bool:
    found = await read_group(sql, group)
    return found is not None and found.moved_from is not None


async def language_of(sql: AsyncConnection, chat: int) -> str | None:
    reader = (await read_people(sql, [chat])).get(chat) or await read_group(sql, chat)
    return reader.language if reader else None


@use_case.register
async def show_count(command: commands.ShowCount, work: UnitOfWork, by: Actor) -> Outcome:
    """An anonymous admin may ask too, and has no line of their own."""
    club = None if command.club == commands.EVERY_CLUB else command.club
    now = Month.at(work.date, await zone_of_months(work, by.group) if by.group else by.person.timezone)
    return Report(
        "duraks",
        user=by.id if by.sender else 0,
        period=pinned(command.period, now),
        this_month=now,
        page=command.page,
        club=club,
    )


@use_case.register
async def show_stats(command: commands.ShowStats, work: UnitOfWork, by: Actor) -> Outcome:
    if command.user or not command.name:
        return Report("stats", user=command.user or by.id, name=command.name if command.user else by.person.name)
    players = [player for table in await tables_meant(work, by) for player in table.players]
    if seated := await person_named(work, command.name, players):
        return Report("stats", user=seated.id, name=seated.name)
    return Report("stats", name=command.name)
