"""Where a game ends. `execute` brings every changed table here, so no way of ending can be overlooked."""

from dataclasses import replace

from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import finish
from bot.model.results.ranking import excerpt, lines, ranked
from bot.model.results.stats import Count
from bot.model.seat import Presence
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue_id import InlineVenue
from bot.service.lobby import cancelled_games, cups, rematches, venues
from bot.service.play.new_month import titles_to_announce
from bot.service.unit_of_work import UnitOfWork
from bot.storage.queries import archive, invites, totals
from bot.storage.queries.totals import Kind

_WHOLE_SERIES = 8
"""Lines. Of a longer one the result shows the worst three, the best, and this table's players."""
_NAMES_IN_A_SERIES = 15


async def finish_if_over(work: UnitOfWork, before: Table | None, table: Table) -> None:
    """A game with a result is archived and counted. However it ends, its championship hears of that,
    or else those who wait for the next are called.
    """
    if isinstance(table, GameTable) and table.position.result:
        await archive.add(work.tx, table, _kind(table), work.date)
        closed = finish(table, await series_so_far(work, table, table.series), work.now)
        table = work.save(replace(closed, last_month=await titles_to_announce(work, table)))
    await _bar_the_kicked(work, before, table)
    if isinstance(before, GameTable) and isinstance(table, ClosedTable):
        if table.cup_round:
            await cups.after_a_game(work, table)
            return
        if table.stage is Stage.CANCELLED:
            await cancelled_games.keep(work, table)
        await rematches.after_a_game(work, table)


async def _bar_the_kicked(work: UnitOfWork, before: Table | None, table: Table) -> None:
    """When the vote carries, which anyone's leaving can bring about, and again when the game ends."""
    if isinstance(before, GameTable):
        for was, seat in zip(before.seats, table.seats, strict=True):
            news = was.presence is not seat.presence or not table.stage.open
            if news and seat.user and seat.presence is Presence.KICKED:
                await invites.bar(work.tx, table.venue, seat.user)
                await venues.unseat_from_later_weeks(work, table.venue, seat.user)


def _kind(table: Table) -> Kind:
    return Kind.SOLO if table.solo else Kind.COUNTED


async def series_so_far(work: UnitOfWork, table: Table, series: str) -> tuple[Count, ...]:
    """For an inline message, the count of its whole chat, where nobody can ask for /duraks."""
    if isinstance(table.venue, InlineVenue) and not table.solo:
        counts = await totals.club_counts(work.tx.sql, await totals.club_of(work.tx.sql, table.venue))
    else:
        counts = await totals.series_counts(work.tx.sql, series, _kind(table))
    here = {seat.player.identity: seat.player for seat in table.seats}  # Their newest names may not be stored yet.
    order = ranked(replace(count, player=here.get(count.player.identity, count.player)) for count in counts)
    whole = lines(order)
    indices = range(len(whole)) if len(whole) <= _WHOLE_SERIES else (0, 1, 2, len(whole) - 1)
    shown = excerpt(whole, indices, here.values(), _NAMES_IN_A_SERIES)
    # Reading people locks them, so that nobody is named who is erasing themselves on another worker.
    people = await work.tx.people([each.player.user for each in shown if each.player.user])
    known = {None, *(person.id for person in people)}
    return tuple(each for each in shown if each.player.user in known)
