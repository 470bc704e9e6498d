"""Play many games through the real process while everything goes wrong, then check the bot's promises."""

import argparse
import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tests.soak.audit import promises
from tests.soak.run import Plan, soak
from tests.soak.sabotage import SABOTAGES

_BREACHES_SHOWN = 10


def read_plan() -> Plan:
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="games to finish, at least (500)")
    parser.add_argument("--kills", type=int, default=100, help="times to kill -9 a running bot (100)")
    parser.add_argument("--tables", type=int, default=30, help="tables in play at once, besides an evening's (30)")
    parser.add_argument("--seed", type=int, default=1, help="seeds people and faults, but not deals or timing (1)")
    parser.add_argument("--workers", type=int, default=0, help="use this many webhook workers on PostgreSQL")
    parser.add_argument("--sabotage", choices=SABOTAGES, help="break one promise, so that the soak must fail")
    plan = Plan(**vars(parser.parse_args()))
    if min(plan.games, plan.tables) < 1 or min(plan.kills, plan.workers) < 0:
        parser.error("--games and --tables must be positive, and --kills and --workers not negative")
    return plan


def listed(counts: Mapping[Any, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()) if count)


def main() -> int:
    plan, began = read_plan(), time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="durak-soak-"))
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # Or each restart would compile every library anew.
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    hosts = f"{plan.workers} webhook workers on PostgreSQL" if plan.workers else "one process on SQLite"
    print(f"Soaking {hosts}, seed {plan.seed}. A failed run leaves its logs in {folder}", flush=True)
    run, evidence = asyncio.run(soak(plan, folder))

    print(f"\n{len(evidence.records):,} games and {len(evidence.taps):,} taps in {time.monotonic() - began:.0f} s")
    print(f"Staged: {listed(run.witness.staged)}")
    print(f"Telegram's faults: {listed(run.sandbox.faults.injected)}")
    print(f"Slowest exit on SIGTERM: {run.fleet.slowest_stop:.1f} s\n")
    broken = 0
    for promise, check in promises(evidence).items():
        evidence.found.clear()
        breaches = list(check())
        broken += bool(breaches)
        found = f" ({listed(evidence.found)})" if evidence.found else ""
        print(f"{f'BROKEN {len(breaches)} times' if breaches else 'kept'}: {promise}{found}")
        with (folder / "breaches.txt").open("a", encoding="utf-8") as kept:
            kept.writelines(f"{promise}: {breach}\n" for breach in breaches)
        for breach in breaches[:_BREACHES_SHOWN]:
            print(f"    {breach}")
    if not broken:
        shutil.rmtree(folder)
    return int(broken > 0)


if __name__ == "__main__":
    sys.exit(main())
