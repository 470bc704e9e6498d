"""A restore revives nothing: each start brings an SQLite database in line with its ledger."""

import logging

from bot.service.execute import whole_or_not_at_all
from bot.service.people.privacy import erase_person
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.maintenance import ledger
from bot.storage.queries import closed_screens

log = logging.getLogger(__name__)


async def catch_up(service: Service) -> None:
    """Must end before anything is handled or sent."""
    if not (file := service.writer.database.file):
        return
    missed = await service.run(_catch_up)
    if missed.ledger_was_lost:
        log.warning(
            "%s was missing or empty, or is newer than the database. If that is an earlier copy, erasures and blocks"
            " since then may be undone.",
            ledger.file_of(file),
        )
    if missed.anything:
        log.warning(
            "The database lacks what its ledger has. %sErasures made again: %d. Blocks made again: %d.",
            "It is an earlier copy, so its tables are closed, and their players will be told. " if missed.play else "",
            len(missed.erased),
            len(missed.blocked),
        )


async def _catch_up(work: UnitOfWork) -> ledger.Missed:
    missed = await ledger.missed(work.tx.sql)
    if missed.play:
        await closed_screens.close_all_tables(work.tx)
    async with whole_or_not_at_all(work):
        for user in missed.erased:
            await erase_person(work, user)
    for id_ in missed.blocked:
        await work.tx.block(id_, work.date)
    await work.tx.unblock(missed.unblocked)
    await ledger.mark_caught_up(work.tx, missed)
    return missed
