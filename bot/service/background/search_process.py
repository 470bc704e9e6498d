"""What runs inside a thinking process. It imports only the engine, to stay small."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from engine.players.ending import Choice
from engine.players.review import Verdict, last_chance
from engine.players.strong import strong
from engine.record import Record
from engine.view import View


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the bot does the stopping.
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def move(deadline: float, view: View, effort: float) -> tuple[Choice, bool]:
    """With whether it was made in time. The deadline is on the monotonic clock, which all processes share."""
    late = _after(deadline)
    return strong(view, effort, late), not late()


def review(seconds: float, record: dict[str, Any], seat: int) -> Verdict:
    return last_chance(Record.read(record), seat, _after(time.monotonic() + seconds))


def _after(deadline: float) -> Callable[[], bool]:
    return lambda: time.monotonic() > deadline


def _exit_with_the_bot() -> None:
    """A bot that is killed outright cannot stop its pool."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
