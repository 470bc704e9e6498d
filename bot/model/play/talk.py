"""Table talk: short lines that the players see for this bout and the next, and after the result until the next deal."""

from dataclasses import replace

from bot.clock import HOUR
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closed_table import ClosedTable
from bot.model.view import LONGEST_REMARK, Remark

TWO_LINES_IN = 6.0
"""A line is often followed at once by a sticker or a second thought."""
AFTER_THE_RESULT = HOUR
"""If no deal ends it sooner."""
_SHOWN = 3


def say(table: GameTable | ClosedTable, seat: int, text: str, now: float) -> GameTable | ClosedTable:
    if len(text) > LONGEST_REMARK:
        raise Refusal("talk-too-long", limit=LONGEST_REMARK)
    if sum(remark.seat == seat and now - remark.at < TWO_LINES_IN for remark in table.talk) >= 2:
        raise Refusal("talk-too-fast")
    earlier, bout = (table.talk, 0) if isinstance(table, ClosedTable) else (recent(table), table.position.round.number)
    kept = (remark for remark in earlier if remark in shown(earlier) or now - remark.at < TWO_LINES_IN)
    return replace(table, talk=(*kept, Remark(seat, text, bout, now)))


def shown(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Older ones are kept only while they count against their speaker."""
    return remarks[-_SHOWN:]


def recent(table: GameTable) -> tuple[Remark, ...]:
    return tuple(remark for remark in table.talk if remark.bout >= table.position.round.number - 1)


def end(table: ClosedTable) -> ClosedTable:
    return replace(table, talk=(), talk_until=None)
