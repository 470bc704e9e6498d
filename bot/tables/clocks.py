"""What happens at a table when nobody taps: reminders, time-outs, stand-ins, computers and expiry.

A person's time starts when their turn was delivered. Nothing runs out until every move tapped before the
deadline has been handled.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.clock import DAY, LONG_GAP
from bot.tables import absence, lifecycle, play
from bot.tables.options import Timing
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.table import Table
from engine.moves import Action, Move
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

LOBBY_LASTS = DAY
ALL_AWAY_LASTS = 3 * DAY
SOLO_LASTS = 30 * DAY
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
    delivered_at: float | None
    """When the seat to act was shown this turn, if it has been."""


class Needs(Enum):
    NOTHING = auto()
    CHECK_FOR_TAPS = auto()
    """A deadline has passed, but a tap may still be on its way."""
    COMPUTER_MOVE = auto()


def due(table: Table, timing: Timing) -> float | None:
    """The earliest moment at which `tick` can have something to do."""
    if not table.stage.open:
        return None
    wait = _idle_limit(table) or (timing.computer_pause if _automatic(table) else _allowed(table, timing))
    return max(table.since + wait, table.not_before)


def tick(table: Table, timing: Timing, reading: Reading) -> Needs:
    """Act on a table that is due."""
    now, idle_limit = reading.now, _idle_limit(table)
    if not idle_limit and _automatic(table):
        return _move_automatically(table, now)
    deadline = table.since + idle_limit if idle_limit else _turn_deadline(table, timing, reading)
    if now < deadline:
        table.not_before = deadline
    elif not idle_limit and not table.reminded:
        table.reminded = True
    elif reading.handled_until < deadline:
        table.not_before = now + _CHECK_AGAIN
        return Needs.CHECK_FOR_TAPS
    elif idle_limit:
        lifecycle.expire(table)
    else:
        _time_out(table, now)
    return Needs.NOTHING


def pause(table: Table, start: float, end: float) -> None:
    """Stop the clock of the seat to act, whose chat cannot be written to."""
    if table.pauses and start <= table.pauses[-1][1] + 1:
        *earlier, last = table.pauses
        table.pauses = (*earlier, (last[0], max(last[1], end)))
    else:
        table.pauses += ((start, end),)


def _turn_deadline(table: Table, timing: Timing, reading: Reading) -> float:
    """For the reminder, and after that for the move."""
    delivered = reading.delivered_at
    if delivered is None:
        return reading.now + timing.remind_after(table.options)
    paused = sum(max(0.0, end - max(start, delivered)) for start, end in table.pauses)
    deadline = delivered + paused + _allowed(table, timing)
    if not table.reminded:
        return deadline
    resumed = max([reading.resumed_at, *(end for start, end in table.pauses if end - start > LONG_GAP)])
    return max(deadline, resumed + min(LEFT_AFTER_A_GAP, timing.pace_of(table.options)))


def _allowed(table: Table, timing: Timing) -> float:
    return timing.pace_of(table.options) if table.reminded else timing.remind_after(table.options)


def _idle_limit(table: Table) -> float | None:
    """How long the table stays open as it is, when no clock is running and nobody moves by themselves."""
    if table.stage is Stage.LOBBY:
        return LOBBY_LASTS
    if table.all_away:
        return ALL_AWAY_LASTS
    return SOLO_LASTS if table.solo and not _automatic(table) else None


def _automatic(table: Table) -> bool:
    seat = table.seats[table.game.to_act]
    return seat.presence.stand_in or not seat.player.is_person


def _move_automatically(table: Table, now: float) -> Needs:
    index = table.game.to_act
    if not table.seats[index].player.is_person:
        table.not_before = now + THINKING_CLAIM
        return Needs.COMPUTER_MOVE
    table.seats[index] = replace(table.seats[index], stand_in_shown=True)
    play.move(table, lowest(View.of(table.game, index)), now)
    return Needs.NOTHING


def _time_out(table: Table, now: float) -> None:
    index = table.game.to_act
    throwing_in = table.game.phase in (Phase.THROW_IN, Phase.TAKING)
    move = Move(index, Action.DONE) if throwing_in else lowest(View.of(table.game, index))
    play.move(table, move, now)
    seat = table.seats[index]
    table.seats[index] = replace(seat, missed=move.action, timeouts=seat.timeouts + 1)
    if seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY and table.game.result is None:
        absence.set_presence(table, index, Presence.AWAY, now, shown=not throwing_in)
