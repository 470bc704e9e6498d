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
    if isinstance(table, ClosedTable):
        return replace(table, talk=(*table.talk, Remark(seat, text, 0, now))[-_SHOWN:])
    return replace(table, talk=(*recent(table), Remark(seat, text, table.position.round.number, now))[-_SHOWN:])


def recent(table: GameTable) -> tuple[Remark, ...]:
    return tuple(remark for remark in table.talk if remark.bout >= table.position.round.number - 1)


def end(table: ClosedTable) -> ClosedTable:
    return replace(table, talk=(), talk_until=None)
