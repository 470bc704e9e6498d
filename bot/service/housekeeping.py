"""Once a second: keeps the game clock in its row, finishes erasures, and prunes what is no longer needed."""

import contextlib
from functools import partial

from bot.clock import MINUTE
from bot.service.privacy import CLEARING_TAKES
from bot.service.work import Service
from bot.storage import erasure, upkeep
from bot.storage.database import Unavailable
from bot.storage.transaction import Changes

REPEATS_WITHIN = 15 * MINUTE
"""An update is repeated within minutes of the bot being able to receive it, or never."""
_IDLE_SAVE_EVERY = 10.0


class Housekeeping:
    def __init__(self, service: Service) -> None:
        self._writer, self._clock = service.writer, service.clock
        self._saved_at = self._pruned_at = float("-inf")
        self._busy = False
        self._log_is_dirty = True  # A crash may have cut an erasure short.

    def notice(self, changes: Changes) -> None:
        self._busy |= bool(changes.screens) or changes.replies

    async def start(self) -> None:
        """The game clock goes on from where it stood. The time since then counts as a gap."""
        async with self._writer.database.writing() as sql:
            seconds, resumed_at, ran_at = await upkeep.sync_clock(sql, 0, 0, 0)
        self._clock.game.catch_up_to(seconds, resumed_at)
        self._clock.game.stop(gap_so_far=abs(self._clock.now() - ran_at))
        self._pruned_at = seconds

    async def run(self) -> None:
        while True:
            now = self._clock.game.now()
            with contextlib.suppress(Unavailable):
                if self._busy or self._writer.database.shared or now - self._saved_at >= _IDLE_SAVE_EVERY:
                    await self.save_clock()
                await self._finish_erasures()
                if now - self._pruned_at > MINUTE:
                    await self._writer.write(lambda tx: upkeep.prune(tx.sql, self._clock.game.now() - REPEATS_WITHIN))
                    self._pruned_at = now
            await self._clock.sleep(1)

    async def save_clock(self) -> None:
        game, self._busy = self._clock.game, False
        self._saved_at, resumed_at, _ = await self._writer.write(
            lambda tx: upkeep.sync_clock(tx.sql, game.now(), game.resumed_at, self._clock.now())
        )
        game.catch_up_to(self._saved_at, resumed_at)

    async def _finish_erasures(self) -> None:
        async with self._writer.database.reading() as sql:
            unfinished = await erasure.unfinished(sql)
        for user, erased_at in unfinished:
            if abs(self._clock.now() - erased_at) >= CLEARING_TAKES:
                await self._writer.write(partial(erasure.finish, user=user))
                self._log_is_dirty = True
        if self._log_is_dirty:
            self._log_is_dirty = not await self._writer.database.empty_log()
