"""A bot that is killed while it migrates leaves the database as it found it."""

import signal
import sys

import pytest

from bot.tools.sandbox.process import BotProcess
from tests.released.restore import Release

DYING_BOT = """
import os, signal, sys

from sqlalchemy import Engine, event

from bot.cli import main

last, writes = sys.argv.pop(), 0


@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    global writes
    words = statement.replace("=", " ").split()
    if words[0].upper() in ("SELECT", "PRAGMA", "BEGIN", "SET", "SHOW"):
        return
    stamps = words[1:2] == ["alembic_version"]
    if stamps and words[4] == "version_num":  # Every start makes this write, which changes nothing.
        return
    writes += 1
    if last == str(writes) or (last == "stamp" and stamps):
        os.kill(os.getpid(), signal.SIGKILL)


main()
"""
"""The real bot, killed after its Nth write, or after it has stamped the new revision and before it commits."""


@pytest.mark.parametrize("last_write", ["1", "5", "stamp"])
@pytest.mark.slow
async def test_a_migration_killed_half_way_loses_nothing(stopped_world, last_write):
    world, old = stopped_world, Release(stopped_world, "0001")
    await old.restore()
    stored = await old.rows()

    command = (sys.executable, "-c", DYING_BOT, last_write)
    bot = BotProcess(world.sandbox, world.folder, command, database=world.database)
    bot.launch()
    try:
        assert await bot.wait() == -signal.SIGKILL, bot.log
    finally:
        await bot.kill()
    assert not world.sandbox.calls, "it got past the migration"
    assert await old.rows() == stored

    await world.start()
    await world.settle()
    assert await world.db.sql("SELECT version_num FROM alembic_version") != [("0001",)]
    assert "Egor is the durak" in old.groups["Lunch break"].messages[-1].text
    assert await old.press("Boris", "Transfer") == "Transferred with 6♥"
    assert "Votes to cancel the game: 1 of 2" in old["Clara"].hand.text
    [count] = await old["Anna"].say("/duraks all")
    assert "Boris: 1 of 5" in count.text
