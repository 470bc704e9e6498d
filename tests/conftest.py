import logging
import os

import pytest

from bot.tables import seat_plan
from engine.cards import Card, parse_cards
from engine.deal import Deal, first_opener
from tests.support import postgres as server
from tests.support.world import World


def skip_unless(present, reason):
    """Skips, except in CI, which installs everything and so must run everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def postgres():
    skip_unless(server.programs(), "PostgreSQL is not installed")
    with server.Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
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
