"""What a start does, and how a bad one ends."""

import socket
import stat
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.errors import Fatal
from bot.i18n import LANGUAGES
from bot.storage.database import schema
from bot.storage.database.engine import open_database
from bot.tools.sandbox.process import free_port


@pytest.fixture
def world(stopped_world):
    return stopped_world


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"token": ""}, ["DURAK_TOKEN is not set", "@BotFather", "durak-bot demo"]),
        ({"token": "1:wrong"}, ["rejected DURAK_TOKEN"]),
        ({"turn_seconds": "soon"}, ["DURAK_TURN_SECONDS"]),
        ({"database": "no/such/folder/durak.db"}, ["DURAK_DATABASE", "no/such/folder"]),
    ],
    ids=["no token", "rejected token", "bad value", "unwritable database"],
)
async def test_a_bad_start_prints_one_line_and_fails(world, settings, words):
    bot = world.process(**settings)
    bot.launch()
    try:
        assert await bot.wait(60) == 1
    finally:
        await bot.kill()
    [line] = bot.log.splitlines()
    assert all(word in line for word in words)


async def refusal(world, **settings):
    with pytest.raises(Fatal) as stopped:
        await world.start(**settings)
    [line] = str(stopped.value).splitlines()
    return line


@pytest.mark.sqlite_only
async def test_a_file_that_is_no_database_is_refused_and_left_alone(world, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Anna, " * 100)
    before = letter.read_bytes(), letter.stat().st_mode
    assert "not a database" in await refusal(world, database=str(letter))
    assert (letter.read_bytes(), letter.stat().st_mode) == before
    assert "DURAK_DATABASE" in await refusal(world, database=str(tmp_path / "nowhere" / "durak.db"))


async def test_a_database_from_a_newer_release_is_refused(world):
    await world.start()
    await world.stop()
    await world.db.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in await refusal(world)


@pytest.mark.sqlite_only
async def test_an_unreachable_postgres_is_refused_without_its_password(world):
    line = await refusal(world, database=f"postgresql://durak:hunter2@127.0.0.1:{free_port()}/durak")
    assert "DURAK_DATABASE" in line
    assert "hunter2" not in line


@pytest.mark.sqlite_only
async def test_a_wrong_api_url_or_a_busy_port_is_named(world):
    assert "DURAK_API_URL" in await refusal(world, api_url=f"{world.sandbox.url}/wrong")
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(Fatal, match="DURAK_LISTEN"):
        await world.start(listen=f"127.0.0.1:{busy.getsockname()[1]}")
        await world.until(lambda: False)


@pytest.mark.sqlite_only
async def test_the_database_is_private_to_its_owner_even_if_it_was_copied_into_place(world):
    file = Path(world.database)
    for _ in range(2):
        await world.start()
        await world.player()
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in file.parent.glob("durak.db*")}
        assert "durak.db-wal" in modes
        assert set(modes.values()) == {0o600}
        await world.stop()
        file.chmod(0o644)  # noqa: ASYNC240


async def test_the_migrations_build_the_schema(database):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, schema.metadata)

    async with open_database(database) as opened, opened.writing() as sql:
        assert await sql.run_sync(differences) == []
        assert sorted(await sql.scalars(schema.leases.select())) == list(range(schema.SHARDS))


@pytest.mark.sqlite_only
async def test_menus_and_descriptions_are_set_in_every_language_despite_failures(world):
    sandbox = world.sandbox
    for method in ("getMe", "deleteWebhook", "setMyCommands"):
        sandbox.faults.next("5xx", method=method)
    await world.start(language="ru")
    await world.until(lambda: len(sandbox.short_descriptions) == len(LANGUAGES) + 1)
    for texts in (sandbox.descriptions, sandbox.short_descriptions):
        assert len(set(texts.values())) == len(LANGUAGES)
        assert texts[""] == texts["ru"]
    for language in ("", *LANGUAGES):
        group, private = (str(sandbox.commands[f"all_{kind}_chats", language]) for kind in ("group", "private"))
        assert ("'join'" in group, "'privacy'" in group) == (True, False)
        assert ("'join'" in private, "'privacy'" in private) == (False, True)


@pytest.mark.sqlite_only
async def test_menus_and_descriptions_are_set_again_only_when_they_have_changed(world):
    world.sandbox.version = (10, 5)

    async def start_and_count(**settings):
        await world.start(**settings)
        await world.player()
        await world.until(lambda: world.db.sql("SELECT 1 FROM identity WHERE profile != ''"))
        return sum(count for method, count in world.sandbox.counts.items() if method.startswith("setMy"))

    for _ in range(2):
        assert await start_and_count() == 4 * (len(LANGUAGES) + 1) + 1  # And inline mode.
        await world.stop()
    await world.start(language="uk")
    await world.until(lambda: world.sandbox.descriptions[""] == world.sandbox.descriptions["uk"])


@pytest.mark.sqlite_only
async def test_another_bots_database_is_refused_until_it_is_handed_over(world):
    to_another = "UPDATE identity SET bot_id = 42, username = 'old_bot'"
    await world.start()
    await world.stop()
    await world.db.sql(to_another)
    await world.start()  # Nobody has used it yet.
    await world.game(pictures=True)
    await world.stop()
    await world.db.sql(to_another)
    calls = len(world.sandbox.calls)
    line = await refusal(world)
    assert "@old_bot" in line
    assert "DURAK_REPLACES_BOT=42" in line
    assert {call.method for call in world.sandbox.calls[calls:]} == {"getMe"}
    await world.start(replaces_bot=42)
    await world.stop()
    await world.start()


@pytest.mark.parametrize("table", ["orders", "alembic_version"])
async def test_another_programs_database_is_refused_and_left_alone(world, table):
    await world.db.sql(f"CREATE TABLE {table} (version_num text)")
    await world.db.close()
    assert f"another program's tables ({table})" in await refusal(world)
    if world.db.is_postgres:
        assert await world.db.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [(table,)]
    else:
        assert await world.db.sql("SELECT name FROM sqlite_master") == [(table,)]
        assert await world.db.sql("PRAGMA journal_mode") == [("delete",)]
