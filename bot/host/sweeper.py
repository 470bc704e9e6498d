"""Acts on tables that are due. Each is checked again under its lock, so no deadline fires twice."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.clock import MINUTE, Clock
from bot.host.ear import Ear
from bot.host.hosting import Host
from bot.host.thinking import Thinker
from bot.storage import upkeep
from bot.storage.database import Unavailable
from bot.storage.store import BATCH, Store
from bot.storage.transaction import Changes, Needs, Transaction
from bot.tables import clocks, play
from bot.tables.clocks import Tick
from bot.tables.table import Stage, Table
from engine.moves import Move
from engine.view import View

log = logging.getLogger(__name__)

REPEATS_WITHIN = 15 * MINUTE
"""Telegram repeats an update within minutes of the bot being able to hear it, or never."""
_FROZEN_AFTER = 2.0  # Waking this late means that the whole process stood still.
_AT_ONCE = BATCH // 4  # People's taps share these commits.


class Sweeper:
    def __init__(
        self, store: Store, clock: Clock, host: Callable[[Transaction], Host], ear: Ear, thinker: Thinker
    ) -> None:
        self._store, self._clock, self._host, self._ear, self._thinker = store, clock, host, ear, thinker
        self._wake = asyncio.Event()
        self._wakes_at = float("inf")
        self._pruned_at = clock.now()

    def notice(self, changes: Changes) -> None:
        if changes.due_at < self._wakes_at:
            self._wake.set()

    async def run(self) -> None:
        # Other workers' deadlines come without notice, and a worker may die with some pending.
        longest = 1.0 if self._store.database.shared else 10.0
        async with asyncio.TaskGroup() as thoughts:
            while True:
                self._wakes_at = float("inf")
                try:
                    earliest = await self._sweep(thoughts)
                except Unavailable:
                    await self._clock.sleep(1)
                    continue
                now = self._clock.now()
                self._wakes_at = min(now + longest, earliest or float("inf"))
                await self._rest(max(self._wakes_at - now, 0.02))

    async def _rest(self, seconds: float) -> None:
        began = self._clock.ticks()
        await self._clock.wait(self._wake, seconds)
        if self._clock.ticks() - began > seconds + _FROZEN_AFTER:
            self._ear.gap()
            self._ear.hurried.set()

    async def _sweep(self, thoughts: asyncio.TaskGroup) -> float | None:
        now = self._clock.now()
        async with self._store.database.reading() as sql:
            earliest = await upkeep.next_due(sql)
            due = await upkeep.due(sql, now, _AT_ONCE) if earliest and earliest <= now else ()
        for table in await asyncio.gather(*map(self._visit, due)):
            if table:
                thoughts.create_task(self._think(table))
        if now - self._pruned_at > MINUTE:
            self._pruned_at = now
            since, before = self._ear.hearing.since, now - REPEATS_WITHIN
            await self._store.write(lambda tx: upkeep.prune(tx.sql, before if since and since < before else None))
        return earliest

    async def _visit(self, id_: str) -> Table | None:
        """Returns the table if a computer is to think there."""
        try:
            return await self._store.write(partial(self._tick, id_), Needs(table=id_))
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %s failed on its clock, and will be tried again in a minute.", id_)
            await self._store.write(lambda tx: upkeep.postpone(tx.sql, id_, self._clock.now() + MINUTE))
            return None

    async def _tick(self, id_: str, tx: Transaction) -> Table | None:
        host = self._host(tx)
        table = await tx.table(id_)
        if table is None:
            return None
        due = clocks.due(table, host.timing)
        if due is None or due > host.now:
            await host.save(table, redraw=False)
            return None
        actor = table.seats[table.game.to_act] if table.stage is Stage.PLAYING else None
        delivered = await tx.delivered(table, actor.user) if actor and actor.user else None
        tick = clocks.tick(table, host.timing, host.now, self._ear.hearing, delivered)
        await host.save(table, redraw=tick is Tick.CHANGED)
        if tick is Tick.UNHEARD:
            self._ear.hurried.set()
        return table if tick is Tick.THINK else None

    async def _think(self, table: Table) -> None:
        """If this is lost, the claim on the turn runs out and the sweeper comes back to it."""
        seat = table.game.to_act
        level = table.seats[seat].level
        assert level
        try:
            move = await self._thinker.move(level, View.of(table.game, seat))
            await self._store.write(partial(self._play, table.id, table.turn, move), Needs(table=table.id))
        except Unavailable:
            pass
        except Exception:
            log.exception("The computer at table %s failed to move.", table.id)

    async def _play(self, id_: str, turn: int, move: Move, tx: Transaction) -> None:
        host = self._host(tx)
        table = await tx.table(id_)
        if table and table.stage is Stage.PLAYING and table.turn == turn:
            play.move(table, move, host.now)
            await host.save(table)
