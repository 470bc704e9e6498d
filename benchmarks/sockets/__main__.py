"""Play on the live table's pages at many tables of the real process, and then trouble their sockets."""

import argparse
import asyncio
import gc
import json
import os
import platform
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import aiohttp
import uvloop

from benchmarks.load.meter import measure, spread
from benchmarks.sockets import nuisances
from benchmarks.sockets.tables import PACE, Findings, Pair
from bot.sandbox import Sandbox
from bot.sandbox.process import BotProcess, free_port
from tests.support.crowd import Crowd
from tests.support.database import Database
from tests.support.waiting import until, within

_SEATED_AT_ONCE = 100
_WARM_UP = 8.0
_TROUBLED = 100
_PATIENCE = 60.0


class Run:
    def __init__(self, crowd: Crowd, bot: BotProcess, session: aiohttp.ClientSession, tables: int) -> None:
        self._crowd, self._bot, self._session, self._listen = crowd, bot, session, str(bot.settings["listen"])
        self._findings = Findings()
        self._pairs = [Pair(crowd, self._findings) for _ in range(tables)]

    async def play(self, seconds: float, *, in_groups: bool, steady_only: bool) -> None:
        async def sit_down() -> None:
            for pair in standing:
                await pair.sit_down(in_a_group=in_groups)
                await pair.open_pages(self._session, self._listen)
                playing.append(tasks.create_task(pair.play()))

        standing, playing = iter(self._pairs), list[asyncio.Task[None]]()
        async with asyncio.TaskGroup() as tasks:
            await asyncio.gather(*(sit_down() for _ in range(_SEATED_AT_ONCE)))
            print(f"{len(self._pairs):,} {'groups' if in_groups else 'private tables'} of two are playing")
            await asyncio.sleep(_WARM_UP)
            gc.disable()  # A pause of the driver's would be counted as the bot's latency.
            await self._measure("steady play", seconds)
            if not steady_only:
                await self._drop()
                await self._restart("SIGTERM", self._bot.stop)
                await self._restart("kill -9", self._bot.kill)
                await self._beside_nuisances()
            self._crowd.resting = True
            await asyncio.sleep(PACE + 1)
            for task in playing:
                task.cancel()

    async def count_moves(self, database: Database) -> None:
        rows = await database.sql("SELECT id, state FROM tables WHERE stage = 'playing'")
        records = {id_: json.loads(state)["match"]["record"] for id_, state in rows}
        records |= {id_: json.loads(record) for id_, record in await database.sql("SELECT id, record FROM games")}
        stored = Counter(id_ for id_, record in records.items() for move in record["moves"] if "done" not in move)
        confirmed = self._findings.confirmed
        lost, extra = (confirmed - stored).total(), (stored - confirmed).total()
        print(f"of {confirmed.total():,} confirmed moves, {lost} are not in the records, which hold {extra} others")

    async def _measure(self, name: str, seconds: float) -> None:
        reading = await measure(self._crowd, [self._bot], seconds, None)
        await asyncio.sleep(1)
        waits = [wait for sent_at, wait in self._findings.shown if reading.began <= sent_at < reading.ended]
        waits += [wait for pair in self._pairs for wait in pair.unseen_since(reading.began) if wait > 1]
        print(f"{name}: {len(waits) / reading.seconds:.0f} moves a second, to the other page in {spread(waits)}")
        print(
            f"  {reading.bot_cpu / len(waits) * 1000:.2f} ms of CPU and {reading.calls / len(waits):.2f} API calls a"
            f" move, peak {reading.peak_mib:.0f} MiB; bot {reading.bot_cpu / reading.seconds:.0%} of a core, driver"
            f" {reading.driver_cpu / reading.seconds:.0%}, stolen by the host {reading.stolen / reading.seconds:.0%}"
        )

    async def _drop(self) -> None:
        back, troubled = self._findings.back, self._pairs[:_TROUBLED]
        back.clear()
        for pair in troubled:
            pair.drops_next_move = True
        await until(lambda: len(back) >= len(troubled), _PATIENCE, every=0.1)
        waits = [back_at - lost_at for lost_at, back_at in back]
        print(f"{len(back)} sockets cut with a move under way: answered after {spread(waits)}")

    async def _restart(self, name: str, stop: Callable[[], Awaitable[object]]) -> None:
        async def listening() -> float | None:
            host, _, port = self._listen.partition(":")
            try:
                (await asyncio.open_connection(host, int(port)))[1].close()
            except OSError:
                return None
            return time.time()

        back, pages = self._findings.back, 2 * len(self._pairs)
        back.clear()
        await stop()
        self._bot.launch()
        listens_at = await within(listening, _PATIENCE, every=0.01)
        assert listens_at, self._bot.log
        await until(lambda: len(back) >= pages, _PATIENCE, every=0.1)
        print(f"{name}: {pages:,} pages back, from when it listens, in {spread([at - listens_at for _, at in back])}")
        await asyncio.sleep(_WARM_UP)

    async def _beside_nuisances(self) -> None:
        url, began = f"ws://{self._listen}/table/socket", time.time()
        lasted: dict[str, list[float]] = {"never sign in": [], "fall silent": [], "never read": []}

        async def last(kind: str, number: int, nuisance: Callable[[], Awaitable[None]]) -> None:
            await asyncio.sleep(number / _TROUBLED)
            await nuisance()
            lasted[kind].append(time.time() - began)

        async with asyncio.TaskGroup() as tasks:
            for number, pair in enumerate(self._pairs[:_TROUBLED]):
                anna, boris = pair.users
                tasks.create_task(last("never sign in", number, partial(nuisances.mute, self._session, url, None)))
                tasks.create_task(last("fall silent", number, partial(nuisances.mute, self._session, url, anna)))
                tasks.create_task(last("never read", number, partial(nuisances.deaf, url, boris)))
            await self._measure("beside slow and silent clients", 35)
        for kind, times in lasted.items():
            print(f"  {len(times)} that {kind} were closed within {max(times):.0f} s")


async def run(given: argparse.Namespace, folder: Path) -> None:
    listen = f"127.0.0.1:{free_port()}"
    async with (
        Sandbox(history=20) as sandbox,
        BotProcess(sandbox, folder, listen=listen, public_url=f"http://{listen}", metrics=True) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        sandbox.faults.delay = 0.05
        sandbox.flood.enable()
        if given.pid:
            print(f"process {bot.pid}")
        one = Run(Crowd(sandbox, seed=1), bot, session, given.tables)
        await one.play(given.seconds, in_groups=not given.private, steady_only=given.steady)
        await one.count_moves(Database(str(folder / "durak.db"), pooled=False))
        if "Traceback" in bot.log:
            raise RuntimeError(f"The bot failed:\n{bot.log}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sockets", description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="tables of two (1000)")
    parser.add_argument("--seconds", type=float, default=20, help="how long steady play is measured (20)")
    parser.add_argument("--private", action="store_true", help="private tables, which have no board to draw")
    parser.add_argument("--steady", action="store_true", help="stop after steady play")
    parser.add_argument("--pid", action="store_true", help="print the bot's process id, for a profiler")
    given = parser.parse_args()
    if given.tables < 1 or given.seconds <= 0:
        parser.error("--tables and --seconds must be positive")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory(prefix="durak-sockets-") as folder:
        uvloop.run(run(given, Path(folder)))


if __name__ == "__main__":
    main()
