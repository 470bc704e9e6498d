"""Where a game ends. Every use case that can make a game's last move, or close it, calls `finish_if_over` after it."""

from dataclasses import replace

from bot.service import venues
from bot.service.work import Work
from bot.storage import archive, totals
from bot.storage.totals import Kind
from bot.tables import lifecycle
from bot.tables.stage import Stage
from bot.tables.stats import excerpt, ranked
from bot.tables.table import Table

_WHOLE_SERIES = 8
"""Of a longer one the result shows the worst three, the best, and this table's players."""


async def finish_if_over(work: Work, table: Table) -> None:
    """Put the game in the archive, which counts it, and close the table with the series so far.

    However the game has ended, those who wait for the next are called.
    """
    if table.stage is Stage.PLAYING and table.game.result:
        kind = Kind.SOLO if table.solo else Kind.COUNTED
        await archive.add(work.tx, table, kind, work.date)
        here = {seat.player.identity: seat.player for seat in table.seats}  # Their newest names may not be stored yet.
        order = ranked(
            replace(count, player=here[count.player.identity]) if count.player.identity in here else count
            for count in await totals.series_counts(work.tx.sql, table.series, kind)
        )
        lines = order if len(order) <= _WHOLE_SERIES else excerpt(order, (1, 2, 3, len(order)), here.values())
        # Reading each person locks them, so that nobody is named who is erasing themselves on another worker.
        lines = [line for line in lines if not line.player.user or await work.tx.person(line.player.user)]
        lifecycle.finish(table, tuple(lines))
    if table.match and not table.stage.open:
        await venues.after_a_game(work, table)
