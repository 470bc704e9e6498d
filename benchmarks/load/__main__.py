"""Measure the real process under load. With no scenario named, all of them run."""

import argparse
import io
import os
import platform
import sys
from pathlib import Path

import uvloop

from benchmarks.load.history import BIG_CLUB_SHARE
from benchmarks.load.scenarios import Scenarios

NAMES = ("saturation", "busy", "large", "workers", "idle")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="|".join(NAMES))
    parser.add_argument("--seconds", type=float, default=45, help="how long each measurement lasts (45)")
    parser.add_argument("--tables", type=int, help="groups in play (100 at saturation, otherwise 300)")
    parser.add_argument("--delay", type=float, help="seconds each reply waits (0 at saturation, otherwise 0.05)")
    parser.add_argument(
        "--games",
        type=int,
        default=1_000_000,
        help=f"finished games for large, one in {BIG_CLUB_SHARE} of them in one club (1000000)",
    )
    parser.add_argument("--people", type=int, default=2, help="in each group of busy; 13 make three tables (2)")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure its bot too, in saturation and busy")
    parser.add_argument("--pid", action="store_true", help="print the bot's process id, for a profiler")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - set(NAMES):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    if given.seconds <= 0 or given.games < 1 or (given.tables is not None and given.tables < 1):
        parser.error("--seconds, --tables and --games must be positive")

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    against = given.against and given.against.resolve()
    scenarios = Scenarios(given.seconds, given.tables, given.delay, given.games, given.pid, given.people, against)
    for name in NAMES:
        if name in (given.scenarios or NAMES):
            uvloop.run(getattr(scenarios, name)())


if __name__ == "__main__":
    main()
