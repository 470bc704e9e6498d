"""One group's long past, written as the first schema had it. A newer bot migrates it when it starts."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, NullPool, create_engine

from bot.sandbox import User

_GAMES_A_SERIES = 20
_SECONDS_A_GAME = 600
_RULES = {
    "deck": 36,
    "transfer": False,
    "throwers": "all",
    "first_bout": 6,
    "lead": "several",
    "ask_again": True,
    "throw_after_take": True,
    "draws": True,
    "shed": False,
}
_OPTIONS = {"rules": _RULES, "places": False, "next_lead": "after_durak", "pace": None}
_RECORD = {
    "format": 1,
    "hands": ["8s", "6d 7d"],
    "stock": "",
    "trump": "Qh",
    "leader": 0,
    "moves": ["0 attack 8s", "1 take"],
    "result": {"durak": 1, "out": [0]},
}
_RESULTS = """
    INSERT INTO results (game_id, seat, user_id, number, club, series, kind, durak, finished_at)
    SELECT id, :seat, iif(:seat, durak, winner), 0, :club, series, 'counted', :seat, at FROM played
"""


def build(path: Path, checkout: Path, group: int, people: Sequence[User], games: int) -> None:
    """Games of two, between people drawn at random."""
    with create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(checkout / "bot" / "storage" / "migrations"))
        command.upgrade(config, "0001")

    random, ids, now = Random(1), [person.id for person in people], time.time()
    played = (
        (f"{n:012x}", f"{n // _GAMES_A_SERIES:012x}", now - (games - n) * _SECONDS_A_GAME, *random.sample(ids, 2))
        for n in range(games)
    )
    with contextlib.closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("PRAGMA cache_size=-200000")
        sql.executemany(
            "INSERT INTO people (id, name, language, language_chosen, picture, reachable, guest)"
            " VALUES (?, ?, 'en', 0, 0, 1, 1)",
            [(person.id, person.name) for person in people],
        )
        sql.execute("CREATE TEMP TABLE played (id, series, at, winner, durak)")
        sql.executemany("INSERT INTO played VALUES (?, ?, ?, ?, ?)", played)
        sql.execute(
            "INSERT INTO games (id, venue, series, finished_at, options, record)"
            " SELECT id, ?, series, at, ?, ? FROM played",
            (f"{group}/0", json.dumps(_OPTIONS), json.dumps(_RECORD)),
        )
        sql.executemany(_RESULTS, [{"seat": seat, "club": str(group)} for seat in (0, 1)])
