"""When a table next needs a visit from the timers."""

from math import inf

from bot.clock import DAY, HOUR, MINUTE
from bot.model.lobby.lobby import Lobby
from bot.model.options import Timing
from bot.model.play import clocks, live_table
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.table import Table

LOBBY_LASTS = DAY
CALLED_LOBBY_LASTS = 3 * HOUR
"""Once the time that it was set for has come, unless its game is a slow one."""
CUP_WAITS = 15 * MINUTE
"""For enough players to go on, or the time for a move if that is longer."""
INVITATION_LASTS = 7 * DAY
WAITING_LIST_LASTS = 30 * DAY
ALL_AWAY_LASTS = 3 * DAY
SOLO_LASTS = 30 * DAY


def expires_at(table: Lobby | GameTable) -> float | None:
    """None while a game's clock is running, and for a lobby that is set for a date."""
    if table.plan and table.plan.starts_at:
        return None
    if isinstance(table, Lobby) and table.cup:
        return table.since + max(CUP_WAITS, table.options.pace or 0)
    if isinstance(table, Lobby) and table.time_came and (table.options.pace or 0) < HOUR:
        return table.since + CALLED_LOBBY_LASTS
    if isinstance(table, Lobby):
        lasts = LOBBY_LASTS if table.group or table.follows or table.calls else INVITATION_LASTS
        return table.since + (WAITING_LIST_LASTS if table.is_waiting_list else lasts)
    return table.since + (ALL_AWAY_LASTS if table.all_away else SOLO_LASTS) if clocks.is_idle(table) else None


def due(table: Table, timing: Timing) -> float | None:
    if isinstance(table, ClosedTable):
        return table.talk_until or table.kept_until
    own = expires_at(table) or (clocks.due(table, timing) if isinstance(table, GameTable) else inf)
    if isinstance(table, Lobby) and table.deals_at is not None:
        own = min(own, table.deals_at)
    earliest = min([own, *live_table.lease_ends(table)])
    return None if earliest == inf and isinstance(table, Lobby) else earliest
