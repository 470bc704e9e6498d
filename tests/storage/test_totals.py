"""The running totals against plain recomputation from the games' records."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from random import Random

from sqlalchemy import select, text

from benchmarks import history as past
from bot.clock import DAY, HOUR
from bot.model.events import GroupMoved
from bot.model.lobby.dealing import new_table_id
from bot.model.options import Options, Timing
from bot.model.people import Group, Person
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.periods import PERIODS
from bot.model.results.ranking import ranked
from bot.model.results.stats import ONE_LOSS, Count
from bot.model.seat import Player, Presence, Seat
from bot.model.venue_id import GroupVenue
from bot.service.execute import execute, whole_or_not_at_all
from bot.service.people import history
from bot.service.unit_of_work import Config, UnitOfWork
from bot.storage.database import schema
from bot.storage.database.documents import TableCache
from bot.storage.database.engine import open_database
from bot.storage.database.transaction import Transaction
from bot.storage.queries import erasure, friends
from engine.cards import Card, parse_cards
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level
from engine.record import Record
from engine.rules import Rules

OLD, NEW, OTHER = -1, -1001, -2
PEOPLE = {user: f"Player {user}" for user in range(1, 11)}
CONFIG = Config("durak_bot", Timing(60), "en", None)


@dataclass
class Played:
    group: int
    series: str
    at: float
    users: list[int | None]
    """None for a seat that is counted for nobody."""
    solo: bool
    record: dict
    tallies_epaulettes: bool = True

    @cached_property
    def game(self):
        return Record.read(self.record).game

    def outcome(self, user):
        """Whether they were the durak, their chance of it, and their epaulettes."""
        seat, game = self.users.index(user), self.game
        lost, end = seat in game.result.losers, list(game.events())[-1]
        lowest = {24: 9, 36: 6}[game.round.rules.deck]
        given = sum(card.rank == lowest and answer is None for card, answer in end.pairs)
        given *= lost and end.taken and end.defender == seat and self.tallies_epaulettes
        return lost, Fraction(1, 2 if game.round.rules.teams else len(self.users)), min(given, 2)

    def are_partners(self, user, other):
        return self.game.round.rules.teams and (self.users.index(user) - self.users.index(other)) % 2 == 0


def line(games, user):
    lost, chances, given = zip(*(game.outcome(user) for game in games if user in game.users), strict=True)
    return Count(Player(user, PEOPLE[user]), sum(lost), len(lost), sum(chances) * ONE_LOSS, sum(given))


def drawn_game(rules, players):
    hands = tuple(map(parse_cards, ("9s", "10s", "10d", "9d")[:players]))
    game = RecordedGame.begin(Deal(rules, hands, (), Card.parse("9h"), 0))
    for move in ("0 attack 9s", "1 beat 9s 10s", "3 attack 9d", "2 beat 9d 10d")[:players]:
        game = game.after(Move.parse(move))
    return game


async def finish(work, random, group, series):
    """A game of random moves, perhaps with partners, perhaps with a computer, perhaps with someone kicked."""
    teams = random.random() < 0.4
    people = random.choice((1, 2, 3, 4, 4, 6) if teams else (1, 2, 2, 3))
    seats = [Seat(Player(user, PEOPLE[user])) for user in random.sample(list(PEOPLE), people)]
    solo = people == 1
    if people >= 3 and random.random() < 0.5:
        seats[0] = replace(seats[0], presence=Presence.KICKED)
    computers = max(0, 4 - people) if teams else solo or random.random() < 0.3
    # The second computer at a solo game is the person's partner, whose level is not the one played against.
    seats += [Seat(Player(level=Level.STRONG if n == 1 else Level.EASY, number=n + 1)) for n in range(computers)]
    options = Options(Rules(deck=36 if people == 6 else 24, teams=teams))
    game = RecordedGame.begin(Deal.shuffled(options.rules, len(seats), random))
    if len(seats) == (4 if teams else 2) and random.random() < 0.1:  # Random moves hardly ever end in a draw.
        game = drawn_game(options.rules, len(seats))
    while not game.position.result:
        game = game.after(random.choice(game.position.legal_moves()))
    where = {"id": new_table_id(), "venue": GroupVenue(group), "series": series}
    async with whole_or_not_at_all(work):
        work.save(
            GameTable(**where, options=options, seats=tuple(seats), game=game, since=work.now, dealt_at=work.date)
        )
    share_a_loss = game.position.result.losers if teams else ()
    users = [
        None if seat.presence is Presence.KICKED and index not in share_a_loss else seat.user
        for index, seat in enumerate(seats)
    ]
    return Played(NEW if group == OLD else group, series, work.date, users, solo, game.record.write())


async def stored_games(sql):
    seats = defaultdict(list)
    for row in await sql.execute(select(schema.results).order_by("seat")):
        seats[row.game_id].append(row.user_id)
    return [
        Played(NEW, row.series, row.finished_at, seats[row.id], False, json.loads(row.record), False)
        for row in await sql.execute(select(schema.games).order_by("finished_at"))
    ]


async def check_counts(sql, games, people, group, now):
    counted = [game for game in games if game.group == group and not game.solo]
    periods = {
        "tonight": [game for game in counted if game.series == counted[-1].series],
        "week": [game for game in counted if game.at >= now - 7 * DAY],
        "month": [game for game in counted if game.at >= now - 30 * DAY],
        "all": counted,
    }
    for period in PERIODS:
        lines = [line(periods[period], user) for user in people if any(user in game.users for game in periods[period])]
        found = await history.durak_counts(sql, GroupVenue(group), period, now)
        assert [club.counts for club in found] == ([ranked(lines)] if lines else []), period


async def check_stats(sql, games, people, user, group):
    stats = await history.stats(sql, Player(user, PEOPLE[user]), group and GroupVenue(group))
    mine = [game for game in games if user in game.users and group in (None, game.group)]
    counted, solo = [game for game in mine if not game.solo], [game for game in mine if game.solo]
    assert stats.counted.count == line(counted, user)
    assert stats.solo == ({Level.EASY: replace(line(solo, user), expected=0)} if solo else {})
    runs = [len(list(run)) * (-1 if lost else 1) for lost, run in groupby(game.outcome(user)[0] for game in counted)]
    assert (stats.counted.streak, stats.counted.best_streak) == (runs[-1], max(0, *runs))
    against, beside = defaultdict(list), defaultdict(list)
    for game in counted:
        for other in (people - {user}) & set(game.users):
            (beside if game.are_partners(user, other) else against)[other].append(game)
    partners = [replace(line(both, other), expected=0, epaulettes=0) for other, both in sorted(beside.items())]
    assert stats.best_partner == min(partners, key=lambda each: (2 * each.durak - each.games, -each.games))
    if group is None:
        listed = await friends.rivalries(sql, user, len(PEOPLE))
        assert {each.rival.user: (each.games, each.together) for each in listed} == {
            other: (len(against.get(other, ())), len(beside.get(other, ()))) for other in {*against, *beside}
        }
    most = sorted(against, key=lambda other: (-len(against[other]), other))[: history.RIVALS_LISTED]
    assert [rivalry.rival.user for rivalry in stats.rivals] == most
    for other, rivalry in zip(most, stats.rivals, strict=True):
        both = against[other]
        assert (rivalry.games, rivalry.mine, rivalry.theirs) == (
            len(both),
            *(line(both, u).durak for u in (user, other)),
        )


async def test_every_figure_equals_what_the_records_give(database, monkeypatch):
    monkeypatch.setattr(erasure, "_SEATS_AT_ONCE", 7)
    if "://" not in database:
        past.build(database, [past.Club(OLD, PEOPLE, games=60, days=40)])
    random, now, series = Random(1), time.time(), 0
    async with open_database(database) as opened, opened.writing() as sql:
        games, tx = await stored_games(sql), Transaction(sql, TableCache())
        if games:
            await check_counts(sql, [replace(game, group=OLD) for game in games], PEOPLE, OLD, now)
        for user, name in PEOPLE.items():
            await tx.save_person(Person(user, name, "en"))
        await tx.save_group(Group(OLD, "Club", "en"))
        await tx.flush()

        for number in range(200):
            gap = random.choice([HOUR] * 6 + [2 * DAY])
            now, series = now + gap, series + (gap > HOUR)
            work = UnitOfWork(tx, CONFIG, None, None, now, now)
            if number == 170:  # Ten games beat the news to the new id.
                await execute(work, GroupMoved(OLD, NEW))
            group = OTHER if number % 4 == 0 else OLD if number < 160 else NEW
            games.append(await finish(work, random, group, f"{series} {group == OTHER}"))
        drawn = [game for game in games[-200:] if game.record["result"]["durak"] is None]
        assert {game.game.round.rules.teams for game in drawn} == {False, True}
        assert any(line(games, user).epaulettes for user in PEOPLE)
        kicked_partners = select(schema.results.c.kind).where(text("kicked = 1 AND side IS NOT NULL"))
        assert set(await sql.scalars(kicked_partners)) == {"counted", "kicked"}

        await erasure.begin(tx, 1, now)
        await tx.flush()
        while await erasure.clear_seats(tx, 1, now):
            pass
        for table in ("results", "totals", "past_totals", "rivals", "(SELECT rival AS user_id FROM rivals) AS r"):
            assert not (await sql.execute(text(f"SELECT 1 FROM {table} WHERE user_id = 1"))).all()

        people = PEOPLE.keys() - {1}
        for group in (NEW, OTHER):
            for later in (0, 3 * DAY, 20 * DAY):
                await check_counts(sql, games, people, group, now + later)
        for user in (2, 3, 4):
            for group in (NEW, None):
                await check_stats(sql, games, people, user, group)
        assert {club.venue.group for club in await history.durak_counts(sql, 2, "all", now)} == {NEW, OTHER}
