"""The database of a bot that has been popular for years, made in bulk."""

import time
from pathlib import Path
from random import Random

from bot.storage.memory import Memory
from sqlalchemy import update

from benchmarks import history
from bot.clock import DAY
from bot.service import venues
from bot.service.work import Config, Work, use_case
from bot.storage.database import open_database
from bot.storage.documents import TableCache
from bot.storage.schema import screens
from bot.storage.transaction import Transaction
from bot.tables import lifecycle, lobby, play, showing
from bot.tables.options import Options, Timing
from bot.tables.people import Group, Person
from bot.tables.venue import GroupVenue
from engine.players.simple import lowest
from engine.view import View

BIG_CLUB_SHARE = 100
"""One game in this many was played by the big club."""


async def build(path: Path, *, games: int, idle_tables: int, big_club: int) -> None:
    """Finished games, and open ones played by the bot's own code."""
    big = history.Club(big_club, history.members(0, 12), games // BIG_CLUB_SHARE)
    history.build(path, [big, *history.small_clubs(games - big.games)])
    random = Random(1)
    async with open_database(str(path)) as database, database.writing() as connection:
        work = Work(
            Transaction(connection, TableCache(), Memory(), ""),
            Config(Timing(DAY), "en", None),
            time.time(),
            time.time(),
        )
        for number in range(1, idle_tables + 1):
            await _add_table(work, number, random.randrange(20))
        await work.tx.flush()
        await connection.execute(update(screens).values(shown=screens.c.wanted))


@use_case
async def _add_table(work: Work, number: int, moves: int) -> None:
    """A game at a day a move, too young to be over."""
    group = Group(history.FIRST_GROUP - number, f"Club {number}", "en")
    await work.tx.save_group(group)
    table = work.add(lifecycle.open_lobby(GroupVenue(group.id), Options(pace=DAY), work.now))
    showing.follow_group(table, group)
    for id_, name in history.members(number, 2).items():
        person = Person(id_, name, "en", reachable=True, guest=True)
        await work.tx.save_person(person)
        lobby.sit(table, person, work.now)
    await venues.deal(work, table)
    for _ in range(moves):
        table.asking = False  # Throwers take turns here, as the record has it.
        play.move(table, lowest(View.of(table.game, table.game.to_act)), work.config.timing, work.now)
