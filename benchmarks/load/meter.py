"""What a stretch of play cost."""

import asyncio
import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

from bot.sandbox import Tap
from tests.support.crowd import Crowd
from tests.support.screens import is_move

_SAMPLE_EVERY = 0.5


@dataclass(frozen=True)
class Reading:
    began: float
    ended: float
    taps: list[Tap]
    """Those pressed in the stretch."""
    moves: int
    """Those answered in the stretch."""
    calls: int
    pictures: int
    uploaded: int
    """Bytes."""
    bot_cpu: float
    driver_cpu: float
    peak_mib: float
    stolen: float
    """Seconds of CPU that a virtual machine's host gave to others, which shows up as latency."""

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    @property
    def moves_a_second(self) -> float:
        return self.moves / self.seconds

    @property
    def cpu_a_move(self) -> float:
        return self.bot_cpu / self.moves

    def __str__(self) -> str:
        return (
            f"{self.moves_a_second:.0f} moves a second, {self.cpu_a_move * 1000:.2f} ms of CPU, "
            f"{self.calls / self.moves:.2f} API calls, {self.pictures / self.moves:.2f} pictures and "
            f"{self.uploaded / self.moves / 1000:.1f} kB a move, peak {self.peak_mib:.0f} MiB; "
            f"bot {self.bot_cpu / self.seconds:.0%} of a core, driver {self.driver_cpu / self.seconds:.0%}, "
            f"stolen by the host {self.stolen / self.seconds:.0%}"
        )


async def measure(crowd: Crowd, pid: int, seconds: float) -> Reading:
    """The bot's CPU time and resident memory include its children's."""
    bot, counts = psutil.Process(pid), crowd.sandbox.counts
    moves_before = sum(map(is_move, crowd.taps))
    first_tap, calls_before = len(crowd.taps), counts.total()
    received_before = crowd.sandbox.received.copy()
    cpu_before, peak = _usage(bot)
    began, driver_before = time.time(), time.process_time()
    cpu, stolen_before = cpu_before, _stolen()
    while (left := began + seconds - time.time()) > 0:
        await asyncio.sleep(min(left, _SAMPLE_EVERY))
        cpu, memory = _usage(bot)
        peak = max(peak, memory)
    received = crowd.sandbox.received - received_before
    return Reading(
        began=began,
        ended=time.time(),
        driver_cpu=time.process_time() - driver_before,
        taps=crowd.taps[first_tap:],
        moves=sum(map(is_move, crowd.taps)) - moves_before,
        calls=counts.total() - calls_before,
        pictures=received["files"],
        uploaded=received["bytes"],
        bot_cpu=cpu - cpu_before,
        peak_mib=peak / 2**20,
        stolen=_stolen() - stolen_before,
    )


def spread(seconds: Sequence[float]) -> str:
    """Percentiles by nearest rank."""
    ranked = sorted(seconds)
    p50, p99 = (ranked[math.ceil(share * len(ranked)) - 1] * 1000 for share in (0.5, 0.99))
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, slowest {ranked[-1] * 1000:.0f} ms"


def _stolen() -> float:
    return float(getattr(psutil.cpu_times(), "steal", 0))


def _usage(bot: psutil.Process) -> tuple[float, int]:
    cpu, memory = 0.0, 0
    for process in (bot, *bot.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            cpu += times.user + times.system + times.children_user + times.children_system
            memory += process.memory_info().rss
    return cpu, memory
