"""Where a game ends. Every use case that can make a game's last move calls `finish_if_over` after it."""

from dataclasses import replace

from bot.service.work import Work
from bot.storage import archive
from bot.storage.archive import Kind
from bot.tables import lifecycle
from bot.tables.stage import Stage
from bot.tables.table import Table


async def finish_if_over(work: Work, table: Table) -> None:
    """Put the game in the archive, which counts it, and close the table with the series so far."""
    if table.stage is Stage.PLAYING and table.game.result:
        kind = Kind.SOLO if table.solo else Kind.COUNTED
        await archive.add(work.tx, table, kind, work.date)
        here = {seat.player.identity: seat.player for seat in table.seats}  # Their newest names may not be stored yet.
        counts = await archive.series_counts(work.tx.sql, table.series, kind)
        lifecycle.finish(
            table, tuple(replace(count, player=here.get(count.player.identity, count.player)) for count in counts)
        )
