"""`durak-bot hint`."""

import time
from random import Random
from typing import Annotated

import typer

from bot.i18n import words_in
from bot.tools.records.record_files import RecordFile, complaint, entries
from bot.tools.records.terminal import say, warn
from bot.wording.advice import reason_text
from engine.players import Level, choose
from engine.players.ending import Choice
from engine.players.hints import explain
from engine.players.strong import strong
from engine.record import BadRecord
from engine.view import View

THINKING_SECONDS = 1.4


def hint(
    file: RecordFile,
    player: Annotated[Level, typer.Option(case_sensitive=False, help="The level to ask.")] = Level.STRONG,
    seed: Annotated[int | None, typer.Option(help="Do a fixed amount of work, so that the answer repeats.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Give a reason after each move.")] = False,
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
            view = View.of(record.game, record.game.to_act)
            choice = _advise(player, view, seed)
            say(
                f"{choice.move}  # {reason_text(explain(view, choice).why, words_in('en'))}"
                if why
                else str(choice.move)
            )
    if bad:
        raise typer.Exit(1)


def _advise(level: Level, view: View, seed: int | None) -> Choice:
    if level is not Level.STRONG:
        return Choice(choose(level, view, Random(seed)))
    deadline = time.monotonic() + THINKING_SECONDS
    return strong(view, stop=lambda: seed is None and time.monotonic() >= deadline)
