"""How long an SQLite file of revision 0001 takes to migrate, and how much more disk it needs meanwhile."""

import argparse
import asyncio
import contextlib
import sqlite3
import tempfile
import threading
import time
from pathlib import Path

from benchmarks import history
from bot.storage.database import open_database


def _size(folder: str) -> float:
    """In MiB, with SQLite's log."""
    total = 0
    for file in Path(folder).iterdir():
        with contextlib.suppress(FileNotFoundError):
            total += file.stat().st_size
    return total / 2**20


async def _migrate(path: Path) -> None:
    async with open_database(str(path)):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory(prefix="durak-migration-") as folder:
        path = Path(folder, "durak.db")
        history.build(path, history.small_clubs(games))
        with contextlib.closing(sqlite3.connect(path)) as sql:
            sql.execute("PRAGMA journal_mode=WAL")
        sizes, done = [_size(folder)], threading.Event()
        print(f"{games:,} games in {sizes[0]:,.0f} MiB", flush=True)

        def watch() -> None:
            while not done.wait(0.05):
                sizes.append(_size(folder))

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        began, cpu = time.monotonic(), time.process_time()
        asyncio.run(_migrate(path))
        print(f"migrated in {time.monotonic() - began:.0f} s, with {time.process_time() - cpu:.0f} s of CPU")
        done.set()
        watcher.join()
        print(f"extra disk: {max(sizes) - sizes[0]:,.0f} MiB at most, {_size(folder) - sizes[0]:,.0f} MiB afterwards")


if __name__ == "__main__":
    main()
