"""Measure how far trouble in one chat delays the others. With no scenario named, all of them run."""

import argparse
import asyncio
import os
import platform
import resource
from pathlib import Path

import uvloop

from benchmarks.isolation.disk import SYNC_MS
from benchmarks.isolation.run import Plan, run
from benchmarks.isolation.scenarios import SCENARIOS
from benchmarks.isolation.tables import BEAT, SHORT_TURN


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.isolation", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="|".join(SCENARIOS))
    parser.add_argument("--checkout", type=Path, default=Path(__file__).parents[2], help="whose bot to run (this one)")
    parser.add_argument("--disk", choices=("plain", "slow"), help=f"as it is, or {SYNC_MS} ms more a sync (both)")
    parser.add_argument("--tables", type=int, default=66, help="bystander tables that play steadily (66)")
    parser.add_argument("--seconds", type=float, default=7, help="how long the trouble lasts (7)")
    parser.add_argument("--quiet", type=float, default=4, help="seconds measured before the trouble (4)")
    parser.add_argument("--grace", type=float, default=4, help="the longest wait for answers after it (4)")
    parser.add_argument("--delay", type=float, default=0, help="seconds each reply of the sandbox waits (0)")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    if min(given.tables, given.seconds, given.quiet) <= 0 or min(given.grace, given.delay) < 0:
        parser.error("--tables, --seconds and --quiet must be positive, and --grace and --delay not negative")
    if not (given.checkout / "bot" / "__main__.py").is_file():
        parser.error(f"{given.checkout} is not a checkout of the bot")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # Each hanging call holds a socket.
    plan = Plan(given.checkout.resolve(), given.tables, given.quiet, given.seconds, given.grace, given.delay)
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}\n"
        f"{plan.tables} bystander tables tap every {BEAT:g} s, and others let a turn of {SHORT_TURN:g} s run out.\n"
        f"Quiet for {plan.quiet:g} s, trouble for {plan.seconds:g} s, then up to {plan.grace:g} s for answers.\n"
        "A figure marked > is a lower bound: it rests on waits that had not ended by then."
    )
    for name in given.scenarios or SCENARIOS:
        for disk in [given.disk] if given.disk else ["plain", "slow"]:
            print(f"\n{name}, {disk} disk: {SCENARIOS[name].__doc__}", flush=True)
            with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
                lines = runner.run(run(SCENARIOS[name], plan, slow_disk=disk == "slow"))
            print("\n".join(f"  {what:<21}{figures}" for what, figures in lines), flush=True)


if __name__ == "__main__":
    main()
