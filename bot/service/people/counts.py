"""Looking the counts up. A page is shown what /duraks, /stats and /games would show its person in a chat."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import commands
from bot.model.menus import CountPage, FriendsPage
from bot.model.outcomes import Outcome, Report
from bot.model.past_games import GamesPage
from bot.model.results.periods import Month, pinned
from bot.model.results.stats import Stats
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue
from bot.service.actor import Actor
from bot.service.people import friends, history, past_games
from bot.service.play.live_access import own_group, visible_table
from bot.service.unit_of_work import Service, UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import totals


@use_case.register
async def show_table_count(command: commands.ShowTableCount, work: UnitOfWork, by: Actor) -> Outcome:
    """A guest sees a group's as in private: once they have a line in it."""
    table = await visible_table(work, command.table, by)
    now = Month.at(work.date, await history.zone_of_months(work, table.group))
    return Report(
        "duraks",
        user=by.id,
        period=pinned(command.period, now),
        this_month=now,
        page=command.page,
        club=await totals.club_of(work.tx.sql, table.venue),
        group=await own_group(work, table, by),
        topic=table.venue.topic if isinstance(table.venue, GroupVenue) else 0,
        asked_at=command.table,
    )


@use_case.register
async def show_my_stats(command: commands.ShowMyStats, work: UnitOfWork, by: Actor) -> Outcome:
    return Report("stats", user=by.id, name=by.person.name)


async def look_up(service: Service, report: Report) -> CountPage | FriendsPage | GamesPage | Stats:
    """Off the writer, since these queries grow with the archive."""

    async def read(sql: AsyncConnection) -> CountPage | FriendsPage | GamesPage | Stats:
        if report.kind == "games":
            return await past_games.listed(sql, report)
        if report.kind == "stats":
            return await history.stats(sql, Player(report.user, report.name), None)
        return await page_of(sql, report, service.clock.date())

    return await service.read(read)


async def page_of(sql: AsyncConnection, report: Report, date: float) -> CountPage | FriendsPage:
    """Someone with no friends to list is shown their clubs."""
    period, page = report.period, report.page
    if report.kind == "friends" and (listed := await friends.page_of(sql, report.user, page)):
        return listed
    of = GroupVenue(report.group, report.topic) if report.group else report.user
    clubs = await history.durak_counts(sql, of, period, date, report.club)
    shown = (
        commands.ShowTableCount(report.asked_at, period, page)
        if report.asked_at
        else commands.ShowCount(period, page, report.club or commands.EVERY_CLUB)
    )
    return CountPage(clubs, shown, Player(report.user), report.this_month)
