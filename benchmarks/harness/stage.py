"""A sandbox, a crowd and one checkout's bot, all fresh for each run."""

import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from bot.tools.sandbox import Sandbox
from bot.tools.sandbox.process import BotProcess, free_port
from tests.support.crowd import Crowd
from tests.support.waiting import T, until

PATIENCE = 600
ROUND_TRIP = 0.05
NO_PAUSES = {"throw_in_seconds": 0, "double_tap_seconds": 0}
NO_RATE_LIMITS = {"group_rate": 10**6, "private_rate": 10**6, "user_rate": 10**6}


class Stage:
    def __init__(self, checkout: Path, folder: Path, sandbox: Sandbox, cleanup: AsyncExitStack) -> None:
        self.folder, self.sandbox, self.cleanup = folder, sandbox, cleanup
        self.database = folder / "durak.db"
        self.crowd = Crowd(sandbox, seed=1)
        self.bots: list[BotProcess] = []
        self._command = ("env", f"PYTHONPATH={checkout}", sys.executable, "-m", "bot")

    def imitate_telegram(self) -> None:
        """Its flood limits, and the time that a call takes."""
        self.sandbox.flood.enable()
        self.sandbox.faults.delay = ROUND_TRIP

    async def start_bot(self, **settings: object) -> BotProcess:
        settings = {"listen": free_address(), "metrics": "on", **settings}
        bot = BotProcess(self.sandbox, self.folder, self._command, **settings)
        self.cleanup.push_async_callback(bot.kill)
        await bot.start(PATIENCE)
        self.bots.append(bot)
        return bot

    async def run_command(self, *arguments: str) -> None:
        """One of `durak-bot`'s, to its end."""
        command = BotProcess(self.sandbox, self.folder, (*self._command, *arguments), backups=0)
        self.cleanup.push_async_callback(command.kill)
        command.launch()
        if await command.wait(PATIENCE):
            raise RuntimeError(f"{arguments[0]} failed:\n{command.log}")

    async def metric(self, name: str, **labels: str) -> float:
        """From /metrics, summed over the bots."""
        total = 0.0
        for bot in self.bots:
            async with aiohttp.request("GET", f"http://{bot.settings['listen']}/metrics") as response:
                families = text_string_to_metric_families(await response.text())
            samples = (sample for family in families for sample in family.samples)
            total += sum(sample.value for sample in samples if (sample.name, sample.labels) == (name, labels))
        return total


@asynccontextmanager
async def open_stage(checkout: Path) -> AsyncIterator[Stage]:
    async with AsyncExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="durak-benchmark-"))
        sandbox = await cleanup.enter_async_context(Sandbox(history=20))
        stage = Stage(checkout, Path(folder), sandbox, cleanup)
        try:
            yield stage
        finally:
            stage.crowd.resting = True
            for bot in stage.bots:
                if not bot.running or "Traceback" in bot.log:
                    raise RuntimeError(f"The bot failed:\n{bot.log}")


def free_address() -> str:
    return f"127.0.0.1:{free_port()}"


async def eventually(predicate: Callable[[], T | None]) -> T:
    """It looks seldom enough for thousands to wait in it."""
    return await until(predicate, PATIENCE, every=0.05)
