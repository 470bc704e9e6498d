"""`durak-bot hint`."""

import time
from random import Random
from typing import Annotated

import typer

from bot.offline.source import RecordFile, complaint, entries
from bot.offline.terminal import say, warn
from engine.moves import Move
from engine.players import Level, choose
from engine.record import BadRecord
from engine.view import View

THINKING_SECONDS = 1.4


def hint(
    file: RecordFile,
    player: Annotated[Level, typer.Option(case_sensitive=False, help="The level to ask.")] = Level.STRONG,
    seed: Annotated[int | None, typer.Option(help="Do a fixed amount of work, so that the answer repeats.")] = None,
) -> None:
    """Print a computer player's move for each unfinished record."""
    bad = False
    for line, record, _ in entries(file):
        if isinstance(record, BadRecord):
            bad = True
            warn(complaint(line, record))
        elif record.game.result:
            warn(f"The game at line {line} is over.")
        else:
            say(str(_advise(player, View.of(record.game, record.game.to_act), seed)))
    if bad:
        raise typer.Exit(1)


def _advise(level: Level, view: View, seed: int | None) -> Move:
    if seed is not None:
        return choose(level, view, Random(seed))
    deadline = time.monotonic() + THINKING_SECONDS
    return choose(level, view, Random(), stop=lambda: time.monotonic() >= deadline)
