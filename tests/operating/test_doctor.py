"""`durak-bot doctor`."""

import asyncio
import logging
import shutil
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiohttp import web
from typer.testing import CliRunner

from bot.cli import cli
from bot.live.site import Site
from bot.monitoring import listening
from bot.tools.sandbox.process import free_port
from tests.operating.commands import files
from tests.operating.serving import SECRET
from tests.released.restore import Release
from tests.support.turns import play

PASSWORD = "a-password"


@pytest.fixture
def doctor(stopped_world, bare_environment, monkeypatch):
    """Returns the lines that are not "ok". Holds every run to what the command promises."""
    sandbox = stopped_world.sandbox
    sandbox.botfather["supports_inline_queries"] = True
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)  # The test's own log stays as it is.

    async def run(extra=None, **settings):
        settings = {"token": sandbox.token, "api_url": sandbox.url, "database": stopped_world.database} | settings
        environment = {f"DURAK_{name.upper()}": str(value) for name, value in settings.items()} | (extra or {})
        result = await asyncio.to_thread(CliRunner().invoke, cli, ["doctor"], env=environment, catch_exceptions=False)
        assert not any(secret in result.output for secret in (sandbox.token.partition(":")[2], SECRET, PASSWORD))
        assert result.exit_code == ("FAULT" in result.output)
        run.subjects = [line.split()[1] for line in result.output.splitlines()]
        return [" ".join(line.split()) for line in result.output.splitlines() if not line.startswith("ok")]

    return run


def damage(file):
    file.write_bytes(file.read_bytes()[:-8192] + b"x" * 8192)


async def test_beside_a_running_bot_all_is_well_and_play_goes_on(world, doctor):
    players, _, _ = await world.game()
    assert await doctor() == []
    assert doctor.subjects[:6] == ["Settings", "Telegram", "Token", "BotFather", "Webhook", "Database"]
    await play(players, 2)


@pytest.mark.sqlite_only
async def test_it_creates_nothing_migrates_nothing_and_takes_no_update(stopped_world, doctor):
    world = stopped_world
    assert await doctor() == []
    assert not files(world.folder)
    await Release(world, "0001").restore()
    sqlite3.connect(world.database).execute("PRAGMA journal_mode=WAL").connection.close()
    before, waiting = files(world.folder), world.sandbox.updates.pending()
    [line] = await doctor()
    assert "will be migrated from 0001" in line
    assert files(world.folder) == before
    assert waiting and world.sandbox.updates.pending() == waiting
    assert {call.method for call in world.sandbox.calls} == {"getMe", "getWebhookInfo"}


@pytest.mark.sqlite_only
async def test_each_wrong_setting_gets_one_line_with_its_fix(stopped_world, doctor, tmp_path):
    closed, letter = f"127.0.0.1:{free_port()}", tmp_path / "letter.txt"
    letter.write_text("Dear Anna, " * 100)
    for settings, start, fix in [
        ({"token": ""}, "FAULT Settings", "@BotFather"),
        ({"backups": "-1"}, "FAULT Settings", "DURAK_BACKUPS"),
        ({"owners": "@olga"}, "FAULT Settings", "/admin"),
        ({"ownrs": "1"}, "FAULT Settings", "Rename it to DURAK_OWNERS"),
        ({"colour": "red"}, "note Settings", "no effect"),
        ({"token": f"1:{PASSWORD}"}, "FAULT Token", "@BotFather"),
        ({"api_url": f"http://{closed}"}, "FAULT Telegram", "HTTPS_PROXY"),
        ({"extra": {"ALL_PROXY": f"socks5://me:{PASSWORD}@{closed}"}}, "FAULT Telegram", "Check the proxy"),
        ({"database": tmp_path / "no" / "durak.db"}, "FAULT Database", "DURAK_DATABASE"),
        ({"database": letter}, "FAULT Database", "restore a backup"),
        ({"database": f"postgresql://me:{PASSWORD}@{closed}/durak"}, "FAULT Database", "the server runs"),
    ]:
        [line] = await doctor(**settings)
        assert line.startswith(start) and fix in line, settings


@pytest.mark.sqlite_only
async def test_it_reads_the_botfather_settings_and_the_webhook(stopped_world, doctor, listener):
    world, sandbox = stopped_world, stopped_world.sandbox
    sandbox.botfather |= {
        "can_join_groups": False,
        "can_read_all_group_messages": True,
        "supports_inline_queries": False,
    }
    groups, privacy, inline, webhook = await doctor(**listener.webhook())
    assert groups.startswith("FAULT") and "/setjoingroups" in groups
    assert privacy.startswith("note") and "/setprivacy" in privacy
    assert inline.startswith("note") and "/setinline" in inline
    assert "not registered" in webhook
    sandbox.botfather |= {
        "can_join_groups": True,
        "can_read_all_group_messages": False,
        "supports_inline_queries": True,
    }

    sandbox.webhook.set(f"{listener.hook}/{PASSWORD}", None, 1)
    assert "any other program" in (await doctor())[0]
    sandbox.webhook.set(listener.hook, SECRET, 1)
    assert await doctor(**listener.webhook()) == []
    anna = sandbox.add_user("Anna")
    anna.send(anna.chat, "/start")
    await world.until(lambda: "last_error_message" in sandbox.webhook.info())
    assert "FAULT Webhook Deliveries fail" in (await doctor(**listener.webhook()))[0]


async def test_it_finds_what_would_stop_a_start_on_this_database(world, doctor):
    await world.player()
    await world.stop()
    await world.db.sql("UPDATE identity SET bot_id = 5")
    assert "DURAK_REPLACES_BOT=5" in (await doctor())[0]
    assert await doctor(replaces_bot=5) == []
    await world.db.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in (await doctor())[0]
    await world.db.sql("DROP TABLE leases")
    assert "another program's tables" in (await doctor())[0]


@pytest.mark.sqlite_only
async def test_it_finds_a_full_disk_a_throwaway_disk_and_a_damaged_file(world, doctor, monkeypatch):
    await world.stop()
    await world.db.close()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        patch.setattr("os.path.ismount", lambda _: False)
        volume, room = await doctor({"container": "oci"})
    assert "Mount a volume" in volume and "no room for a backup" in room
    damage(Path(world.database))
    assert "estore a backup" in (await doctor())[0]


@pytest.mark.sqlite_only
async def test_an_address_that_cannot_be_listened_on_is_a_fault(doctor):
    assert await doctor(listen=f"127.0.0.1:{free_port()}") == []
    assert "Port" in doctor.subjects
    [line] = await doctor(listen=f"192.0.2.1:{free_port()}")  # Kept for examples, so no machine has it.
    assert line.startswith("FAULT Port DURAK_LISTEN cannot be used")


@pytest.mark.sqlite_only
async def test_it_reaches_the_live_table_at_its_public_address(stopped_world, doctor, listener):
    live = {"listen": listener.listen, "public_url": f"http://{listener.listen}"}
    main_app, page = await doctor(**live)
    assert main_app.startswith("note BotFather") and f"Main Mini App at http://{listener.listen}/table/" in main_app
    assert page.startswith("FAULT Live table") and "passed to DURAK_LISTEN" in page

    stopped_world.sandbox.botfather["has_main_web_app"] = True
    host, _, port = listener.listen.partition(":")

    site = Site(f"{live['public_url']}/table/", "en")
    async with listening(host, int(port), [web.get("/table/", site.page)], "a proxy that passes no socket"):
        assert "pass WebSocket upgrades" in (await doctor(**live))[0]
    await stopped_world.start(**live)
    assert await doctor(**live) == []
