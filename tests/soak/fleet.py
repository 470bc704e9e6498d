"""The bot's processes and their database, and what is done to them."""

import asyncio
import contextlib
import math
import resource
import signal
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from bot.storage.database.schema import SHARDS
from bot.tools.sandbox import Sandbox
from bot.tools.sandbox.faults import Fault
from bot.tools.sandbox.process import BotProcess, free_port
from tests.soak.books import Books
from tests.soak.sabotage import CLOCK_AHEAD, CLOCK_BACK
from tests.soak.witness import Witness
from tests.support.postgres import Postgres
from tests.support.waiting import within

TURN_SECONDS = 1.5
THROW_IN_SECONDS = 0.05
PUBLIC_URL = "https://durak.invalid"
FAULT_RATES: dict[Fault, float] = {
    "429": 0.001,
    "5xx": 0.002,
    "502": 0.001,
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
    "throw_in_seconds": THROW_IN_SECONDS,
    "double_tap_seconds": 0.01,  # So short that some second taps get past it, to the checks behind.
    "group_rate": 6000,
    "private_rate": 6000,
    "user_rate": 100_000,
    "public_url": PUBLIC_URL,
    "log_level": "debug",
}
_WEBHOOK = {"webhook_url": "https://durak.invalid/updates", "webhook_secret": "the-soak-s-webhook-secret"}
_KILLS_A_ROUND = 50
"""A round has each mishap once."""
_STARTED = "is hosting games"
_NOTICED_WITHIN = 30.0
_ERASED_WITHIN = 20.0
"""The ten seconds that are promised, and as many for a loaded machine."""
_ROOM_FOR_THE_LOG = 32_000
_FLOOD_SECONDS = 20
_MOST_REFUSALS = 14
"""In one chat. A bot that only waits as it is told, and then hurries on, is refused once a second."""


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
        self.books = Books(self.database)
        self.secrets = [sandbox.token.partition(":")[2], _WEBHOOK["webhook_secret"]]
        self.kills = 0
        self.slowest_stop = 0.0
        self._sandbox, self._witness, self._postgres, self._random = sandbox, witness, postgres, Random(seed)
        self._folder = folder
        self.listeners = [f"127.0.0.1:{free_port()}" for _ in range(workers or 1)]
        own: list[dict[str, Any]] = [{"listen": each, **(_WEBHOOK if postgres else {})} for each in self.listeners]
        if postgres:
            sandbox.webhook.spread([f"http://{each}/updates" for each in self.listeners])
            sandbox.webhook.timeout, sandbox.webhook.retry_delay = 2.0, 0.05
        self.bots = [BotProcess(sandbox, folder, command, database=self.database, **_SETTINGS, **each) for each in own]

    @property
    def logs(self) -> str:
        return "".join(bot.log for bot in self.bots)

    @property
    def deadlocks(self) -> list[str] | None:
        return self._postgres.deadlocks() if self._postgres else None

    async def start(self) -> None:
        await asyncio.gather(*(bot.start() for bot in self.bots))

    async def kill_all(self) -> None:
        await asyncio.gather(*(bot.kill() for bot in self.bots))

    def require_running(self) -> None:
        for bot in self.bots:
            if not bot.running:
                raise RuntimeError(f"The bot ended by itself. See {bot.log_file}")

    async def wait_for_fair_shares(self) -> None:
        """The first worker to start takes every shard. A call under way when one changes hands is made again."""
        share = math.ceil(SHARDS / len(self.bots))

        async def fair() -> bool:
            return not await self.books.sql(f"SELECT 1 FROM leases GROUP BY worker HAVING count(*) > {share}")

        if not await within(fair, _NOTICED_WITHIN, every=0.5):
            self._witness.breaches.append("the workers never shared out the chats")

    async def require_erased(self) -> None:
        """Nothing must happen to the bot meanwhile."""
        deadline, users = time.monotonic() + _ERASED_WITHIN, set(self._witness.erased)
        while (traces := await self.books.traces_of(users)) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(1)
        self._witness.traces |= traces

    def set_wall_clock(self, *, ahead: bool) -> None:
        """Until the next start, which is then another jump."""
        for bot in self.bots:
            bot.send(CLOCK_AHEAD if ahead else CLOCK_BACK)

    async def torment(self, kills: int, progress: Callable[[], float], *, flood: bool) -> None:
        """Spread the kills over the run, whose `progress` goes from 0 to 1, with other mishaps between them."""
        mishaps: list[Callable[[], Awaitable[None]]] = [self._hang, self._terminate, self._outage]
        mishaps += [self._freeze, self._revoke_token, self._damage_a_game]
        if self._postgres:
            mishaps += [self._restart_database]
        else:
            mishaps += [self._lock_database, self._fill_disk, self._second_process, self._second_poller]
        events = [self._kill] * kills + mishaps * math.ceil(kills / _KILLS_A_ROUND) + [self._flood] * flood
        self._random.shuffle(events)
        for number, event in enumerate(events):
            await self._wait_for(progress, number / len(events))
            await asyncio.sleep(self._random.uniform(0.1, 1.5))
            self.require_running()
            await event()

    async def _wait_for(self, progress: Callable[[], float], share: float) -> None:
        await within(lambda: progress() >= share, 3)  # No longer, in case the games are stuck.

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
        await self._restart(self._random.choice(self.bots))

    async def _restart(self, bot: BotProcess) -> None:
        began = time.monotonic()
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

    async def _flood(self) -> None:
        """The bot is set to write far faster than Telegram allows, so it must find the pace for itself."""
        witness = self._witness
        witness.staged["flood limits"] += 1
        with witness.flood_limits():
            self._sandbox.flood.enable()
            await asyncio.sleep(_FLOOD_SECONDS)
            self._sandbox.flood.disable()
        witness.read_calls()
        witness.staged["call over a flood limit"] = witness.refusals.total()
        if not witness.refusals:
            witness.breaches.append("no call met the flood limits")
        for chat, times in witness.refusals.items():
            if times > _MOST_REFUSALS:
                witness.breaches.append(f"chat {chat} was refused {times} times, and the bot did not slow down")
        # It would keep to the slower pace for ten minutes.
        await asyncio.gather(*map(self._restart, self.bots))

    async def _revoke_token(self) -> None:
        with self._mishap("revoked token"):
            self._sandbox.revoke_token()
            await asyncio.gather(*(self._must_fail(bot, "rejected DURAK_TOKEN") for bot in self.bots))
            self._sandbox.token_revoked = False
        await self.start()

    async def _second_process(self) -> None:
        self._witness.staged["second process"] += 1
        second = BotProcess(self._sandbox, self._folder, database=self.database)
        second.launch()
        await self._must_fail(second, "Another durak-bot is using")

    async def _second_poller(self) -> None:
        """It confirms nothing, since no bot could answer for updates that another took away."""
        [bot], sandbox = self.bots, self._sandbox

        async def poll() -> None:
            for _ in range(int(_NOTICED_WITHIN / 0.02)):
                await sandbox.updates.poll(offset=0, limit=1, timeout=0)
                await asyncio.sleep(0.02)

        self._witness.staged["second poller"] += 1
        sandbox.faults.slow(0.3)  # Only a waiting poll is cut short, and a busy bot's polls never wait.
        polling = asyncio.create_task(poll())
        await self._must_log(bot, "Another program is polling")
        polling.cancel()
        await asyncio.wait([polling])
        sandbox.faults.slow(0)

    async def _fill_disk(self) -> None:
        """No file of the bot's may be written past a size that only its log is below."""
        [bot] = self.bots
        roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        full = (bot.log_file.stat().st_size + _ROOM_FOR_THE_LOG, roomy[1])
        with self._mishap("full disk"):
            resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, full)
            await self._must_log(bot, "The database is unavailable", since="The database is back")
            await asyncio.sleep(self._random.uniform(1, 3))
            resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)

    async def _damage_a_game(self) -> None:
        if table := await within(self.books.damage_a_game, _NOTICED_WITHIN, every=0.1):
            self._witness.staged["corrupt row"] += 1
            self._witness.damaged.add(table)
            self._witness.closed.add(table)
        else:
            self._witness.breaches.append("no game was in play to be damaged")

    async def _lock_database(self) -> None:
        with self._mishap("locked database"):
            async with self.books.locked():
                await asyncio.sleep(self._random.uniform(1.5, 3))

    async def _restart_database(self) -> None:
        assert self._postgres
        with self._mishap("database crash"):
            await asyncio.to_thread(self._postgres.stop)
            await asyncio.sleep(self._random.uniform(0, 3))
            await asyncio.to_thread(self._postgres.start)

    async def _must_fail(self, bot: BotProcess, reason: str) -> None:
        try:
            ended = await within(lambda: not bot.running, _NOTICED_WITHIN)
        finally:
            await bot.kill()
        if not (ended and await bot.wait() > 0 and reason in _this_run(bot)):
            self._witness.breaches.append(f"a process did not exit with an error that says {reason!r}")

    async def _must_log(self, bot: BotProcess, news: str, *, since: str = _STARTED) -> None:
        if not await within(lambda: news in _this_run(bot).rpartition(since)[2], _NOTICED_WITHIN):
            self._witness.breaches.append(f"the log never said {news!r}")

    def _mishap(self, name: str) -> contextlib.AbstractContextManager[None]:
        self._witness.staged[name] += 1
        return self._witness.blackout()


def _this_run(bot: BotProcess) -> str:
    """The log since its last start."""
    return bot.log.rpartition(_STARTED)[2]
