"""What a restore and erasures cost the bot: `python -m benchmarks.safekeeping restore` or `erasure`. Linux only."""

import argparse
import asyncio
import contextlib
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bot.tools.sandbox.process import BotProcess
from tests.support.player import Player
from tests.support.world import World

MIB = 2**20


async def seed(world: World, open_games: int, mebibytes: int) -> None:
    """Plays two games, and copies their rows: the open one for other people, the finished one up to the size."""
    async with world.process(backups=0) as bot:
        players, group, _ = await world.game()
        await players[0].resign()
        await world.person(group.owner).say("/settings pace 24h", group)
        await world.deal(players, group)
        await bot.stop()
    await world.db.close()
    with contextlib.closing(sqlite3.connect(world.database)) as sql, sql:
        [(table,)] = sql.execute("SELECT id FROM tables WHERE stage = 'playing'")
        names = ("people", "groups", "tables", "seats", "screens")
        rows = [(name, row) for name in names for row in sql.execute(f"SELECT * FROM {name}")]
        rows = [(name, row) for name, row in rows if name in ("people", "groups") or row[name == "seats"] == table]
        for number in range(open_games - 1):
            users = [world.sandbox.add_user(player.name) for player in players]
            new = {table: f"{number:012x}", str(group.id): str(world.sandbox.add_group("Club", users, users[:1]).id)}
            for player, user in zip(players, users, strict=True):
                user.known = user.started = True
                new[str(player.id)] = str(user.id)
            for name, row in rows:
                if any(old in str(row) for old in new):
                    values = [_renamed(value, new) for value in row]
                    sql.execute(f"INSERT OR IGNORE INTO {name} VALUES ({', '.join('?' * len(row))})", values)
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        while sql.execute(size).fetchone()[0] < mebibytes * MIB:
            sql.execute("""INSERT INTO games SELECT lower(hex(randomblob(6))), abs(random() % 9999) || '/0', series,
                finished_at, options, record, dealt_at FROM games LIMIT 5000""")


def _renamed(value: object, new: dict[str, str]) -> object:
    text = str(value)
    for old, its_new in new.items():
        text = text.replace(old, its_new)
    return value if text == str(value) else text


async def tap_seconds(player: Player) -> float:
    began = time.monotonic()
    await player.user.press_data(player.sees()[0], "no such button").answered(60)
    return time.monotonic() - began


async def start_figures(world: World, player: Player) -> str:
    """From the launch to the answer to a tap that was waiting, and then 20 s of tapping."""
    bot = world.process(backups=0)
    bot.launch()
    try:
        first, later = await tap_seconds(player), []
        for _ in range(100):
            await asyncio.sleep(0.2)
            later.append(await tap_seconds(player))
        return (
            f"first tap {first:.1f} s, slowest later tap {max(later) * 1000:.0f} ms, peak {_peak_memory(bot):.0f} MiB"
        )
    finally:
        await bot.stop()


def _peak_memory(bot: BotProcess) -> float:
    return int(Path(f"/proc/{bot.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def restore(world: World) -> None:
    async def command(*arguments: str) -> None:
        environment = os.environ | {"DURAK_DATABASE": world.database}
        run = asyncio.create_subprocess_exec(sys.executable, "-m", "bot", *arguments, env=environment, cwd=world.folder)
        assert await (await run).wait() == 0

    async with world.process(backups=0):
        player = await world.player()
        await command("backup", "copy.db")
    print("A plain start:", await start_figures(world, player))
    await command("restore", "copy.db")
    print("After a restore:", await start_figures(world, player))


async def erasure(world: World) -> None:
    async def erase_again_and_again(player: Player) -> None:
        while True:
            page = await player.ask("/privacy")
            await player.tap(page, "Erase my data")
            await player.tap(page, "Yes, erase")
            await asyncio.sleep(7)

    async def taps(player: Player) -> str:
        seconds, until = [], time.monotonic() + 30
        while time.monotonic() < until:
            seconds.append(await tap_seconds(player))
            await asyncio.sleep(0.03)
        p99 = statistics.quantiles(seconds, n=100)[-1]
        return f"p99 {p99 * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms, of {len(seconds)} taps"

    async with world.process(backups=0) as bot:
        player, *leavers = await world.players(4)
        await world.db.sql("INSERT INTO blocked VALUES (:id, 0)", id=leavers[0].id)
        print("With no erasure:", await taps(player))
        await bot.stop()  # The daily check comes a minute after a start, and is not what is measured.
    async with world.process(backups=0) as bot:
        erasing = [asyncio.create_task(erase_again_and_again(leaver)) for leaver in leavers]
        print("While three people erase themselves every 7 s:", await taps(player))
        for task in erasing:
            task.cancel()
        await bot.stop()
    await world.db.sql("UPDATE facts SET learnt_at = learnt_at - 86400")  # Midnight has passed.
    async with world.process(backups=0):
        print("During the nightly rebuild:", await taps(player))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["restore", "erasure"])
    parser.add_argument("--open-games", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with World(f"{folder}/durak.db", Path(folder)) as world:
            await seed(world, arguments.open_games, 300 if arguments.what == "erasure" else 0)
            await (restore if arguments.what == "restore" else erasure)(world)


if __name__ == "__main__":
    asyncio.run(main())
