"""Acts on tables that are due. Each is checked again under its lock, so no deadline fires twice."""

import asyncio
import logging
from functools import partial
from typing import NamedTuple

from bot.clock import MINUTE, GameClock
from bot.service import venues
from bot.service.finishing import finish_if_over
from bot.service.thinking import Thinker
from bot.service.work import Service, Work, use_case
from bot.storage import upkeep
from bot.storage.database import Unavailable
from bot.storage.transaction import Changes, Prefetch
from bot.storage.writer import BATCH
from bot.tables import absence, clocks, live_table, lobby, play, throwing
from bot.tables.clocks import Reading
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from engine.moves import Move
from engine.players import Level
from engine.view import View

log = logging.getLogger(__name__)

_AT_ONCE = BATCH // 4  # People's taps share these commits.
_GATHER_FOR = 0.1
"""Deadlines that lie this close together are met in one commit."""


class ComputerTurn(NamedTuple):
    table_id: str
    turn: int
    level: Level
    view: View


@use_case
async def pause_turns(work: Work, user: int, start: float, end: float) -> None:
    """`user` cannot be shown anything between these instants, so their time stands still."""
    for table in await work.tables_of(user):
        if (index := table.index_of(user)) is not None and index in throwing.waiting_for(table):
            clocks.pause(table, index, start, end)


@use_case
async def give_up_on(work: Work, table_id: str, user: int) -> None:
    """Their hand keeps failing to reach them, so a stand-in takes over."""
    table = await work.table(table_id)
    index = table.index_of(user) if table and table.stage is Stage.PLAYING else None
    if table and index is not None and table.seats[index].presence is Presence.HERE:
        absence.set_presence(table, index, Presence.AWAY, work.now)


@use_case
async def _tick(work: Work, table_id: str, clock: GameClock) -> tuple[list[ComputerTurn], bool]:
    """Returns the computers that are to think, and whether to check for waiting taps."""
    table, timing = await work.table(table_id), work.config.timing
    if table is None:
        return [], False
    if table.stage is Stage.LOBBY and table.seats and not (await venues.open_tables(work, table.venue)).games:
        lobby.announce(table, work.now)  # The game that a waiting list waited for was lost.
    due = clocks.due(table, timing)
    if due is None or due > work.now:  # Another worker was quicker, or the operator has changed the default pace.
        work.tx.save_table(table.copy(), due)
        return [], False
    if table.stage is Stage.LOBBY and lobby.all_are_back(table):  # The last one missing has left, or been removed.
        await venues.deal_if_all_are_back(work, table)
        return [], False
    delivered = await upkeep.delivered_at(work.tx.sql, table.id, table.turn) if throwing.waiting_for(table) else {}
    delivered = live_table.with_pages(table, delivered)
    needs = clocks.tick(table, timing, Reading(work.now, clock.handled_until, clock.resumed_at, delivered))
    await finish_if_over(work, table)
    levels = {seat: table.seats[seat].player.level for seat in needs.thoughts}
    turns = [
        ComputerTurn(table.id, table.turn, level, throwing.view_of(table, i)) for i, level in levels.items() if level
    ]
    return turns, needs.check_for_taps


@use_case
async def _move_for_computer(work: Work, turn: ComputerTurn, move: Move) -> None:
    table = await work.table(turn.table_id)
    if table and table.stage is Stage.PLAYING and table.turn == turn.turn and not table.seats[move.seat].answer.given:
        play.act(table, move, work.config.timing, work.now)
        await finish_if_over(work, table)


class Timers:
    def __init__(self, service: Service, thinker: Thinker) -> None:
        self._service, self._thinker, self._game_clock = service, thinker, service.clock.game
        self._wake = asyncio.Event()
        self._wakes_at, self._visited_at = float("inf"), float("-inf")

    def notice(self, changes: Changes) -> None:
        if changes.due_at < self._wakes_at:
            self._wake.set()

    async def run(self) -> None:
        clock, writer = self._service.clock, self._service.writer
        async with asyncio.TaskGroup() as thoughts:
            while True:
                self._wakes_at = float("inf")
                try:
                    earliest = await self._visit_due_tables(thoughts)
                except Unavailable:
                    await clock.sleep(1)
                    continue
                now = clock.game.now()
                gathered_in = max(self._visited_at + _GATHER_FOR - now, 0.001)  # A timer may ring a little early.
                shortest = 0.25 if not clock.game.running else gathered_in if earliest > now else 0.02
                # Other workers' deadlines come without notice, and a worker may die with some pending.
                longest = 1.0 if writer.watching else 10.0
                self._wakes_at = min(now + longest, earliest)
                await clock.wait(self._wake, max(self._wakes_at - now, shortest))

    async def _visit_due_tables(self, thoughts: asyncio.TaskGroup) -> float:
        now = self._game_clock.now()
        async with self._service.writer.database.reading() as sql:
            earliest = await upkeep.next_due(sql)
            due = await upkeep.due(sql, now, _AT_ONCE) if earliest <= now else ()
        self._visited_at = now if due else self._visited_at
        for turns, check_for_taps in await asyncio.gather(*map(self._visit, due)):
            for turn in turns:
                thoughts.create_task(self._think(turn))
            if check_for_taps:
                self._game_clock.check_wanted.set()
        return earliest

    async def _visit(self, id_: str) -> tuple[list[ComputerTurn], bool]:
        try:
            return await self._service.run(partial(_tick, table_id=id_, clock=self._game_clock), Prefetch(table=id_))
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %s failed on its clock, and will be tried again in a minute.", id_)
            await self._service.run(lambda work: upkeep.postpone(work.tx.sql, id_, work.now + MINUTE), Prefetch(id_))
            return [], False

    async def _think(self, turn: ComputerTurn) -> None:
        """If this is lost, the claim on the turn runs out and the table falls due again."""
        try:
            move = await self._thinker.move(turn.level, turn.view)
            await self._service.run(partial(_move_for_computer, turn=turn, move=move), Prefetch(table=turn.table_id))
        except Unavailable:
            pass
        except Exception:
            log.exception("The computer at table %s failed to move.", turn.table_id)
