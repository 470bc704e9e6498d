"""Table talk: short lines that the players see on their hands, for this bout and the next."""

from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.view import Remark

LENGTH = 100
EVERY = 3.0
_SHOWN = 3


def say(table: Table, seat: int, text: str, now: float) -> None:
    if len(text) > LENGTH:
        raise Refusal("talk-too-long", limit=LENGTH)
    if any(remark.seat == seat and now - remark.at < EVERY for remark in table.talk):
        raise Refusal("talk-too-fast", seconds=int(EVERY))
    table.talk = (*recent(table), Remark(seat, text, table.game.round.number, now))[-_SHOWN:]


def recent(table: Table) -> tuple[Remark, ...]:
    return tuple(remark for remark in table.talk if remark.bout >= table.game.round.number - 1)
