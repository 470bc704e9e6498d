"""A restore revives nothing: each start brings an SQLite database in line with its ledger."""

import asyncio
import contextlib
import logging

from bot.service.execute import whole_or_not_at_all
from bot.service.people.privacy import erase_person
from bot.service.unit_of_work import Service, UnitOfWork
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Changes
from bot.storage.maintenance import ledger
from bot.storage.queries import closed_screens

log = logging.getLogger(__name__)


class LedgerKeeper:
    def __init__(self, service: Service) -> None:
        self._service, self._writer = service, service.writer
        self._played = asyncio.Event()
        self._behind = False

    def notice(self, changes: Changes) -> None:
        if changes.screens and not self._writer.database.shared:
            self._behind = True
            self._played.set()

    async def start(self) -> None:
        """Must end before anything is handled or sent."""
        if self._writer.database.shared:
            return
        missed = await self._service.run(_catch_up)
        if missed.anything:
            log.warning(
                "The database is an earlier copy. %sErasures made again: %d. Blocks made again: %d.",
                "Its tables are closed, and their players will be told. " if missed.play else "",
                len(missed.erased),
                len(missed.blocked),
            )

    async def run(self) -> None:
        while True:
            await self._played.wait()
            with contextlib.suppress(Unavailable):
                await self.save()
            await self._service.clock.sleep(1)

    async def save(self) -> None:
        if not self._behind:
            return
        self._played.clear()
        try:
            await self._writer.write(ledger.next_generation)
            async with self._writer.database.reading() as sql:
                await ledger.note_generation(sql)
        except BaseException:
            self._played.set()
            raise
        self._behind = self._played.is_set()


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
