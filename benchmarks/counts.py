"""How long the counts take in a group of 1,500 whose 100,000 games are all one series, in the last six days.

One person sat in nine games of ten.
"""

import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.storage.memory import Memory

from benchmarks import history
from bot.chat.outbound import reports
from bot.chat.replies import Report
from bot.chat.screens.content import BotInfo
from bot.clock import Clock
from bot.sandbox import Group, Sandbox, User
from bot.sandbox.process import BotProcess
from bot.service.finishing import finish_if_over
from bot.service.work import Config, Service, Work
from bot.storage import archive, erasure
from bot.storage.database import Database, open_database
from bot.storage.documents import TableCache
from bot.storage.transaction import Transaction
from bot.storage.writer import Writer
from bot.tables import lifecycle, lobby, play
from bot.tables.options import Options, Timing
from bot.tables.people import Person
from bot.tables.stats import PERIODS
from bot.tables.venue import GroupVenue
from engine.moves import Action, Move

_Job = Callable[[Transaction], Awaitable[object]]

_ROUNDS = 21
_CONFIG = Config(Timing(60), "en", None)


async def main() -> None:
    with tempfile.TemporaryDirectory(prefix="durak-counts-") as folder:
        async with Sandbox(history=20) as sandbox:
            users = [sandbox.add_user(f"Player {number}") for number in range(1500)]
            group, path = sandbox.add_group("The big club", users), Path(folder, "durak.db")
            people = {user.id: user.name for user in users}
            history.build(path, [history.Club(group.id, people, 100_000, 6, games_a_series=100_000, regular=True)])
            gc.freeze()  # As the bot does.
            async with open_database(str(path)) as database:
                await _time_reports(database, group, users[0])
            async with BotProcess(sandbox, Path(folder), group_rate=10**6, private_rate=10**6, user_rate=10**6):
                await _time_answers(sandbox, group, users[0])
            async with open_database(str(path)) as database:
                await _time_writes(database, GroupVenue(group.id), users[:2])


async def _time(what: str, action: Callable[[], Awaitable[object]], rounds: int = _ROUNDS, pause: float = 0) -> None:
    times, cpu = [], time.process_time()
    for _ in range(rounds):
        await asyncio.sleep(pause)
        began = time.perf_counter()
        await action()
        times.append((time.perf_counter() - began) * 1000)
    cpu = (time.process_time() - cpu) * 1000 / rounds
    spread = f"from {min(times):.1f} to {max(times):.1f}"
    print(f"  {what:26} median {statistics.median(times):5.1f} ms, {spread}; {cpu:.1f} ms of this process's CPU")


async def _time_reports(database: Database, group: Group, regular: User) -> None:
    print("Looked up and worded")
    service, bot = Service(Writer(database, ""), _CONFIG, Clock()), BotInfo("bot", _CONFIG.timing)
    asked = {f"/duraks {period}": Report("duraks", "en", user=regular.id, period=period) for period in PERIODS}
    asked["/stats"] = Report("stats", "en", user=regular.id, name=regular.name)
    asked[f"/stats {regular.name}"] = Report("stats", "en", name=regular.name)
    for command, report in asked.items():
        word = partial(reports.worded, report=report, chat=group.id, service=service, bot=bot)
        await _time(command, partial(service.read, word))


async def _time_answers(sandbox: Sandbox, group: Group, regular: User) -> None:
    print("From the command to its answer, through the bot's process")
    answers: asyncio.Queue[str] = asyncio.Queue()
    sandbox.listen(lambda _, message: answers.put_nowait(message.text) if message.from_bot else None)

    async def ask(command: str, chat: Group | None) -> None:
        regular.send(chat or regular.chat, command)
        text = await asyncio.wait_for(answers.get(), 30)
        assert regular.name in text, text
        assert text.count("\n") < 24, text

    for command in (*(f"/duraks {period}" for period in PERIODS), "/stats", f"/stats {regular.name}"):
        await _time(command, partial(ask, command, group), pause=0.1)
    for command in ("/duraks month", "/stats"):
        await _time(f"{command} in private", partial(ask, command, None), pause=0.1)


async def _time_writes(database: Database, venue: GroupVenue, users: list[User]) -> None:
    print("The writer is held, commit included")

    async def write(job: _Job) -> None:
        async with database.writing() as sql:
            tx = Transaction(sql, TableCache(), Memory(), "")
            await job(tx)
            await tx.flush()

    async def finish(tx: Transaction) -> None:
        assert last
        now = time.time()
        table = lifecycle.open_lobby(venue, Options(), now)
        for user in users:
            lobby.sit(table, Person(user.id, user.name, "en"), now)
        table.series = last.series
        lifecycle.deal(table, table.seats, None, now)
        play.move(table, Move(0, Action.RESIGN), _CONFIG.timing, now)
        await finish_if_over(Work(tx, _CONFIG, now, now), table)

    async with database.reading() as sql:
        last = await archive.last_at(sql, venue)
    jobs: dict[str, tuple[_Job, int]] = {
        "finishing a game": (finish, _ROUNDS),
        "an upgrade": (partial(archive.move_group, old=venue, new=GroupVenue(history.FIRST_GROUP)), 1),
        "erasing the regular": (partial(erasure.begin, user=users[0].id, now=time.time()), 1),
        "each later 1,000 seats": (partial(erasure.clear_seats, user=users[0].id, erased_at=time.time()), _ROUNDS),
    }
    for what, (job, rounds) in jobs.items():
        await _time(what, partial(write, job), rounds)


if __name__ == "__main__":
    asyncio.run(main())
