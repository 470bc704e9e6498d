"""What a stretch of play cost, and how long its taps waited."""

import asyncio
import contextlib
import gc
import time
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

from benchmarks.harness.figures import Figures
from benchmarks.harness.stage import Stage
from bot.tools.sandbox import Tap

WARM_UP = 6
_SAMPLE_EVERY = 0.5


@dataclass(frozen=True)
class Stretch:
    began: float
    ended: float
    spent: Figures
    peak_mib: float

    def covers(self, moment: float) -> bool:
        return self.began <= moment < self.ended

    def usage(self) -> Figures:
        """CPU that the driver used, or that a virtual machine's host gave to others, shows up as latency."""
        cores = {"bot": self.spent["cpu"], "driver": self.spent["driver"], "stolen": self.spent["stolen"]}
        shares = {f"{name} (% of a core)": 100 * cpu / (self.ended - self.began) for name, cpu in cores.items()}
        return {"peak memory (MiB)": self.peak_mib, **shares}

    def cost_of_a_move(self) -> Figures:
        """A move is one that went into a game's record, so the cost of every other tap falls on those."""
        if not (moves := self.spent["moves"]):
            raise RuntimeError("Nobody made a move.")
        return {
            "moves a second": moves / (self.ended - self.began),
            "CPU a move (ms)": 1000 * self.spent["cpu"] / moves,
            "calls a move": self.spent["calls"] / moves,
            "pictures a move": self.spent["files"] / moves,
            "upload a move (kB)": self.spent["bytes"] / 1000 / moves,
            "calls refused with 429": self.spent["429"],
            **self.usage(),
        }


async def measure(stage: Stage, seconds: float, *, warm_up: float = WARM_UP, server: int | None = None) -> Stretch:
    """CPU and memory are those of the bots and their children. The CPU of a database `server` is counted too."""
    bots = [bot.pid for bot in stage.bots]
    await asyncio.sleep(warm_up)
    gc.disable()  # A pause of the driver's would be counted as the bot's latency.
    try:
        before = await _totals(stage, [*bots, server] if server else bots)
        began, peak = time.time(), 0
        while (left := began + seconds - time.time()) > 0:
            await asyncio.sleep(min(left, _SAMPLE_EVERY))
            peak = max(peak, cpu_and_memory(bots)[1])
        ended = time.time()
        after = await _totals(stage, [*bots, server] if server else bots)
    finally:
        gc.enable()
    return Stretch(began, ended, {name: after[name] - before[name] for name in after}, peak / 2**20)


def cpu_and_memory(pids: Sequence[int]) -> tuple[float, int]:
    """Seconds so far and resident bytes, with those of their children."""
    cpu, memory = 0.0, 0
    for parent in map(psutil.Process, pids):
        for process in (parent, *parent.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                cpu += times.user + times.system + times.children_user + times.children_system
                memory += process.memory_info().rss
    return cpu, memory


def waited(tap: Tap) -> float:
    """Seconds until it was answered. A tap with no answer counts for as long as it has waited."""
    return time.time() - tap.at if tap.latency is None else tap.latency


async def _totals(stage: Stage, pids: Sequence[int]) -> Figures:
    return {
        "moves": await stage.metric("durak_moves_total"),
        "cpu": cpu_and_memory(pids)[0],
        "driver": time.process_time(),
        "stolen": getattr(psutil.cpu_times(), "steal", 0),
        "calls": stage.sandbox.counts.total(),
        "429": stage.sandbox.statuses[429],
        "files": stage.sandbox.received["files"],
        "bytes": stage.sandbox.received["bytes"],
    }
