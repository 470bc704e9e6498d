"""What the timers do at a table that is due, and what stops a player's clock."""

from dataclasses import replace

from bot.model import deadlines, events
from bot.model.lobby import roll_call, seating
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import ComputerTurn, Outcome, Visited
from bot.model.play import absence, clocks, live_table, talk, throwing, turns
from bot.model.play.clocks import ClockState
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import SeatEvent
from bot.model.stage import Stage
from bot.service.actor import Actor
from bot.service.lobby import cups, planned_starts
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import due_tables


@use_case.register
async def visit(event: events.TableDue, work: UnitOfWork, by: Actor) -> Outcome:
    """The table is checked again under its lock, so no deadline fires twice."""
    table, timing = await work.tx.table(event.table), work.config.timing
    if table is None:
        return Visited()
    if table.plan and table.plan.due and table.plan.due <= work.date:
        await planned_starts.fall_due(work, table)
        return Visited()
    if isinstance(table, Lobby) and table.seats and not (await work.venue(table.venue)).games:
        table = seating.announce(table, work.now)  # The game that a waiting list waited for was lost.
    if not isinstance(table, ClosedTable):
        table = live_table.end_expired(table, work.now)
    due = deadlines.due(table, timing)
    if due is None or due > work.now:
        work.save(table)  # Only a lease was due, another worker was quicker, or the default pace has changed.
        return Visited()
    if isinstance(table, Lobby) and roll_call.is_over(table, work.now):
        work.save(table)  # `execute` deals it.
        return Visited()
    if isinstance(table, ClosedTable):
        work.save(replace(talk.end(table), kept_until=None))
        return Visited()
    if isinstance(table, GameTable) and not clocks.is_idle(table):
        return await _check_clocks(work, table, event)
    if event.handled_until < due:
        await due_tables.postpone(work.tx.sql, table.id, work.now + clocks.CHECK_AGAIN)
        return Visited(check_for_taps=True)
    if isinstance(table, GameTable):
        work.save(absence.stop_waiting(table, work.now))
    elif table.cup:
        await cups.stop_waiting(work, table)
    else:
        work.save(close(table, Stage.EXPIRED))
    return Visited()


@use_case.register
async def move_for_computer(event: events.ComputerMoved, work: UnitOfWork, by: Actor) -> Outcome:
    table = await work.tx.table(event.table)
    if isinstance(table, GameTable) and table.turn == event.turn and not table.seats[event.move.seat].answer.given:
        work.save(turns.act(table, event.move, work.config.timing, work.now))
    return None


@use_case.register
async def pause_turns(event: events.ChatDelayed, work: UnitOfWork, by: Actor) -> Outcome:
    """They cannot be shown anything between these instants, so their time stands still."""
    for table in await work.tx.tables_of(event.user):
        index = table.index_of(event.user)
        if isinstance(table, GameTable) and index is not None and index in throwing.waiting_for(table):
            work.save(clocks.pause(table, index, event.start, event.end))
    return None


@use_case.register
async def give_up_on(event: events.HandUndeliverable, work: UnitOfWork, by: Actor) -> Outcome:
    table = await work.tx.table(event.table)
    if isinstance(table, GameTable) and (index := table.index_of(event.user)) is not None:
        work.save(absence.change_presence(table, index, SeatEvent.WENT_SILENT, work.now))
    return None


async def _check_clocks(work: UnitOfWork, table: GameTable, event: events.TableDue) -> Visited:
    delivered = await due_tables.delivered_at(work.tx.sql, table.id, table.turn) if throwing.waiting_for(table) else {}
    clock = ClockState(work.now, event.handled_until, event.resumed_at, live_table.with_pages(table, delivered))
    table, thinkers, check_for_taps = clocks.tick(table, work.config.timing, clock)
    work.save(table)
    computers = tuple(
        ComputerTurn(table.turn, level, throwing.view_of(table, seat))
        for seat in thinkers
        if (level := table.seats[seat].player.level)
    )
    return Visited(computers, check_for_taps)
