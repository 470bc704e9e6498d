import shutil

import pytest
from playwright.async_api import expect

from tests.conftest import skip_unless
from tests.support.browser import PATIENCE_MS
from tests.support.table_page import chromium_phones


@pytest.fixture
def database(tmp_path):
    """The page cannot tell one kind from another."""
    return str(tmp_path / "durak.db")


@pytest.fixture
async def phones():
    skip_unless(shutil.which("chromium"), "chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with chromium_phones() as phones:
        yield phones
    assert not phones.errors


@pytest.fixture
async def world(stopped_world, phones):
    """The pace is so slow that no clock runs out, and the lead attacker always says Done."""
    await stopped_world.start(**phones.settings, turn_seconds=300)
    return stopped_world
