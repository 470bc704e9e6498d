"""Measure how far a busy group's messages fall behind its games. With no evening named, all of them run at once."""

import argparse
import asyncio
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks.busy_group.evening import EVENINGS, Evening
from benchmarks.busy_group.figures import table
from bot.sandbox import Sandbox
from bot.sandbox.process import BotProcess
from tests.support.crowd import Crowd


async def run(names: list[str], groups: int, seconds: float, delay: float, checkout: Path) -> None:
    command = ("env", f"PYTHONPATH={checkout}", sys.executable, "-m", "bot")
    with tempfile.TemporaryDirectory() as folder:
        async with Sandbox() as sandbox, BotProcess(sandbox, Path(folder), command) as bot:
            sandbox.flood.enable()
            sandbox.faults.delay = delay
            crowd = Crowd(sandbox, seed=1)
            evenings = {name: [Evening(crowd, EVENINGS[name]) for _ in range(groups)] for name in names}
            ends_at = time.time() + seconds
            await asyncio.gather(*(each.play(ends_at) for some in evenings.values() for each in some))
            if not bot.running:
                raise RuntimeError(f"The bot ended:\n{bot.log}")
            print(table({name: [each.watch for each in some] for name, some in evenings.items()}))
            print(f"\n429s: {sandbox.statuses[429]} in {sum(sandbox.statuses.values())} calls")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.busy_group", description=__doc__)
    parser.add_argument("evenings", nargs="*", metavar="|".join(EVENINGS))
    parser.add_argument("--checkout", type=Path, default=Path(__file__).parents[2], help="whose bot to run (this one)")
    parser.add_argument("--groups", type=int, default=3, help="groups of each kind (3)")
    parser.add_argument("--seconds", type=float, default=420, help="how long they play, with the seating (420)")
    parser.add_argument("--delay", type=float, default=0.05, help="seconds each reply of the sandbox waits (0.05)")
    given = parser.parse_args()
    if unknown := set(given.evenings) - set(EVENINGS):
        parser.error(f"no such evening: {', '.join(sorted(unknown))}")
    if min(given.groups, given.seconds) <= 0 or given.delay < 0:
        parser.error("--groups and --seconds must be positive, and --delay not negative")
    if not (given.checkout / "bot" / "__main__.py").is_file():
        parser.error(f"{given.checkout} is not a checkout of the bot")

    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}\n"
        f"{given.groups} groups of each kind play for {given.seconds:g} s.\n"
        "Lags are p50 / p99 / max in seconds, with their number. One that has not ended counts as far as it got.\n",
        flush=True,
    )
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        names = given.evenings or list(EVENINGS)
        runner.run(run(names, given.groups, given.seconds, given.delay, given.checkout.resolve()))
    print(f"Load average over the last five minutes: {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()
