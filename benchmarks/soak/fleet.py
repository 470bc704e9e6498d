"""The bot's processes and their database, and what is done to them."""

import asyncio
import contextlib
import math
import signal
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.postgres import Postgres, free_port
from benchmarks.soak.witness import Witness
from bot.sandbox import Sandbox
from bot.sandbox.faults import Fault
from bot.sandbox.process import BotProcess

TURN_SECONDS = 1.5
FAULT_RATES: dict[Fault, float] = {
    "429": 0.001,
    "5xx": 0.002,
    "drop": 0.001,
    "lose": 0.003,
    "repeat": 0.02,
    "reorder": 0.02,
    "unparsable": 0.005,
    "restart_ids": 0.003,
}
_SETTINGS = {
    "turn_seconds": TURN_SECONDS,
    "computer_pause": 0.02,
    "group_rate": 6000,
    "private_rate": 6000,
    "user_rate": 100_000,
    "log_level": "debug",
}
_WEBHOOK = {"webhook_url": "https://durak.invalid/updates", "webhook_secret": "the-soak-s-webhook-secret"}
_KILLS_A_MISHAP = 4


class Fleet:
    """One polling process on SQLite or, given a PostgreSQL server, that many webhook workers."""

    def __init__(
        self,
        sandbox: Sandbox,
        witness: Witness,
        folder: Path,
        command: Sequence[str],
        postgres: Postgres | None,
        workers: int,
        seed: int,
    ) -> None:
        self.database = postgres.new_database() if postgres else str(folder / "durak.db")
        self.secrets = [sandbox.token.partition(":")[2], _WEBHOOK["webhook_secret"]]
        self.kills = 0
        self.slowest_stop = 0.0
        self._sandbox, self._witness, self._postgres, self._random = sandbox, witness, postgres, Random(seed)
        own: list[dict[str, Any]] = [{}]
        if postgres:
            own = [{"listen": f"127.0.0.1:{free_port()}", **_WEBHOOK} for _ in range(workers)]
            sandbox.webhook.spread([f"http://{each['listen']}/updates" for each in own])
            sandbox.webhook.timeout, sandbox.webhook.retry_delay = 2.0, 0.05
        self.bots = [
            BotProcess(sandbox, folder, command, database=self.database, **_SETTINGS, **each) for each in own
        ]

    async def start(self) -> None:
        await asyncio.gather(*(bot.start() for bot in self.bots))

    async def kill_all(self) -> None:
        await asyncio.gather(*(bot.kill() for bot in self.bots))

    def require_running(self) -> None:
        for bot in self.bots:
            if not bot.running:
                raise RuntimeError(f"The bot ended by itself. See {bot.log_file}")

    async def torment(self, kills: int, progress: Callable[[], float]) -> None:
        """Spread the kills over the run, whose `progress` goes from 0 to 1, with other mishaps between them."""
        mishaps: list[Callable[[], Awaitable[None]]] = [self._hang, self._terminate, self._outage]
        mishaps += [self._freeze, self._restart_database if self._postgres else self._lock_database]
        events = [self._kill] * kills + mishaps * math.ceil(kills / (_KILLS_A_MISHAP * len(mishaps)))
        self._random.shuffle(events)
        for number, event in enumerate(events):
            for _ in range(100):  # Ten seconds at most, in case the games are stuck.
                if progress() >= number / len(events):
                    break
                await asyncio.sleep(0.1)
            await asyncio.sleep(self._random.uniform(0.1, 1.5))
            self.require_running()
            await event()

    async def _kill(self) -> None:
        bot = self._random.choice(self.bots)
        self.kills += 1
        with self._mishap("kill -9"):
            await bot.kill()
        if self._random.random() < 0.1:
            with self._mishap("kill -9 during the start"):
                bot.launch()
                await asyncio.sleep(self._random.uniform(0, 2))
                await bot.kill()
        await bot.start()

    async def _terminate(self) -> None:
        bot, began = self._random.choice(self.bots), time.monotonic()
        with self._mishap("SIGTERM"):
            if status := await bot.stop():
                self._witness.breaches.append(f"SIGTERM ended the bot with status {status}")
        self.slowest_stop = max(self.slowest_stop, time.monotonic() - began)
        await bot.start()

    async def _freeze(self) -> None:
        """A worker stays frozen until its leases have passed to the others."""
        bot = self._random.choice(self.bots)
        with self._mishap("freeze"):
            bot.send(signal.SIGSTOP)
            await asyncio.sleep(self._random.uniform(8, 10) if self._postgres else self._random.uniform(1, 3))
            bot.send(signal.SIGCONT)

    async def _hang(self) -> None:
        self._sandbox.faults.next("hang", times=2)

    async def _outage(self) -> None:
        with self._mishap("outage"):
            self._sandbox.faults.outage = True
            await asyncio.sleep(self._random.uniform(1, 3))
            self._sandbox.faults.outage = False

    async def _lock_database(self) -> None:
        connection = sqlite3.connect(self.database, timeout=30, isolation_level=None, check_same_thread=False)
        with self._mishap("locked database"), contextlib.closing(connection):
            await asyncio.to_thread(connection.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(self._random.uniform(1.5, 3))

    async def _restart_database(self) -> None:
        assert self._postgres
        with self._mishap("database crash"):
            await asyncio.to_thread(self._postgres.stop)
            await asyncio.sleep(self._random.uniform(0, 3))
            await asyncio.to_thread(self._postgres.start)

    def _mishap(self, name: str) -> contextlib.AbstractContextManager[None]:
        self._witness.staged[name] += 1
        return self._witness.blackout()
