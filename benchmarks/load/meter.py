"""What a stretch of play cost."""

import asyncio
import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bot.sandbox import Tap
from bot.sandbox.process import BotProcess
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
    """Those that went into a game's record, by the bot's own count. The baseline has none, so there they are taps."""
    calls: int
    pictures: int
    uploaded: int
    """Bytes."""
    bot_cpu: float
    database_cpu: float
    """Of a server. SQLite's is part of the bot's."""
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
        return (self.bot_cpu + self.database_cpu) / self.moves

    def __str__(self) -> str:
        return (
            f"{self.moves_a_second:.0f} moves a second, {self.cpu_a_move * 1000:.2f} ms of CPU, "
            f"{self.calls / self.moves:.2f} API calls, {self.pictures / self.moves:.2f} pictures and "
            f"{self.uploaded / self.moves / 1000:.1f} kB a move, peak {self.peak_mib:.0f} MiB; "
            f"bot {self.bot_cpu / self.seconds:.0%} of a core, "
            + (f"database {self.database_cpu / self.seconds:.0%}, " if self.database_cpu else "")
            + f"driver {self.driver_cpu / self.seconds:.0%}, stolen by the host {self.stolen / self.seconds:.0%}"
        )


async def measure(crowd: Crowd, bots: Sequence[BotProcess], seconds: float, database_pid: int | None) -> Reading:
    """CPU time and resident memory are those of all the bots and their children."""
    pids, counts = [bot.pid for bot in bots], crowd.sandbox.counts
    database = [database_pid] if database_pid else []
    moves_before, database_before = await _moves(crowd, bots), _usage(database)[0]
    first_tap, calls_before = len(crowd.taps), counts.total()
    received_before = crowd.sandbox.received.copy()
    cpu_before, peak = _usage(pids)
    began, driver_before = time.time(), time.process_time()
    cpu, stolen_before = cpu_before, _stolen()
    while (left := began + seconds - time.time()) > 0:
        await asyncio.sleep(min(left, _SAMPLE_EVERY))
        cpu, memory = _usage(pids)
        peak = max(peak, memory)
    received, calls, ended = crowd.sandbox.received - received_before, counts.total() - calls_before, time.time()
    return Reading(
        began=began,
        ended=ended,
        driver_cpu=time.process_time() - driver_before,
        taps=crowd.taps[first_tap:],
        moves=await _moves(crowd, bots) - moves_before,
        calls=calls,
        pictures=received["files"],
        uploaded=received["bytes"],
        bot_cpu=cpu - cpu_before,
        database_cpu=_usage(database)[0] - database_before,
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


async def _moves(crowd: Crowd, bots: Sequence[BotProcess]) -> int:
    if "listen" not in bots[0].settings:
        return sum(map(is_move, crowd.taps))
    async with aiohttp.ClientSession() as session:
        pages = [await (await session.get(f"http://{bot.settings['listen']}/metrics")).text() for bot in bots]
    families = (family for page in pages for family in text_string_to_metric_families(page))
    return sum(int(family.samples[0].value) for family in families if family.name == "durak_moves")


def _usage(pids: Sequence[int]) -> tuple[float, int]:
    cpu, memory, parents = 0.0, 0, list(map(psutil.Process, pids))
    for process in (*parents, *(child for parent in parents for child in parent.children(recursive=True))):
        with contextlib.suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            cpu += times.user + times.system + times.children_user + times.children_system
            memory += process.memory_info().rss
    return cpu, memory
