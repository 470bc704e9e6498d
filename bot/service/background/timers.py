"""Wakes when a table is due, and has the computers think."""

import asyncio
import logging

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import LONG_GAP, MINUTE
from bot.model import events
from bot.model.options import SLOWEST
from bot.model.outcomes import ComputerTurn, Visited
from bot.service import execute
from bot.service.unit_of_work import Service
from bot.storage.cluster.interface import Cluster
from bot.storage.database.engine import Unavailable
from bot.storage.database.transaction import Changes, Prefetch
from bot.storage.database.writer import BATCH
from bot.storage.queries import due_tables

log = logging.getLogger(__name__)

_AT_ONCE = BATCH // 4  # People's taps share these commits.
_GATHER_FOR = 0.1
"""Deadlines that lie this close together are met in one commit."""


class Timers:
    def __init__(self, service: Service, cluster: Cluster) -> None:
        self._service, self._cluster, self._game_clock = service, cluster, service.clock.game
        self._wake = asyncio.Event()
        self._wakes_at, self._visited_at = float("inf"), float("-inf")
        self._epoch = float("-inf")
        self._to_redate: list[str] = []

    def notice(self, changes: Changes) -> None:
        if changes.due_at < self._wakes_at:
            self._wake.set()

    async def run(self) -> None:
        clock = self._service.clock
        async with asyncio.TaskGroup() as thoughts:
            while True:
                self._wakes_at, looked_at = float("inf"), clock.game.now()
                try:
                    earliest = await self._visit_due_tables(thoughts, looked_at)
                except Unavailable:
                    await clock.sleep(1)
                    continue
                now = clock.game.now()
                gathered_in = max(self._visited_at + _GATHER_FOR - now, 0.001)  # A timer may ring a little early.
                shortest = 0.25 if not clock.game.running else gathered_in if earliest > looked_at else 0.02
                # Other workers' deadlines come without notice, and a worker may die with some pending.
                self._wakes_at = min(now + self._cluster.intervals.deadlines, earliest)
                await clock.wait(self._wake, max(self._wakes_at - now, shortest))

    async def _visit_due_tables(self, thoughts: asyncio.TaskGroup, now: float) -> float:
        date = self._service.clock.date()
        async with self._service.writer.database.reading() as sql:
            earliest, first_date = await due_tables.next_due(sql)
            due = await due_tables.due(sql, now, _AT_ONCE) if earliest <= now else ()
            # While Telegram is out of reach a call would only wait, perhaps until the night.
            if first_date <= date and self._game_clock.running:
                due = [*due, *await due_tables.due_by_date(sql, date, _AT_ONCE)]
            await self._notice_an_outage(sql, now)
        earliest = min(earliest, now + max(first_date - date, 0 if self._game_clock.running else 1))
        if not due and self._to_redate:
            due, self._to_redate, earliest = self._to_redate[:_AT_ONCE], self._to_redate[_AT_ONCE:], now
        self._visited_at = now if due else self._visited_at
        await asyncio.gather(*(self._visit(id_, thoughts) for id_ in due))
        return earliest

    async def _notice_an_outage(self, sql: AsyncConnection, now: float) -> None:
        """It has moved the deadlines that slow games show as dates. A visit puts those right."""
        epoch = self._service.clock.date() - now
        if self._game_clock.running and abs(epoch - self._epoch) > LONG_GAP:
            longest_turn = max(SLOWEST, self._service.config.timing.default_pace)
            self._to_redate = list(await due_tables.games_due_between(sql, now + MINUTE, now + MINUTE + longest_turn))
            self._epoch = epoch

    async def _visit(self, id_: str, thoughts: asyncio.TaskGroup) -> None:
        clock = self._game_clock
        try:
            visited = await execute.run(self._service, events.TableDue(id_, clock.handled_until, clock.resumed_at))
            assert isinstance(visited, Visited), "the clock's move was refused"
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %s failed on its clock, and will be tried again in a minute.", id_)
            await self._service.run(
                lambda work: due_tables.postpone(work.tx.sql, id_, work.now + MINUTE), Prefetch(id_)
            )
            return
        for turn in visited.computers:
            thoughts.create_task(self._think(id_, turn))
        if visited.check_for_taps:
            clock.check_wanted.set()

    async def _think(self, id_: str, turn: ComputerTurn) -> None:
        """If this is lost, the claim on the turn runs out and the table falls due again."""
        try:
            move = await self._service.thinker.move(turn.level, turn.view)
            refused = await execute.run(self._service, events.ComputerMoved(id_, turn.turn, move))
            assert refused is None, "its move was refused"
        except Unavailable:
            pass
        except Exception:
            log.exception("The computer at table %s failed to move.", id_)
