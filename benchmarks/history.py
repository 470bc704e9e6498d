"""A long past, written as the first schema had it. A newer bot migrates it when it starts."""

import contextlib
import heapq
import json
import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from random import Random

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, NullPool, create_engine

from engine.deal import Deal
from engine.players.simple import lowest
from engine.record import Record
from engine.rules import Rules
from engine.view import View

_FIRST_PERSON, _FIRST_GROUP = 1_000_000, -1_000_000  # Clear of the sandbox's ids.
_DAY = 24 * 60 * 60
_BOT = Path(__file__).parent.parent / "bot"
_TABLE_SIZES = (2, 2, 3, 3, 4, 6)
_OPTIONS = json.dumps({"rules": asdict(Rules()), "places": False, "next_lead": "after_durak", "pace": None})


@dataclass(frozen=True)
class Club:
    group: int
    people: Mapping[int, str]
    games: int
    days: float = 1000
    """The games are spread over this many, up to `days_ago`."""
    games_a_series: int = 10
    regular: bool = False
    """Whether the first person plays nine games in ten."""
    days_ago: float = 0


def small_clubs(games: int) -> list[Club]:
    """Of eight people and a hundred games each."""
    clubs = []
    for number in range(1, games // 100 + 1):
        first = _FIRST_PERSON + 100 * number
        clubs.append(Club(_FIRST_GROUP - number, {id_: f"Player {id_}" for id_ in range(first, first + 8)}, 100))
    return clubs


def build(path: str | Path, clubs: Sequence[Club]) -> None:
    """Copies of 120 real games, between people drawn at random. As in life, ids are random and rows by time."""
    with create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(next(_BOT.rglob("migrations/env.py")).parent))
        command.upgrade(config, "0001")

    random = Random(1)
    samples = [_sample(seats, random) for seats in _TABLE_SIZES * 20]
    played = heapq.merge(*(_games(club, random) for club in clubs))
    with contextlib.closing(sqlite3.connect(path)) as sql, sql:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-400000"):
            sql.execute(f"PRAGMA {pragma}")
        people = {id_: name for club in clubs for id_, name in club.people.items()}
        sql.executemany("INSERT INTO people VALUES (?, ?, 'en', 0, 0, 1, 1)", people.items())
        while batch := list(islice(played, 10_000)):
            games, results = [], []
            for at, group, series, players in batch:
                id_, (record, seats, durak) = f"{random.getrandbits(48):012x}", random.choice(samples)
                games.append((id_, f"{group}/0", series, at, _OPTIONS, record))
                for seat, user in enumerate(players[:seats]):
                    results.append((id_, seat, user, str(group), series, seat == durak, at))
            sql.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", games)
            sql.executemany("INSERT INTO results VALUES (?, ?, ?, NULL, 0, ?, ?, 'counted', ?, ?)", results)
    with Path(path).open("rb") as file:  # Or the kernel would write it out during the measurement.
        os.fsync(file.fileno())


def _sample(seats: int, random: Random) -> tuple[str, int, int | None]:
    deal = Deal.shuffled(Rules(), seats, random)
    game = deal.start()
    while game.result is None:
        game = game.apply(lowest(View.of(game, game.to_act)))
    return json.dumps(Record.of(deal, game, salt=random.randbytes(16).hex()).write()), seats, game.result.durak


def _games(club: Club, random: Random) -> Iterator[tuple[float, int, str, list[int]]]:
    """Each game's time, group, series and six people, of whom the first sit down."""
    now, (first, *others), series = time.time() - club.days_ago * _DAY - random.random(), club.people, ""
    for number in range(club.games):
        if number % club.games_a_series == 0:
            series = f"{random.getrandbits(48):012x}"
        players = random.sample(others, 6)
        if random.random() < (0.9 if club.regular else 6 / len(club.people)):
            players[random.randrange(2 if club.regular else 6)] = first
        yield now - club.days * _DAY * (1 - (number + 1) / club.games), club.group, series, players
