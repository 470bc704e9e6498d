"""What happens in a game when nobody taps: reminders, time-outs, stand-ins and computers.

A person's time starts when their turn was delivered. The usual clock does not run out until every move tapped
before the deadline has been handled, and never without a reminder in the chat.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.clock import LONG_GAP, MINUTE
from bot.model.options import LAST_REMINDER, Timing
from bot.model.play import absence, correspondence, throwing, turns
from bot.model.play.game_table import GameTable
from bot.model.seat import Done, Seat, SeatEvent
from engine.moves import Action, Move
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

UNDELIVERED_LASTS = 15 * MINUTE
"""The sender reports a hand that keeps failing much sooner. This is for whatever that misses."""
LEFT_AFTER_A_GAP = 20.0
TIMEOUTS_UNTIL_AWAY = 2
THINKING_CLAIM = 5.0
"""A computer's turn that is still open after this long was lost in a restart, and is taken up again."""
CHECK_AGAIN = 0.25
_IN_TRANSIT = 0.5
"""A countdown is too short to ask Telegram whether a tap is on its way, so it allows for one."""


@dataclass(frozen=True)
class ClockState:
    """What is known at one instant. `GameClock` explains the first three."""

    now: float
    handled_until: float
    resumed_at: float
    delivered_at: Mapping[int | None, float]
    """By user, when they were shown this turn."""


class Ticked(NamedTuple):
    table: GameTable
    thinkers: tuple[int, ...] = ()
    """The seats of computers that are to choose a move."""
    check_for_taps: bool = False
    """A deadline has passed, but a tap may still be on its way."""


def is_idle(table: GameTable) -> bool:
    """No clock is running, and nobody moves by themselves."""
    return table.all_away or (table.solo and bool(throwing.waiting_for(table)))


def due(table: GameTable, timing: Timing) -> float:
    """The earliest moment at which `tick` can have something to do in a game that is not idle."""
    moments = [table.since + _allowed(table, index, timing) for index in throwing.waiting_for(table)]
    if table.collecting_throw_ins:
        moments += [table.since for index in throwing.asked(table) if throwing.needs_thought(table, index)]
        moments += _automatic_answers(table, timing)
    elif not moments:
        return max(table.since + (0 if table.solo else timing.computer_pause), table.not_before)
    return max(min(moments, default=table.since), table.not_before)


def tick(table: GameTable, timing: Timing, clock: ClockState) -> Ticked:
    """Act on a game that is due."""
    now, turn = clock.now, table.turn
    if not table.collecting_throw_ins and table.seats[table.position.to_act].automatic:
        return _move_automatically(table, timing, now)

    thinkers: tuple[int, ...] = ()
    if table.collecting_throw_ins and not table.not_before:
        thinkers = tuple(index for index in throwing.asked(table) if throwing.needs_thought(table, index))
    table = turns.resolve(table, timing, now)
    for index in throwing.waiting_for(table):
        if table.turn == turn:
            table = _check_person(table, index, timing, clock)
    if table.turn != turn:
        return Ticked(table)
    deadlines = [_deadline(table, index, timing, clock) for index in throwing.waiting_for(table)]
    overdue = any(deadline <= now for deadline in deadlines)
    upcoming = [moment for moment in deadlines + _automatic_answers(table, timing) if moment > now]
    not_before = now + CHECK_AGAIN if overdue or not upcoming else min(upcoming)
    return Ticked(replace(table, not_before=not_before), thinkers, check_for_taps=overdue)


def remind_at_once(table: GameTable, timing: Timing, now: float) -> GameTable:
    """At the start of a turn, whoever is evidently not watching is reminded at once."""
    for index in [] if is_idle(table) else throwing.waiting_for(table):
        seat = table.seats[index]
        not_watching = seat.needed_reminder or timing.is_slow(table.options)
        at_hand = seat.display.at_live_table or seat.tapped_at >= now
        if not_watching and not at_hand and not throwing.on_countdown(table, index):
            table = _remind(table, index, after=0.0)
    return table


def pause(table: GameTable, index: int, start: float, end: float) -> GameTable:
    """Stop the clock of a seat whose chat cannot be written to."""
    pauses = table.seats[index].pauses
    if pauses and start <= pauses[-1][1] + 1:
        pauses, start, end = pauses[:-1], pauses[-1][0], max(pauses[-1][1], end)
    return table.with_seat(index, replace(table.seats[index], pauses=(*pauses, (start, end))))


def _automatic_answers(table: GameTable, timing: Timing) -> list[float]:
    automatic = (index for index in throwing.asked(table) if table.seats[index].automatic)
    return [throwing.answers_at(table, index, timing) for index in automatic]


def _check_person(table: GameTable, index: int, timing: Timing, clock: ClockState) -> GameTable:
    seat, now = table.seats[index], clock.now
    deadline = _deadline(table, index, timing, clock)
    if seat.user not in clock.delivered_at:
        if now - max([table.since, *(end for _, end in seat.pauses)]) >= UNDELIVERED_LASTS:
            return absence.change_presence(table, index, SeatEvent.WENT_SILENT, now)
    elif throwing.on_countdown(table, index):
        if now >= deadline:
            return turns.resolve(throwing.say_done(table, index, Done.BY_SILENCE), timing, now)
    elif seat.reminded_after is None:
        if now >= deadline:
            return _remind(
                table, index, after=timing.remind_after(table.options) + _put_off(table, index, timing, clock)
            )
    elif (after := _allowed(table, index, timing)) < timing.pace_of(table.options):
        if now >= deadline:
            return _remind(table, index, after=after)
    elif min(now, clock.handled_until) >= deadline:
        return _time_out(table, index, timing, now)
    return table


def _deadline(table: GameTable, index: int, timing: Timing, clock: ClockState) -> float:
    """For the countdown; or for each reminder, and after that for the move."""
    seat = table.seats[index]
    delivered = clock.delivered_at.get(seat.user)
    if delivered is None:
        return clock.now + min(_allowed(table, index, timing), timing.remind_after(table.options))
    deadline = _started_at(seat, delivered) + _allowed(table, index, timing)
    if seat.reminded_after is None and not throwing.on_countdown(table, index):
        return deadline + _put_off(table, index, timing, clock)
    resumed = max([clock.resumed_at, *(end for start, end in seat.pauses if end - start > LONG_GAP)])
    return max(deadline, resumed + min(LEFT_AFTER_A_GAP, _allowed(table, index, timing)))


def _started_at(seat: Seat, delivered: float) -> float:
    """As if the clock had stood still in one piece, at the start."""
    return delivered + sum(max(0.0, end - max(start, delivered)) for start, end in seat.pauses)


def _put_off(table: GameTable, index: int, timing: Timing, clock: ClockState) -> int:
    """A reminder counts from the last touch of a page in this turn, but always leaves time to act on it."""
    seat = table.seats[index]
    touched = seat.display.visit.seen_at - _started_at(seat, clock.delivered_at[seat.user]) if seat.display.visit else 0
    return int(max(0, min(touched, timing.pace_of(table.options) - 2 * timing.remind_after(table.options))))


def _allowed(table: GameTable, index: int, timing: Timing) -> float:
    if throwing.on_countdown(table, index):
        return table.countdown + _IN_TRANSIT
    reminded_after, pace = table.seats[index].reminded_after, timing.pace_of(table.options)
    if reminded_after is None:
        return timing.remind_after(table.options)
    last_reminder = pace * LAST_REMINDER
    return last_reminder if correspondence.applies(table, timing) and reminded_after < last_reminder else pace


def _remind(table: GameTable, index: int, *, after: float) -> GameTable:
    """Edits do not notify, so the hand is posted afresh. Its keys stay in their places, at the bottom of the chat."""
    seat = table.seats[index]
    needed = seat.needed_reminder or after > 0
    return table.with_seat(
        index, replace(seat, reminded_after=after, needed_reminder=needed, display=seat.display.reposted())
    )


def _move_automatically(table: GameTable, timing: Timing, now: float) -> Ticked:
    index = table.position.to_act
    if not table.seats[index].player.is_person:
        return Ticked(replace(table, not_before=now + THINKING_CLAIM), thinkers=(index,))
    return Ticked(turns.move(table, lowest(View.of(table.position, index)), timing, now))


def _time_out(table: GameTable, index: int, timing: Timing, now: float) -> GameTable:
    throwing_in = table.position.phase in (Phase.THROW_IN, Phase.TAKING)
    move = Move(index, Action.DONE) if throwing_in else lowest(View.of(table.position, index))
    table = turns.act(table, move, timing, now)
    seat = replace(table.seats[index], missed=move.action, timeouts=table.seats[index].timeouts + 1)
    table = table.with_seat(index, seat)
    if seat.timeouts >= TIMEOUTS_UNTIL_AWAY and table.position.result is None:
        return absence.change_presence(table, index, SeatEvent.WENT_SILENT, now)
    return table
