"""Calendar months against plain recomputation from the games' records, in zones with awkward midnights."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module
from random import Random

import pytest
from sqlalchemy import delete

from benchmarks import history as past
from bot.model.events import GroupMoved
from bot.model.people import Group, Person
from bot.model.results.periods import Month
from bot.model.results.ranking import ranked
from bot.model.venue_id import GroupVenue
from bot.model.zones import zone_named
from bot.service.execute import execute
from bot.service.people import history
from bot.service.unit_of_work import UnitOfWork
from bot.storage.cluster.locks import LocksBusy
from bot.storage.database import schema
from bot.storage.database.documents import TableCache
from bot.storage.database.engine import open_database
from bot.storage.database.transaction import Transaction
from bot.storage.queries import club_months, erasure
from tests.storage.test_totals import CONFIG, NEW, OLD, PEOPLE, finish, line, stored_games

MIDNIGHTS = {
    "": ("2023-10-01 00:00", "2023-11-01 00:00"),
    "Asia/Kolkata": ("2023-09-30 18:30", "2023-10-31 18:30"),
    "UTC+05:07": ("2023-09-30 18:53", "2023-10-31 18:53"),
    "Europe/Berlin": ("2023-09-30 22:00", "2023-10-31 23:00"),
    "Australia/Lord_Howe": ("2023-09-30 13:30", "2023-10-31 13:00"),  # Summer time is half an hour.
    "Pacific/Kiritimati": ("2023-09-30 10:00", "2023-12-31 10:00"),
    "Pacific/Pago_Pago": ("2023-10-01 11:00", "2024-01-01 11:00"),
    "America/Asuncion": ("2023-10-01 04:00",),  # That month had no midnight,
    "America/Havana": ("2020-11-01 04:00", "2020-11-01 05:00"),  # and this one had two.
}
"""When months began, in UTC."""


async def check_months(tx, games, people, group):
    for zone in MIDNIGHTS:
        await tx.save_group(Group(group, "Club", "en", timezone=zone))
        months = [f"{datetime.fromtimestamp(game.at, zone_named(zone)):%Y-%m}" for game in games]
        assert months == [str(Month.at(game.at, zone)) for game in games]
        for month in {*months, "2019-01", "2022-06"}:
            played = [game for game, its in zip(games, months, strict=True) if its == month and not game.solo]
            lines = [line(played, user) for user in people if any(user in game.users for game in played)]
            found = await history.durak_counts(tx.sql, GroupVenue(group), month, time.time())
            assert [club.counts for club in found] == ([ranked(lines)] if lines else []), (zone, month)


async def test_each_month_equals_what_the_records_give_in_any_zone(database, monkeypatch):
    monkeypatch.setattr(erasure, "_SEATS_AT_ONCE", 3)
    random = Random(2)
    edges = [datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp() for zone in MIDNIGHTS.values() for at in zone]
    dates = sorted(edge + step for edge in edges for step in (-0.001, 0, 0, random.uniform(-1e6, 1e6)))
    async with open_database(database) as opened, opened.writing() as sql:
        games, tx = [], Transaction(sql, TableCache())
        for user, name in PEOPLE.items():
            await tx.save_person(Person(user, name, "en"))
        await tx.save_group(Group(OLD, "Club", "en"))
        await tx.flush()
        for number, date in enumerate(dates):
            work = UnitOfWork(tx, CONFIG, None, None, date, date)
            if number == 40:  # Ten games beat the news to the new id.
                await execute(work, GroupMoved(OLD, NEW))
            games.append(await finish(work, random, OLD if number < 30 else NEW, str(number)))
        assert {game.game.round.rules.teams for game in games} == {False, True}
        assert set(await sql.scalars(schema.results.select().with_only_columns(schema.results.c.kind))) == {
            "counted",
            "kicked",
            "solo",
        }
        await erasure.begin(tx, 1, dates[-1])
        await tx.flush()
        await check_months(tx, games, PEOPLE.keys() - {1}, NEW)

        # The migration arrives at the same rows, though the erased person's seats are not all cleared yet.
        rows = schema.past_totals.select().order_by("user_id", "club", "at")
        kept = (await sql.execute(rows)).all()
        await sql.execute(delete(schema.past_totals))
        migration = import_module("bot.storage.database.migrations.versions.0007_champions")
        await sql.execute(migration._PAST_TOTALS, {"first": 0, "last": 2**63 - 1})
        assert (await sql.execute(rows)).all() == kept


@pytest.mark.sqlite_only
async def test_the_months_of_the_first_releases_games_are_counted(database):
    past.build(database, [past.Club(OLD, PEOPLE, games=30, days=150)])
    async with open_database(database) as opened, opened.writing() as sql:
        games = [replace(game, group=OLD) for game in await stored_games(sql)]
        await check_months(Transaction(sql, TableCache()), games, PEOPLE, OLD)


async def test_a_month_begins_once_in_a_club_and_never_again(database):
    async with open_database(database) as opened:
        async with opened.writing() as sql:
            assert await club_months.begin(Transaction(sql, TableCache()), "-1", Month(2027, 1))
            if "://" in database:  # Another worker, whose game in another topic ends at the same moment.
                async with open_database(database) as other, other.writing() as its:
                    with pytest.raises(LocksBusy):
                        await club_months.begin(Transaction(its, TableCache()), "-1", Month(2027, 1))
        async with opened.writing() as sql:
            tx = Transaction(sql, TableCache())
            begun = [await club_months.begin(tx, "-1", Month(2027, 1).plus(step)) for step in (0, -1, 0, 1)]
            assert begun == [False, False, False, True]
