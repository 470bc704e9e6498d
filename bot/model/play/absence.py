"""Going away, coming back and leaving."""

from dataclasses import replace

from bot.model.options import Timing
from bot.model.play import turns
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import SeatEvent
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


def leaving_resigns(table: GameTable, index: int) -> bool:
    still_in = table.position.round.order.still_in
    if index not in still_in:
        raise Refusal("already-out")
    return len(still_in) == 2


def leave(table: GameTable, index: int, timing: Timing, now: float) -> GameTable:
    if leaving_resigns(table, index):
        return turns.move(table, Move(index, Action.RESIGN), timing, now)
    return change_presence(table, index, SeatEvent.LEFT, now)
