"""A club's first counted game of a month sums up the month before."""

from bot.model.play.game_table import GameTable
from bot.model.results.periods import Month
from bot.model.results.ranking import MonthTitles, month_titles, ranked
from bot.service.people.history import zone_of_months
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import club_months, totals


async def titles_to_announce(work: UnitOfWork, table: GameTable) -> MonthTitles | None:
    """Every other game of the month pays for this with the look-up of a key."""
    if table.solo:
        return None
    zone, club = await zone_of_months(work, table.group), await totals.club_of(work.tx.sql, table.venue)
    month = Month.at(work.date, zone)
    if not await club_months.begin(work.tx, club, month):
        return None
    last = month.plus(-1)
    titles = month_titles(last, ranked(await totals.club_counts(work.tx.sql, club, *last.edges(zone))))
    for player in titles.players:
        # Reading each person locks them, so that nobody is named who is erasing themselves on another worker.
        if not (player.user and await work.tx.person(player.user)):
            titles = titles.without(player.user)
    return titles if titles.players else None
