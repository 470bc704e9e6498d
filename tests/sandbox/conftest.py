from types import SimpleNamespace

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from bot.tools.sandbox import Sandbox


@pytest.fixture
def clock():
    return SimpleNamespace(now=1_800_000_000.0)


@pytest.fixture
async def sandbox(clock):
    async with Sandbox(now=lambda: clock.now, log_calls=True) as sandbox:
        yield sandbox


@pytest.fixture
async def bot(sandbox):
    # Loading the certificate store for each client would take most of the tests' time.
    first, second = (HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False}) for _ in range(2))
    async with Bot(sandbox.token, f"{sandbox.url}/bot", request=first, get_updates_request=second) as bot:
        yield bot


@pytest.fixture
def anna(sandbox):
    return sandbox.add_user("Anna")


@pytest.fixture
def group(sandbox, anna):
    return sandbox.add_group("Friends", [anna])
