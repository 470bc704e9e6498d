"""What the bot meets on its host: Compose's health check, the limit on open files, its address and its version."""

import asyncio
import os
import re
import resource
import sys
from pathlib import Path

import aiohttp
import pytest
from typer.testing import CliRunner

from bot import open_files
from bot.cli import cli

ROOT = Path(__file__).parents[2]


@pytest.mark.sqlite_only
async def test_composes_health_check_goes_past_a_proxy(stopped_world, listener):
    files = (ROOT / name for name in ("compose.yaml", "compose.workers.yaml"))
    [code] = {re.search(r'\[CMD, python, -c, "(.*)"\]', file.read_text())[1] for file in files}
    command = sys.executable, "-c", code.replace("127.0.0.1:8080", listener.listen)
    environment = os.environ | {"http_proxy": stopped_world.sandbox.url, "no_proxy": ""}
    await stopped_world.start(listen=listener.listen)
    await stopped_world.player()
    assert await (await asyncio.create_subprocess_exec(*command, env=environment)).wait() == 0


@pytest.mark.parametrize(("hard", "raised"), [(4096, 4096), (resource.RLIM_INFINITY, 10_240)], ids=["Linux", "macOS"])
def test_the_limit_on_open_files_is_raised_as_far_as_the_system_allows(monkeypatch, hard, raised):
    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    open_files.raise_limit()
    assert asked == [(raised, hard)]


def test_the_version_is_the_changelogs_newest():
    newest = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert CliRunner().invoke(cli, ["--version"]).output == f"durak-bot {newest}\n"


@pytest.mark.sqlite_only
async def test_the_live_tables_address_works_without_its_last_slash(stopped_world, listener):
    await stopped_world.start(listen=listener.listen, public_url="https://durak.invalid/games")
    async with aiohttp.request("GET", f"http://{listener.listen}/games/table?id=7") as response:
        assert (response.status, response.url.path_qs) == (200, "/games/table/?id=7")
