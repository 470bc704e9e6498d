import gc
import logging
import os

import pytest

from bot.model.lobby import seat_plan
from engine.cards import Card, parse_cards
from engine.deal import Deal, first_opener
from tests.support import postgres as server
from tests.support.template_database import copy_template
from tests.support.world import World


def pytest_configure(config):
    """A run that names no file, test or marker is the quick one."""
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not (
        config.option.markexpr or config.option.keyword
    ):
        config.option.markexpr = "not slow"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each bot that a test starts would compile its libraries anew.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin, on cores that other tests need.


def pytest_report_header(config):
    return "The slow tests are left out. .ci/run --all runs them." if config.option.markexpr == "not slow" else []


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so the garbage collector need not walk it again and again.


def skip_unless(present, reason):
    """Skips, except in CI, which installs everything and so must run everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def postgres():
    skip_unless(server.programs(), "PostgreSQL is not installed")
    with server.Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """Where a new, empty database is. Tests marked `sqlite_only` get no other kind."""
    if request.param == "sqlite":
        return str(tmp_path / "durak.db")
    return request.getfixturevalue("postgres").new_database()


def pytest_collection_modifyitems(items):
    def wanted(item):
        kind = item.callspec.params.get("database") if hasattr(item, "callspec") else None
        return not (kind == "postgresql" and item.get_closest_marker("sqlite_only"))

    items[:] = filter(wanted, items)


@pytest.fixture
async def stopped_world(database, tmp_path, caplog):
    """A sandbox and a database, with no bot yet. The test fails if the bot logs an error it does not expect."""
    async with World(database, tmp_path) as world:
        yield world
    records = [record for when in ("setup", "call", "teardown") for record in caplog.get_records(when)]
    errors = [logging.Formatter().format(record) for record in records if record.levelno >= logging.ERROR]
    assert not [error for error in errors if not any(expected in error for expected in world.expected_errors)]


@pytest.fixture
async def world(stopped_world):
    """With the bot running. To see it set up a database by itself, start a `stopped_world`."""
    if not stopped_world.db.is_postgres:
        copy_template(stopped_world.database)
    await stopped_world.start()
    return stopped_world


@pytest.fixture
async def inline_world(stopped_world):
    """A `world` whose bot is in inline mode."""
    stopped_world.sandbox.botfather["supports_inline_queries"] = True
    if not stopped_world.db.is_postgres:
        copy_template(stopped_world.database)
    await stopped_world.start()
    return stopped_world


@pytest.fixture(autouse=True)
def seats_in_the_order_of_joining(request, monkeypatch):
    """So that a test can say who holds which hand. Those marked `random_seats` keep the draw."""
    if not request.node.get_closest_marker("random_seats"):
        monkeypatch.setattr(seat_plan, "draw_order", list)


@pytest.fixture
def stack(monkeypatch):
    """Call it to fix the next deals. Cards left out are discards; with `leader=None` the bot chooses."""

    def fix(*hands, stock="", trump="9h", leader=0):
        cards = tuple(map(parse_cards, hands))
        turned_up = Card.parse(stock.split()[-1] if stock else trump)

        def shuffled(rules, players, random, asked=None):
            opener = next(seat for seat in (leader, asked, first_opener(cards, turned_up)) if seat is not None)
            return Deal(rules, cards, parse_cards(stock), turned_up, opener)

        monkeypatch.setattr(Deal, "shuffled", shuffled)

    return fix
