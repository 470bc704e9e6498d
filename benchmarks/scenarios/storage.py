"""A database with a long past."""

import asyncio
import contextlib
import time
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

from benchmarks import history
from benchmarks.harness.figures import Figures, latencies
from benchmarks.harness.meter import cpu_and_memory
from benchmarks.harness.stage import NO_RATE_LIMITS, PATIENCE, Stage
from bot.tools.sandbox import Chat
from tests.support.postgres import Postgres


async def counts(
    stage: Stage, games: int = 100_000, rounds: int = 21, database: Literal["sqlite", "postgres"] = "sqlite"
) -> Figures:
    """A group of 1,500 played half its games over a year, and half in one series. The asker sat in nine of ten."""
    users = [stage.sandbox.add_user(f"Player {number}") for number in range(1500)]
    group, regular = stage.sandbox.add_group("The big club", users), users[0]
    people = {user.id: user.name for user in users}
    year = history.Club(group.id, people, games // 2, 365, regular=True, days_ago=7)
    history.build(stage.database, [year, history.Club(group.id, people, games // 2, 6, games, regular=True)])
    await stage.start_bot(**NO_RATE_LIMITS, **(await _moved_to_postgres(stage) if database == "postgres" else {}))
    answers: asyncio.Queue[str] = asyncio.Queue()
    stage.sandbox.listen(lambda _, message: answers.put_nowait(message.text) if message.from_bot else None)

    async def ask(command: str, chat: Chat = group) -> float:
        await asyncio.sleep(0.1)
        began = time.time()
        regular.send(chat, command)
        answer = await asyncio.wait_for(answers.get(), PATIENCE)
        if regular.name not in answer:
            raise RuntimeError(f"The bot does not count the history. It says: {answer}")
        return time.time() - began

    figures: Figures = {}
    long_ago = f"{date.today() - timedelta(days=300):%Y-%m}"
    periods = (f"/duraks {period}" for period in ("tonight", "week", "month", "all", "last month", long_ago))
    for command in (*periods, "/stats", f"/stats {regular.name}", "/games"):
        figures |= latencies(command, [await ask(command) for _ in range(rounds)])
    figures |= latencies("/games in private", [await ask("/games", regular.chat) for _ in range(rounds)])
    return figures


async def _moved_to_postgres(stage: Stage) -> dict[str, str]:
    """The setting for a server of our own, which has been given the stage's database."""
    url = stage.cleanup.enter_context(Postgres()).new_database()
    await stage.run_command("move-to-postgres", url)
    return {"database": url}


async def migration(stage: Stage, games: int = 1_000_000) -> Figures:
    """The bot starts on an SQLite file of the first revision, with backups off."""
    history.build(stage.database, history.small_clubs(games))
    sizes, began = [_mib_in(stage.folder)], time.time()
    starting = asyncio.create_task(stage.start_bot(backups=0))
    while not starting.done():
        await asyncio.sleep(0.05)
        sizes.append(_mib_in(stage.folder))
    return {
        "the file (MiB)": sizes[0],
        "until the bot is ready (s)": time.time() - began,
        "CPU (s)": cpu_and_memory([starting.result().pid])[0],
        "more disk, at most (MiB)": max(sizes) - sizes[0],
    }


def _mib_in(folder: Path) -> float:
    total = 0
    for file in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):  # SQLite's logs come and go.
            total += file.stat().st_size
    return total / 2**20
