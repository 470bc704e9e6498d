"""What happens at a table when nobody taps: reminders, time-outs, stand-ins, computers and expiry.

A person's time starts when their turn was delivered. Nothing runs out until every move tapped before the
deadline has been handled.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.clock import DAY, LONG_GAP, MINUTE
from bot.tables import absence, lifecycle, live_table, lobby, play, showing, throwing
from bot.tables.options import Timing
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.moves import Action, Move
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

LOBBY_LASTS = DAY
WAITING_LIST_LASTS = 30 * DAY
ALL_AWAY_LASTS = 3 * DAY
SOLO_LASTS = 30 * DAY
UNDELIVERED_LASTS = 15 * MINUTE
"""The sender reports a hand that keeps failing much sooner. This is for whatever that misses."""
LEFT_AFTER_A_GAP = 20.0
TIMEOUTS_UNTIL_AWAY = 2
THINKING_CLAIM = 5.0
"""A computer's turn that is still open after this long was lost in a restart, and is taken up again."""
_CHECK_AGAIN = 0.25


@dataclass(frozen=True)
class Reading:
    """What is known at one instant. `GameClock` explains the first three."""

    now: float
    handled_until: float
    resumed_at: float
    delivered_at: Mapping[int | None, float]
    """By user, when they were shown this turn."""


class Needs(NamedTuple):
    thoughts: tuple[int, ...] = ()
    """The seats of computers that are to choose a move."""
    check_for_taps: bool = False
    """A deadline has passed, but a tap may still be on its way."""


def due(table: Table, timing: Timing) -> float | None:
    """The earliest moment at which `tick` can have something to do."""
    if not table.stage.open:
        return None
    if table.stage is Stage.LOBBY and lobby.all_are_back(table):
        return table.since
    if idle_limit := _idle_limit(table):
        moments = [table.since + idle_limit]
    elif table.asking:
        moments = [_thrower_due(table, index, timing) for index in throwing.may_answer(table)]
    elif people := throwing.waiting_for(table):
        moments = [table.since + _allowed(table, table.seats[index], timing) for index in people]
    else:
        moments = [table.since + (0 if table.solo else timing.computer_pause)]
    return max(min(moments), table.not_before)


def tick(table: Table, timing: Timing, reading: Reading) -> Needs:
    """Act on a table that is due."""
    now, turn = reading.now, table.turn
    if idle_limit := _idle_limit(table):
        if reading.handled_until >= table.since + idle_limit:
            lifecycle.expire(table)
        table.not_before = now + _CHECK_AGAIN
        return Needs(check_for_taps=table.stage.open)
    if not table.asking and table.seats[table.game.to_act].automatic:
        return _move_automatically(table, timing, now)

    thoughts: tuple[int, ...] = ()
    if table.asking and not table.not_before:
        thoughts = tuple(index for index in throwing.may_answer(table) if throwing.needs_thought(table, index))
    play.resolve(table, timing, now)
    for index in throwing.waiting_for(table):
        if table.turn == turn:
            _check_person(table, index, timing, reading)
    if table.turn != turn:
        return Needs()
    deadlines = [_deadline(table, table.seats[index], timing, reading) for index in throwing.waiting_for(table)]
    waits = [throwing.answers_at(table, index) for index in throwing.may_answer(table) if table.asking]
    overdue = any(deadline <= now for deadline in deadlines)
    upcoming = [moment for moment in deadlines + waits if moment > now]
    table.not_before = now + _CHECK_AGAIN if overdue or not upcoming else min(upcoming)
    return Needs(thoughts, check_for_taps=overdue)


def remind_at_once(table: Table, timing: Timing, now: float) -> None:
    """At the start of a turn, whoever is evidently not watching is reminded at once."""
    for index in [] if _idle_limit(table) else throwing.waiting_for(table):
        seat = table.seats[index]
        in_chat = seat.user and not table.displays[seat.user].at_live_table
        if in_chat and (seat.needed_reminder or timing.is_slow(table.options)) and seat.tapped_at < now:
            _remind(table, index, after=0.0)


def pause(table: Table, index: int, start: float, end: float) -> None:
    """Stop the clock of a seat whose chat cannot be written to."""
    pauses = table.seats[index].pauses
    if pauses and start <= pauses[-1][1] + 1:
        pauses, start, end = pauses[:-1], pauses[-1][0], max(pauses[-1][1], end)
    table.seats[index] = replace(table.seats[index], pauses=(*pauses, (start, end)))


def _thrower_due(table: Table, index: int, timing: Timing) -> float:
    if index in throwing.waiting_for(table):  # The end of the drawn wait changes nothing for them.
        return table.since + _allowed(table, table.seats[index], timing)
    return table.since if throwing.needs_thought(table, index) else throwing.answers_at(table, index)


def _check_person(table: Table, index: int, timing: Timing, reading: Reading) -> None:
    seat, now = table.seats[index], reading.now
    deadline = _deadline(table, seat, timing, reading)
    if seat.user not in reading.delivered_at:
        if now - max([table.since, *(end for _, end in seat.pauses)]) >= UNDELIVERED_LASTS:
            absence.set_presence(table, index, Presence.AWAY, now, shown=not table.asking)
    elif seat.reminded_after is None:
        after = timing.remind_after(table.options)
        if now >= deadline and seat.user and live_table.is_watching(table, seat.user, now):
            table.seats[index] = replace(seat, reminded_after=after)  # The page shows the clock.
        elif now >= deadline:
            _remind(table, index, after=after)
    elif min(now, reading.handled_until) >= deadline:
        _time_out(table, index, timing, now)


def _deadline(table: Table, seat: Seat, timing: Timing, reading: Reading) -> float:
    """For the reminder, and after that for the move."""
    delivered = reading.delivered_at.get(seat.user)
    if delivered is None:
        return reading.now + timing.remind_after(table.options)
    paused = sum(max(0.0, end - max(start, delivered)) for start, end in seat.pauses)
    deadline = delivered + paused + _allowed(table, seat, timing)
    if seat.reminded_after is None:
        return deadline
    resumed = max([reading.resumed_at, *(end for start, end in seat.pauses if end - start > LONG_GAP)])
    return max(deadline, resumed + min(LEFT_AFTER_A_GAP, timing.pace_of(table.options)))


def _allowed(table: Table, seat: Seat, timing: Timing) -> float:
    return timing.remind_after(table.options) if seat.reminded_after is None else timing.pace_of(table.options)


def _idle_limit(table: Table) -> float | None:
    """How long the table stays open as it is, when no clock is running and nobody moves by themselves."""
    if table.stage is Stage.LOBBY:
        return LOBBY_LASTS if table.announced else WAITING_LIST_LASTS
    if table.all_away:
        return ALL_AWAY_LASTS
    return SOLO_LASTS if table.solo and throwing.waiting_for(table) else None


def _remind(table: Table, index: int, *, after: float) -> None:
    """Edits do not notify, so the hand is posted afresh. Its keys stay in their places, at the bottom of the chat."""
    seat = table.seats[index]
    assert seat.user
    table.seats[index] = replace(seat, reminded_after=after, needed_reminder=seat.needed_reminder or after > 0)
    showing.repost(table, seat.user)


def _move_automatically(table: Table, timing: Timing, now: float) -> Needs:
    index = table.game.to_act
    if not table.seats[index].player.is_person:
        table.not_before = now + THINKING_CLAIM
        return Needs(thoughts=(index,))
    play.move(table, lowest(View.of(table.game, index)), timing, now)
    return Needs()


def _time_out(table: Table, index: int, timing: Timing, now: float) -> None:
    throwing_in = table.game.phase in (Phase.THROW_IN, Phase.TAKING)
    move = Move(index, Action.DONE) if throwing_in else lowest(View.of(table.game, index))
    play.act(table, move, timing, now)
    seat = table.seats[index]
    table.seats[index] = replace(seat, missed=move.action, timeouts=seat.timeouts + 1)
    if seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY and table.game.result is None:
        absence.set_presence(table, index, Presence.AWAY, now, shown=not throwing_in)
