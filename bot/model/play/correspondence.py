"""Games at a pace of an hour or more, whose players come to the table only when a notification calls them."""

from dataclasses import replace

from bot.clock import MINUTE
from bot.model.options import Timing
from bot.model.play import throwing
from bot.model.play.game_table import GameTable
from engine.moves import Move

_DRIFT_SHOWS = MINUTE


def applies(table: GameTable, timing: Timing) -> bool:
    return timing.is_by_correspondence(table.options) and not table.solo


def only_move(table: GameTable, timing: Timing) -> Move | None:
    """The move to make for a person who has no other."""
    if not timing.makes_only_moves(table.options) or table.solo:
        return None
    game = table.position
    if game.result or table.collecting_throw_ins or table.seats[game.to_act].automatic:
        return None
    move, *others = game.legal_moves()
    return None if others else move


def announce_talk(table: GameTable, speaker: int, timing: Timing, now: float) -> GameTable:
    """Those whose move it is get their hand afresh, once a turn, unless they are looking at it."""
    for index in throwing.waiting_for(table) if applies(table, timing) else ():
        seat = table.seats[index]
        looking = seat.display.at_live_table or now - seat.tapped_at < timing.remind_after(table.options)
        if index != speaker and not (seat.told_of_talk or seat.display.mutes_talk or looking):
            table = table.with_seat(index, replace(seat, told_of_talk=True, display=seat.display.reposted()))
    return table


def dated(table: GameTable, timing: Timing, epoch: float) -> GameTable:
    """Ties the table's deadlines to the calendar. `epoch` is the date less the game clock, so an outage moves it."""
    if applies(table, timing) and (table.epoch is None or abs(epoch - table.epoch) >= _DRIFT_SHOWS):
        return replace(table, epoch=epoch)
    return table
