"""The counts, for a page. Its person is shown what /duraks, /stats and /games would show them in a chat of theirs."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model import commands
from bot.model.menus import CountPage, FriendsPage
from bot.model.outcomes import Outcome, Report
from bot.model.past_games import GamesPage
from bot.model.results.periods import Month, pinned
from bot.model.results.stats import Stats
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue, group_of
from bot.service.actor import Actor
from bot.service.people import friends, history, past_games
from bot.service.permissions import served_group
from bot.service.play.live_access import visible_table
from bot.service.unit_of_work import Service, UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import totals


@use_case.register
async def show_table_count(command: commands.ShowTableCount, work: UnitOfWork, by: Actor) -> Outcome:
    """A group's count is for its members. A guest sees it as in private: once they have a line in it."""
    venue = (await visible_table(work, command.table, by)).venue
    group = topic = 0
    if isinstance(venue, GroupVenue) and (by.group == venue.group or by.is_member(venue.group)):
        group, topic = (await served_group(work, venue.group)).id, venue.topic
    club = await totals.club_of(work.tx.sql, venue)
    now = Month.at(work.date, await history.zone_of_months(work, group_of(venue)))
    return Report(
        "duraks",
        user=by.id,
        period=pinned(command.period, now),
        this_month=now,
        page=command.page,
        club=club,
        group=group,
        topic=topic,
        asked_at=command.table,
    )


@use_case.register
async def show_my_stats(command: commands.ShowMyStats, work: UnitOfWork, by: Actor) -> Outcome:
    return Report("stats", user=by.id, name=by.person.name)


async def look_up(service: Service, report: Report) -> CountPage | FriendsPage | GamesPage | Stats:
    """Off the writer, since these queries grow with the archive."""
    asker, period, page = Player(report.user, report.name), report.period, report.page

    async def read(sql: AsyncConnection) -> CountPage | FriendsPage | GamesPage | Stats:
        if report.kind == "games":
            return await past_games.listed(sql, report, report.group)
        if report.kind == "stats":
            return await history.stats(sql, asker, None)
        if report.kind == "friends" and (listed := await friends.page_of(sql, report.user, page)):
            return listed
        of = GroupVenue(report.group, report.topic) if report.group else report.user
        clubs = await history.durak_counts(sql, of, period, service.clock.date(), report.club)
        if report.asked_at:
            return CountPage(clubs, commands.ShowTableCount(report.asked_at, period, page), asker, report.this_month)
        return CountPage(
            clubs, commands.ShowCount(period, page, report.club or commands.EVERY_CLUB), asker, report.this_month
        )

    return await service.read(read)
