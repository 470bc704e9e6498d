"""Going away, coming back and leaving."""

from dataclasses import replace

from bot.model.options import Timing
from bot.model.play import turns
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.results.closing import close
from bot.model.seat import SeatEvent
from bot.model.stage import Stage
from engine.moves import Action, Move


def change_presence(table: GameTable, index: int, event: SeatEvent, now: float) -> GameTable:
    """The turn and its clock go on, or leaving and coming back would buy time."""
    seat = table.seats[index].after(event)
    if seat is table.seats[index]:
        return table
    changed = replace(table.with_seat(index, seat), not_before=0.0)
    return changed if changed.all_away == table.all_away else turns.begin_turn(changed, now)


def note_sign_of_life(table: GameTable, index: int, timing: Timing, now: float) -> GameTable:
    """It brings back someone who was away. Someone who left may look without coming back."""
    seat = table.seats[index]
    slow = seat.reminded_after is not None and now - table.since > timing.remind_after(table.options)
    table = table.with_seat(index, replace(seat, timeouts=0, missed=None, tapped_at=now, needed_reminder=slow))
    return change_presence(table, index, SeatEvent.SHOWED_LIFE, now)


def may_lapse(table: GameTable) -> bool:
    """Whether the game, if left alone, ends uncounted. With partners, a side could wipe its loss by falling silent."""
    return table.solo or (table.all_away and not table.options.rules.teams)


def stop_waiting(table: GameTable, now: float) -> GameTable | ClosedTable:
    """Nobody has come back to a game that held still. If it may not lapse, stand-ins finish it."""
    if may_lapse(table):
        return close(table, Stage.EXPIRED)
    seats = tuple(seat.after(SeatEvent.LEFT) if seat.player.is_person else seat for seat in table.seats)
    return turns.begin_turn(replace(table, seats=seats, votes=()), now)


def leaving_resigns(table: GameTable, index: int) -> bool:
    """Only one of the last two does, and never at the cost of another person, who would lose with them."""
    still_in = table.position.round.order.still_in
    if index not in still_in:
        raise Refusal("already-out")
    partners = table.options.rules.partners_of(index, len(table.seats))
    return len(still_in) == 2 and not any(table.seats[partner].player.is_person for partner in partners)


def leave(table: GameTable, index: int, timing: Timing, now: float) -> GameTable:
    if leaving_resigns(table, index):
        return turns.move(table, Move(index, Action.RESIGN), timing, now)
    return change_presence(table, index, SeatEvent.LEFT, now)
