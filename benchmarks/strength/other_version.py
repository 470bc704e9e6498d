"""`strong` of another checkout, as an opponent. It is asked through that checkout's own `hint` command."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from engine.deal import Deal
from engine.game import Game
from engine.moves import Move
from engine.record import Record


def its_move(checkout: Path, deal: Deal, game: Game) -> Move:
    hint = _hint(checkout)
    assert hint.stdin
    assert hint.stdout
    print(json.dumps(Record.of(deal, game).write()), file=hint.stdin, flush=True)
    if not (answer := hint.stdout.readline()):
        raise RuntimeError(f"the hint command of {checkout} gave no answer")
    return Move.parse(answer)


@cache
def _hint(checkout: Path) -> "subprocess.Popen[str]":
    """It ends when this process does, which closes its input. The seed gives it full effort, however busy the CPU."""
    command = [sys.executable, "-m", "bot", "hint", "--seed", "1", "-"]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen(
        command, cwd=checkout, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
