"""What happens at a table when nobody taps: pings, time-outs, stand-ins, computers and expiry.

A person's time starts when their screen was delivered, and starts afresh after any gap in receiving
updates. Nothing runs out until every update sent before the deadline has been handled.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.clock import DAY
from bot.tables import absence, play
from bot.tables.table import Presence, Stage, Table
from engine.moves import Action, Move
from engine.players.simple import lowest
from engine.state import Phase
from engine.view import View

LOBBY_LASTS = DAY
WAITING_LASTS = 3 * DAY
SOLO_LASTS = 30 * DAY
PING_WITHIN = 20.0
TIMEOUTS_UNTIL_AWAY = 2
THINKING_CLAIM = 5.0
"""A computer's turn that is still open after this long was lost in a restart, and is taken up again."""
_LOOK_AGAIN = 0.25


@dataclass(frozen=True)
class Timing:
    """The operator's settings."""

    pace: float
    pause: float

    def pace_of(self, table: Table) -> float:
        return table.options.pace or self.pace

    def ping_after(self, table: Table) -> float:
        return min(self.pace_of(table) / 3, PING_WITHIN)


@dataclass(frozen=True)
class Hearing:
    """How far the bot can trust that silence means nobody tapped."""

    since: float | None = None
    """Updates have arrived without a gap since then; None during a gap."""
    until: float = 0.0
    """Every update sent before then has been handled."""


class Tick(Enum):
    CHANGED = auto()
    LATER = auto()
    UNHEARD = auto()
    """A deadline has passed, but a tap may still be on its way."""
    THINK = auto()
    """A computer is to move, and the turn is claimed for it."""


def due(table: Table, timing: Timing) -> float | None:
    """The earliest moment at which `tick` can have something to do."""
    if not table.live:
        return None
    if (lasts := _lasts(table)) is not None:
        wait = lasts
    elif _automatic(table):
        wait = timing.pause
    else:
        wait = timing.pace_of(table) if table.pinged else timing.ping_after(table)
    return max(table.since + wait, table.not_before)


def tick(table: Table, timing: Timing, now: float, hearing: Hearing, delivered: float | None) -> Tick:
    """Act on a table that is due. `delivered` is when the seat to act was shown this turn, if it has been."""
    lasts = _lasts(table)
    if lasts is None and _automatic(table):
        if not table.seats[table.game.to_act].is_person:
            table.not_before = now + THINKING_CLAIM
            return Tick.THINK
        _stand_in_moves(table, now)
        return Tick.CHANGED

    if hearing.since is None or (lasts is None and delivered is None):
        table.not_before = now + timing.ping_after(table)
        return Tick.LATER
    if lasts is not None:
        deadline = table.since + lasts
    else:
        start = max(delivered or 0.0, hearing.since)
        deadline = start + (timing.pace_of(table) if table.pinged else timing.ping_after(table))
    if now < deadline:
        table.not_before = deadline
        return Tick.LATER
    if lasts is None and not table.pinged:
        table.pinged = True
        play.dig_out(table.seats[table.game.to_act])
    elif hearing.until < deadline:
        table.not_before = now + _LOOK_AGAIN
        return Tick.UNHEARD
    elif lasts is None:
        _time_out(table, now)
    else:
        table.stage = Stage.EXPIRED
    return Tick.CHANGED


def _lasts(table: Table) -> float | None:
    """How long the table stays open as it is, when no clock is running and nobody moves by themselves."""
    if table.stage is Stage.LOBBY:
        return LOBBY_LASTS
    if table.waiting:
        return WAITING_LASTS
    return SOLO_LASTS if table.solo and not _automatic(table) else None


def _automatic(table: Table) -> bool:
    seat = table.seats[table.game.to_act]
    return seat.stand_in or not seat.is_person


def _stand_in_moves(table: Table, now: float) -> None:
    index = table.game.to_act
    table.seats[index].marked = True
    play.move(table, lowest(View.of(table.game, index)), now)


def _time_out(table: Table, now: float) -> None:
    index = table.game.to_act
    seat = table.seats[index]
    asked = table.game.phase in (Phase.THROW_IN, Phase.TAKING)
    move = Move(index, Action.DONE) if asked else lowest(View.of(table.game, index))
    play.move(table, move, now)
    seat.missed = move.action
    seat.timeouts += 1
    if seat.timeouts >= TIMEOUTS_UNTIL_AWAY and table.game.result is None:
        absence.set_presence(table, seat, Presence.AWAY, now, marked=not asked)
