"""What an operator does to a stopped bot's files, and what befalls them. Needs the `bare_environment` fixture."""

import asyncio
import contextlib
import sqlite3
from unittest import mock

from typer.testing import CliRunner

from bot.cli import cli


async def run(*arguments, **settings):
    environment = {f"DURAK_{name.upper()}": str(value) for name, value in settings.items()}
    invocation = {"env": environment, "catch_exceptions": False}
    return await asyncio.to_thread(CliRunner().invoke, cli, list(map(str, arguments)), **invocation)


async def doctors_verdict(world):
    """Its lines that report a fault."""
    with mock.patch("logging.basicConfig"):  # The test's own log stays as it is.
        result = await run("doctor", database=world.database, token=world.sandbox.token, api_url=world.sandbox.url)
    return "\n".join(line for line in result.output.splitlines() if line.startswith("FAULT"))


async def shut(world):
    """Stop the bot, and let go of its files."""
    await world.stop()
    await world.db.close()


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def zero_a_page(file, table):
    with contextlib.closing(sqlite3.connect(file)) as sql:
        [(page,)] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = sql.execute("PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))
