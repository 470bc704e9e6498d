"""The database of a bot that has been popular for years, made in bulk."""

import contextlib
import os
import sqlite3
import time
from pathlib import Path
from random import Random

from bot.clock import DAY
from bot.service.finishing import finish_if_over
from bot.service.work import Config, Work, use_case
from bot.storage.database import open_database
from bot.storage.documents import TableCache
from bot.storage.transaction import Transaction
from bot.tables import lifecycle, lobby, play, showing
from bot.tables.options import Options, Timing
from bot.tables.people import Group, Person
from bot.tables.venue import GroupVenue
from engine.players.simple import lowest
from engine.view import View

BIG_CLUB_SHARE = 100
"""One game in this many was played by the big club."""
_SAMPLES = 200
_GAMES_A_CLUB = 50
_MEMBERS = 20
_FIRST_PERSON, _FIRST_GROUP = 1_000_000, -1_000_000  # Clear of the sandbox's ids.

# Games are numbered in the order of their ids and spread evenly over all ids, as random ones would be.
# Club 0 is the big one. Each game is between two of its club's members.
_COPIES = f"""
    CREATE TEMP TABLE copies AS
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :games)
    SELECT printf('%012x', n * ((1 << 48) / :games)) AS id, 1 + abs(random()) % {_SAMPLES} AS sample,
        iif(n % {BIG_CLUB_SHARE} = 0, 0, 1 + abs(random()) % :clubs) AS club,
        abs(random()) % {_MEMBERS} AS member, :now - {DAY} * (1 + abs(random()) % 1000) - n % 3600 AS at
    FROM numbers
"""
_CHAT = f"iif(copies.club = 0, :big_club, {_FIRST_GROUP} - copies.club)"
_SERIES = f"printf('%06x%06x', copies.club, copies.at / {100 * DAY})"
_FILL = (
    "CREATE TEMP TABLE sample_games AS SELECT id, options, record FROM games",
    "CREATE TEMP TABLE sample_results AS SELECT sample_games.rowid AS sample, seat, kind, durak"
    " FROM results JOIN sample_games ON id = game_id",
    "CREATE INDEX temp.by_sample ON sample_results (sample)",
    "DELETE FROM games",
    "DELETE FROM results",
    _COPIES,
    f"""INSERT INTO games (id, venue, series, finished_at, options, record)
        SELECT copies.id, {_CHAT} || '/0', {_SERIES}, at, options, record
        FROM copies CROSS JOIN sample_games ON sample_games.rowid = sample""",
    f"""INSERT INTO results (game_id, seat, user_id, number, club, series, kind, durak, finished_at)
        SELECT id, seat, {_FIRST_PERSON} + club * {_MEMBERS} + (member + seat) % {_MEMBERS}, 0,
            {_CHAT}, {_SERIES}, kind, durak, at
        FROM copies CROSS JOIN sample_results USING (sample)""",
    """INSERT OR IGNORE INTO people (id, name, language, language_chosen, picture, reachable, guest)
        SELECT DISTINCT user_id, 'Player ' || user_id, 'en', 0, 0, 1, 1 FROM results ORDER BY user_id""",
    "DELETE FROM series_totals",
    """INSERT INTO series_totals (series, kind, user_id, level, number, durak, games)
        SELECT series, kind, user_id, '', 0, sum(durak), count(*) FROM results GROUP BY series, kind, user_id""",
    "DELETE FROM screens WHERE table_id IN (SELECT id FROM tables WHERE venue IS NULL)",
    "DELETE FROM tables WHERE venue IS NULL",
    "UPDATE screens SET shown = wanted",
)


async def build(path: Path, *, games: int, idle_tables: int, big_club: int) -> None:
    """Real games played by the bot's own code, the finished ones then copied until there are `games`."""
    random = Random(1)
    async with open_database(str(path)) as database, database.writing() as connection:
        work = Work(
            Transaction(connection, TableCache(), ""), Config(Timing(DAY), "en", None), time.time(), time.time()
        )
        for number in range(_SAMPLES + idle_tables):
            await _add_table(work, number, None if number < _SAMPLES else random.randrange(30))
        await work.tx.flush()
    _multiply(path, games, big_club)


@use_case
async def _add_table(work: Work, number: int, moves: int | None) -> None:
    """A game at a day a move, played for `moves` or to its end."""
    group = Group(_FIRST_GROUP - 1 - number, f"Club {number}", "en")
    await work.tx.save_group(group)
    table = work.add(lifecycle.open_lobby(GroupVenue(group.id), Options(pace=DAY), work.now))
    showing.follow_group(table, group)
    for seat in range(2):
        id_ = _FIRST_PERSON + (1 + number) * _MEMBERS + seat
        person = Person(id_, f"Player {id_}", "en", reachable=True, guest=True)
        await work.tx.save_person(person)
        lobby.sit(table, person.id, person.name, work.now)
        showing.follow_person(table, person)
    lifecycle.deal(table, table.id, None, work.now)
    while table.game.result is None and table.turn - 1 != moves:
        play.move(table, lowest(View.of(table.game, table.game.to_act)), work.config.timing, work.now)
    await finish_if_over(work, table)


def _multiply(path: Path, games: int, big_club: int) -> None:
    values = {"games": games, "clubs": games // _GAMES_A_CLUB + 1, "big_club": big_club, "now": time.time()}
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as sql:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-200000"):
            sql.execute(f"PRAGMA {pragma}")
        indexes = sql.execute(
            "SELECT name, sql FROM sqlite_schema"
            " WHERE type = 'index' AND tbl_name IN ('games', 'results') AND sql IS NOT NULL"
        ).fetchall()
        for name, _ in indexes:  # Sorting once is far quicker than a million inserts in random places.
            sql.execute(f"DROP INDEX {name}")
        for statement in _FILL:
            sql.execute(statement, values)
        for _, statement in indexes:
            sql.execute(statement)
    with path.open("rb") as file:  # Or the kernel would write it out during the measurement.
        os.fsync(file.fileno())
