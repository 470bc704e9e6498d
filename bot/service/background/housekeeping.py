"""Once a second: keeps the game clock in its row and the ledger up to date, and prunes what is no longer needed."""

import contextlib
import logging
from collections.abc import Sequence

from bot.clock import MINUTE
from bot.errors import Fatal
from bot.model.lobby.calls import CALLS_COUNT_FOR
from bot.service.people.history import SERIES_GAP
from bot.service.unit_of_work import Service
from bot.storage.cluster.interface import Cluster
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import UPKEEP, Changes, Transaction
from bot.storage.maintenance import ledger
from bot.storage.queries import calls, invites, pruning, stored_clock

log = logging.getLogger(__name__)

REPEATS_WITHIN = 15 * MINUTE
"""An update is repeated within minutes of the bot being able to receive it, or never."""
_BUSY_FOR = MINUTE
"""A crash gives players back the time since the clock was saved, so during a turn it is saved every second."""


class Housekeeping:
    def __init__(self, service: Service, cluster: Cluster) -> None:
        self._writer, self._clock, self._cluster = service.writer, service.clock, cluster
        self._saved_at = self._pruned_at = self._changed_at = float("-inf")
        self._commits_of_play = self._commits_saved = 0
        self.ledger_works = True

    def notice(self, changes: Changes) -> None:
        self._commits_of_play += bool(changes.screens)
        if changes.screens or changes.replies:
            self._changed_at = self._clock.game.now()

    async def start(self) -> None:
        """The game clock goes on from where it stood. The time since then counts as a gap."""
        async with self._writer.database.writing() as sql:
            seconds, resumed_at, ran_at = await stored_clock.sync(sql, 0, 0, 0)
        self._clock.game.catch_up_to(seconds, resumed_at)
        self._clock.game.stop(gap_so_far=abs(self._clock.date() - ran_at))
        self._pruned_at = seconds

    async def run(self) -> None:
        while True:
            now = self._clock.game.now()
            busy = self._commits_saved < self._commits_of_play or self._saved_at < now < self._changed_at + _BUSY_FOR
            with contextlib.suppress(Unavailable):
                if busy or abs(now - self._saved_at) >= self._cluster.intervals.game_clock:
                    await self.save()
                if now - self._pruned_at > MINUTE:
                    await self._writer.write(self._prune, UPKEEP)
                    self._pruned_at = now
            await self._clock.sleep(1)

    async def save(self) -> None:
        game, commits = self._clock.game, self._commits_of_play

        async def job(tx: Transaction) -> Sequence[float]:
            if commits > self._commits_saved:
                await ledger.next_generation(tx)
            return await stored_clock.sync(tx.sql, game.now(), game.resumed_at, self._clock.date())

        self._saved_at, resumed_at, _ = await self._writer.write(job, UPKEEP)
        self._commits_saved = commits
        game.catch_up_to(self._saved_at, resumed_at)
        try:
            await ledger.note_generation(self._writer.database)
            self.ledger_works = True
        except Fatal as error:
            if self.ledger_works:
                log.error("%s Play goes on, but until then nobody can be erased or blocked.", error)
            self.ledger_works = False

    async def _prune(self, tx: Transaction) -> None:
        await pruning.prune(tx, self._clock.game.now() - REPEATS_WITHIN)
        await invites.prune(tx, self._clock.date() - SERIES_GAP)
        await calls.prune(tx, self._clock.game.now() - CALLS_COUNT_FOR)
