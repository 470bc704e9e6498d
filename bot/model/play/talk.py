"""Table talk: short lines that the players see on their hands, for this bout and the next."""

from dataclasses import replace

from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.view import LONGEST_REMARK, Remark

EVERY = 3.0
_SHOWN = 3


def say(table: GameTable, seat: int, text: str, now: float) -> GameTable:
    if len(text) > LONGEST_REMARK:
        raise Refusal("talk-too-long", limit=LONGEST_REMARK)
    if any(remark.seat == seat and now - remark.at < EVERY for remark in table.talk):
        raise Refusal("talk-too-fast", seconds=int(EVERY))
    return replace(table, talk=(*recent(table), Remark(seat, text, table.position.round.number, now))[-_SHOWN:])


def recent(table: GameTable) -> tuple[Remark, ...]:
    return tuple(remark for remark in table.talk if remark.bout >= table.position.round.number - 1)
