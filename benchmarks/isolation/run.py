"""One scenario against a fresh bot, so that no stall outlives its cause: quiet, trouble, and a bounded wait."""

import asyncio
import gc
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil

from benchmarks.isolation.disk import SlowDisk
from benchmarks.isolation.figures import Line, Wait, spread, summary
from benchmarks.isolation.scenarios import Scenario
from benchmarks.isolation.tables import BEAT, SHORT_TURN, Sleepers, Table
from bot.sandbox import Sandbox, Tap
from bot.sandbox.process import BotProcess
from tests.support.waiting import within

_GAP = 0.5
"""Not measured, so that what began in the quiet has ended before the trouble."""
_TICK = 0.01
_SETTINGS = {"turn_seconds": SHORT_TURN, "throw_in_seconds": 0, "double_tap_seconds": 0}
"""These players tap to a beat, and each tap is to cost the bot its full work."""


@dataclass(frozen=True)
class Plan:
    checkout: Path
    tables: int
    quiet: float
    seconds: float
    grace: float
    delay: float


@dataclass(frozen=True)
class Stretch:
    began: float
    ended: float
    cost: str

    def taps(self, tables: list[Table]) -> list[Tap]:
        return [tap for table in tables for tap in table.taps if self.began <= tap.at < self.ended]


async def run(kind: type[Scenario], plan: Plan, *, slow_disk: bool) -> list[Line]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        disk, database = SlowDisk(folder) if slow_disk else None, folder / "durak.db"
        environment = (f"PYTHONPATH={plan.checkout}", *(disk.environment if disk else ()))
        command = ("env", *environment, sys.executable, "-m", "bot")
        async with Sandbox() as sandbox:
            sandbox.flood.enable()
            sandbox.faults.delay = plan.delay
            scenario = kind(sandbox, Random(1))
            scenario.write_history(database, plan.checkout)
            async with BotProcess(sandbox, folder, command, database=database, **_SETTINGS) as bot:
                lines = await _play(scenario, plan, psutil.Process(bot.pid), disk)
                if not bot.running:
                    raise RuntimeError(f"The bot ended:\n{bot.log}")
                return lines


async def _play(scenario: Scenario, plan: Plan, bot: psutil.Process, disk: SlowDisk | None) -> list[Line]:
    sandbox, random = scenario.sandbox, Random(2)
    tables = [Table(sandbox, random) for _ in range(plan.tables)]
    sleepers = Sleepers(sandbox, random, plan.quiet + _GAP + plan.seconds)
    await asyncio.gather(
        scenario.prepare(),
        *(table.begin() for table in tables),
        *(table.open(usual_pace=False) for table in sleepers.tables),
    )
    if disk and not disk.syncs:
        raise RuntimeError("The bot has seated its tables without a slow sync, so the preloaded library has no effect.")

    with _no_collections():
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(table.play(BEAT, BEAT * n / len(tables))) for n, table in enumerate(tables)]
            tasks.append(group.create_task(sleepers.play()))
            await asyncio.sleep(SHORT_TURN)
            quiet = await _measure(plan.quiet, bot, disk)
            await asyncio.sleep(_GAP)
            tasks.append(group.create_task(scenario.disturb()))
            trouble = await _measure(plan.seconds, bot, disk)
            for task in tasks:
                task.cancel()

        taps = [*trouble.taps([*tables, scenario.table]), *scenario.taps]
        await within(
            lambda: (
                all(tap.answer for tap in reversed(taps))
                and all(wait.ended for wait in sleepers.lateness(trouble.began, trouble.ended))
            ),
            plan.grace,
        )

    stretches = {"quiet": quiet, "trouble": trouble}
    late = {name: sleepers.lateness(each.began, each.ended) for name, each in stretches.items()}
    return [
        *((f"bystanders, {name}", summary(each.taps(tables))) for name, each in stretches.items()),
        *((f"time-outs, {name}", f"{len(waits)}, late by {spread(waits)}") for name, waits in late.items()),
        *scenario.report(),
        *((f"cost, {name}", each.cost) for name, each in stretches.items()),
    ]


async def _measure(seconds: float, bot: psutil.Process, disk: SlowDisk | None) -> Stretch:
    """The harness's lag is how late its timers fire, and so about what it adds to each call of the bot's."""

    def usage() -> tuple[float, float, float, int]:
        return time.time(), sum(bot.cpu_times()[:2]), time.process_time(), disk.syncs if disk else 0

    before, lags = usage(), []
    while (asleep := time.time()) < before[0] + seconds:
        await asyncio.sleep(_TICK)
        lags.append(Wait(max(0, time.time() - asleep - _TICK)))
    took, bot_cpu, own_cpu, syncs = (now - then for now, then in zip(usage(), before, strict=True))
    cost = f"bot {bot_cpu / took:.0%} of a core, harness {own_cpu / took:.0%} with a lag of {spread(lags)}"
    return Stretch(before[0], before[0] + took, f"{cost}; {syncs} syncs" if disk else cost)


@contextmanager
def _no_collections() -> Iterator[None]:
    """A full collection among thousands of people would stop the sandbox, and pass for the bot's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
