"""What is stored about a person, and erasing it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.access import Actor
from bot.service.finishing import finish_if_over
from bot.service.work import Work, use_case
from bot.storage import admin, archive, erasure, ledger, upkeep
from bot.tables import absence, votes
from bot.tables.stage import Stage

CLEARING_TAKES = 5.0
"""For this long after an erasure the id is kept, so that their hands can be taken down and the erasure confirmed."""


async def stored_about(sql: AsyncConnection, user: int) -> tuple[int, int, bool]:
    """Their finished games, their open tables, and whether they are blocked."""
    games, tables = await archive.games_of(sql, user), await upkeep.open_tables_of(sql, user)
    return games, tables, await admin.is_blocked(sql, user)


@use_case
async def erase(work: Work, by: Actor) -> None:
    """`Housekeeping` does the rest, a few seconds later."""
    if await work.tx.person(by.id) is None:  # Erased already, and the search is not cheap.
        return
    await ledger.note(work.tx, "erase", by.id)
    await erase_person(work, by.id)


async def erase_person(work: Work, user: int) -> None:
    for stored in await erasure.tables_naming(work.tx, user):
        table = work.load(stored)
        absence.erase(table, user, work.now)
        if table.stage is Stage.PLAYING:
            votes.recount(table, work.now)
            await finish_if_over(work, table)
    await erasure.begin(work.tx, user, work.date)
