"""The measurements. Each starts a sandbox and a bot of its own, and prints what it found."""

import asyncio
import contextlib
import gc
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.load import baseline, history
from benchmarks.load.clubs import Club
from benchmarks.load.meter import Reading, measure, spread
from bot.sandbox import Change, Group, Message, Sandbox
from bot.sandbox.process import BotProcess, free_port
from tests.support.crowd import Crowd
from tests.support.postgres import Postgres
from tests.support.waiting import within

BUSY_PACE = 3.0
_UNLIMITED: dict[str, Any] = {"group_rate": 10**6, "private_rate": 10**6, "user_rate": 10**6}
_UNLIMITED |= {"throw_in_seconds": 0, "double_tap_seconds": 0}
_HERE = Path(__file__).parents[2]
_WEBHOOK = {"webhook_url": "https://durak.invalid/updates", "webhook_secret": "the-benchmark-s-webhook-secret"}
_WORKERS = 3
_WARM_UP = 6.0
_PATIENCE = 30.0
_IDLE_TO_BUSY = 9


@dataclass(frozen=True)
class Stage:
    crowd: Crowd
    folder: Path

    @property
    def sandbox(self) -> Sandbox:
        return self.crowd.sandbox


@dataclass
class Scenarios:
    seconds: float
    tables: int | None
    delay: float | None
    games: int
    show_pid: bool
    people: int
    against: Path | None
    """Another checkout, whose bot is measured in the same way."""
    _on_a_small_database: Reading | None = None

    async def saturation(self) -> None:
        tables, delay = self.tables or 100, self.delay or 0.0
        print(f"saturation: {tables} tables of two, text boards, no flood limits or pauses, {delay * 1000:g} ms delay")

        async def saturate(checkout: Path) -> Reading:
            async with _stage() as stage, _bot(stage, checkout, **_UNLIMITED) as bot:
                stage.sandbox.faults.delay = delay
                clubs = [Club(stage.crowd, pace=0) for _ in range(tables)]
                await asyncio.gather(*(club.sit_down_in_a_group(pictures=False) for club in clubs))
                reading = await self._measure(stage, bot)
            print(f"  {reading}")
            return reading

        ours = await self._compare(saturate)
        command = (sys.executable, "-P", baseline.__file__)
        async with _stage() as stage, BotProcess(stage.sandbox, stage.folder, command) as bot:
            stage.sandbox.faults.delay = delay
            clubs = [Club(stage.crowd, pace=0) for _ in range(tables)]
            await asyncio.gather(*(club.sit_down_at_the_baseline() for club in clubs))
            bare = await self._measure(stage, bot)
        print(f"  baseline:  {bare}")
        print(f"  {ours.moves_a_second / bare.moves_a_second:.2f} times the baseline's moves a second")

    async def busy(self) -> None:
        print(
            f"busy: {self._busy_tables} groups of {self.people}, at most a move every {BUSY_PACE:g} s at a table,"
            f" default settings, flood limits on, {self._busy_delay * 1000:g} ms delay"
        )

        async def keep_busy(checkout: Path) -> Reading:
            async with _stage() as stage, _bot(stage, checkout) as bot:
                return await self._keep_busy(stage, bot)

        self._on_a_small_database = await self._compare(keep_busy)

    async def large(self) -> None:
        if self._on_a_small_database is None:
            await self.busy()
        assert self._on_a_small_database
        idle = self._busy_tables * _IDLE_TO_BUSY
        print(f"large: the same load, with {idle:,} more tables open and {self.games:,} finished games")
        async with _stage() as stage:
            club = stage.sandbox.add_group("The big club", [stage.sandbox.add_user("Clara")])
            began, path = time.monotonic(), stage.folder / "durak.db"
            await history.build(path, games=self.games, idle_tables=idle, big_club=club.id)
            print(f"  database: {path.stat().st_size / 2**20:,.0f} MiB, made in {time.monotonic() - began:.0f} s")
            async with _bot(stage, _HERE) as bot:
                reading = await self._keep_busy(stage, bot)
                ratio = reading.cpu_a_move / self._on_a_small_database.cpu_a_move
                print(f"  a move costs {ratio:.2f} times the CPU that it does on a small database")
                stage.sandbox.faults.delay = 0
                await _time_duraks(stage, club, "under that load with no delay")
                await _time_a_start(stage, bot)
                stage.crowd.resting = True
                await asyncio.sleep(_WARM_UP * 2)
                await _time_duraks(stage, club, "once the players rest")

    async def workers(self) -> None:
        print(f"workers: the load of busy, with {self._busy_tables} groups, by webhook")

        async def keep_busy(workers: int, postgres: Postgres | None) -> Reading:
            print(f" {workers} on {'PostgreSQL, whose CPU is counted too' if postgres else 'SQLite'}:")
            database = postgres.new_database() if postgres else "durak.db"
            async with _stage() as stage, contextlib.AsyncExitStack() as stack:
                bots = [_bot(stage, _HERE, database=database, **_WEBHOOK) for _ in range(workers)]
                stage.sandbox.webhook.spread([f"http://{bot.settings['listen']}/updates" for bot in bots])
                for bot in bots:
                    await stack.enter_async_context(bot)
                await asyncio.sleep(_WARM_UP)  # For them to share out the chats.
                return await self._keep_busy(stage, *bots, database_pid=postgres.pid if postgres else None)

        alone = await keep_busy(1, None)
        with Postgres() as postgres:
            for workers in (1, _WORKERS):
                ratio = (await keep_busy(workers, postgres)).cpu_a_move / alone.cpu_a_move
                print(f"  a move costs {ratio:.2f} times the CPU that it does in one process on SQLite")

    async def idle(self) -> None:
        print("idle: a bot that nobody writes to")
        async with _stage() as stage, BotProcess(stage.sandbox, stage.folder) as bot:
            reading = await self._measure(stage, bot)
        print(f"  {reading.bot_cpu / reading.seconds:.2%} of a core, {reading.peak_mib:.0f} MiB")

    @property
    def _busy_tables(self) -> int:
        return self.tables or 300

    @property
    def _busy_delay(self) -> float:
        return 0.05 if self.delay is None else self.delay

    async def _compare(self, measure_at: Callable[[Path], Awaitable[Reading]]) -> Reading:
        ours = await measure_at(_HERE)
        if self.against:
            print(f" {self.against}:")
            theirs = await measure_at(self.against)
            print(f"  which spends {theirs.cpu_a_move / ours.cpu_a_move:.2f} times our CPU a move")
        return ours

    async def _measure(self, stage: Stage, *bots: BotProcess, database_pid: int | None = None) -> Reading:
        await asyncio.sleep(_WARM_UP)
        if self.show_pid:
            print(f"  measuring process {bots[0].pid} for {self.seconds:g} s")
        gc.collect()
        gc.disable()  # A pause of the driver's would be counted as the bot's latency.
        try:
            reading = await measure(stage.crowd, bots, self.seconds, database_pid)
        finally:
            gc.enable()
        for bot in bots:
            if not bot.running or "Traceback" in bot.log or (stage.crowd.players and not reading.moves):
                raise RuntimeError(f"The bot failed:\n{bot.log}")
        return reading

    async def _keep_busy(self, stage: Stage, *bots: BotProcess, database_pid: int | None = None) -> Reading:
        stage.sandbox.faults.delay = self._busy_delay
        delay = 0.0 if "webhook_url" in bots[0].settings else self._busy_delay  # An update is late only in a reply.
        stage.sandbox.flood.enable()
        clubs = [Club(stage.crowd, BUSY_PACE, self.people) for _ in range(self._busy_tables)]
        began = time.monotonic()
        await asyncio.gather(*(club.sit_down_in_a_group(pictures=True) for club in clubs))
        print(
            f"  all playing {time.monotonic() - began:.1f} s after the first /start; they came within {BUSY_PACE:g} s"
        )
        reading = await self._measure(stage, *bots, database_pid=database_pid)
        await within(lambda: all(tap.answer for tap in reading.taps), _PATIENCE)
        await asyncio.sleep(BUSY_PACE)  # For the last hands to arrive.

        answers = [tap.latency or float("inf") for tap in reading.taps]
        handovers = [each for club in clubs for each in club.handovers_between(reading.began, reading.ended)]
        shown = [each.shown_at - each.tap.at for each in handovers]
        forced = [max(0.0, each.allowed_at - each.tap.at - delay) for each in handovers]
        beyond = [seconds - delay - wait for seconds, wait in zip(shown, forced, strict=True)]
        print(f"  {reading}")
        print(f"  tap answered ({len(answers):,} taps), from the press to the call's arrival: {spread(answers)}")
        print(f"    less the update's delay: {spread([seconds - delay for seconds in answers])}")
        if shown:  # Only pairs have one next player.
            print(f"  next hand updated ({len(shown):,} moves), from the press to the call's arrival: {spread(shown)}")
            waits = sum(map(bool, forced))
            print(f"    less that delay and the {waits} waits that limits or a tap forced: {spread(beyond)}")
        print(f"  429s: {stage.sandbox.statuses[429]}, taps unanswered: {answers.count(float('inf'))}")
        return reading


@contextlib.asynccontextmanager
async def _stage() -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="durak-load-") as folder:
        async with Sandbox(history=20) as sandbox:
            crowd = Crowd(sandbox, seed=1)
            try:
                yield Stage(crowd, Path(folder))
            finally:
                crowd.resting = True


def _bot(stage: Stage, checkout: Path, **settings: Any) -> BotProcess:
    """Another checkout is given only the settings that its example file knows."""
    known = (checkout / ".env.example").read_text("utf-8")
    settings = {name: value for name, value in settings.items() if f"DURAK_{name.upper()}" in known}
    command = ("env", f"PYTHONPATH={checkout}", sys.executable, "-m", "bot")
    return BotProcess(stage.sandbox, stage.folder, command, listen=f"127.0.0.1:{free_port()}", **settings)


async def _time_duraks(stage: Stage, club: Group, when: str) -> None:
    replies: asyncio.Queue[float] = asyncio.Queue()

    def note(change: Change, message: Message) -> None:
        if message.chat is club and message.from_bot:
            replies.put_nowait(time.monotonic())

    stop_listening = stage.sandbox.listen(note)
    times = []
    for _ in range(5):
        asked_at = time.monotonic()
        club.owner.send(club, stage.crowd.command("duraks"))
        arrived_at = await asyncio.wait_for(replies.get(), _PATIENCE)
        times.append((arrived_at - asked_at) * 1000)
        await asyncio.sleep(4)  # A group's flood limit.
    stop_listening()
    print(
        f"  /duraks in the big club, {when}:"
        f" median {statistics.median(times):.0f} ms, slowest of {len(times)} {max(times):.0f} ms"
    )


async def _time_a_start(stage: Stage, bot: BotProcess) -> None:
    """The players go on tapping while the bot is down, so it starts with a queue."""
    stage.sandbox.answer_window = float("inf")  # Or a very slow start would leave nothing to measure.
    await bot.kill()
    await asyncio.sleep(BUSY_PACE)
    waiting = [tap for tap in stage.crowd.taps if tap.answer is None]
    launched_at = time.time()
    bot.launch()
    await within(lambda: any(tap.answer for tap in waiting), _PATIENCE)
    first = min((tap.at + tap.latency for tap in waiting if tap.latency), default=float("inf"))
    print(f"  first tap answered {first - launched_at:.2f} s after a launch that follows kill -9")
