"""What runs inside a thinking process. It imports only the engine, to stay small."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from random import Random
from typing import Any

from engine.moves import Move
from engine.players import Level, choose
from engine.players.review import Verdict, last_chance
from engine.record import Record
from engine.view import View


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the bot does the stopping.
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def move(seconds: float, view: View, effort: float) -> Move:
    return choose(Level.STRONG, view, Random(), effort, _stop_after(seconds))


def review(seconds: float, record: dict[str, Any], seat: int) -> Verdict:
    return last_chance(Record.read(record), seat, _stop_after(seconds))


def _stop_after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def _exit_with_the_bot() -> None:
    """A bot that is killed outright cannot stop its pool."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
