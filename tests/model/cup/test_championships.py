"""What holds of every championship, over 2,000 seeded ones with people who come and go."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from bot.model.cup import standings
from bot.model.cup.points import POINT
from bot.model.lobby import seat_plan
from bot.model.options import Options
from bot.model.seat import Presence
from engine.record import Record
from engine.state import BoutEnd
from tests.support.cups import Evening


def any_evening(random):
    changes = {"rounds": str(random.choice([1, 1, 2, 2, 3, 3, random.randint(1, 10)]))}
    changes |= {"draws": random.choice(["on", "off"]), "table_size": random.choice("2345666")}
    options = Options().with_changes(changes | {"teams": random.choice(["off"] * 4 + ["on"])})
    most = seat_plan.capacity(options, in_group=True) if random.random() < 0.1 else 8
    people = random.choice([4, 6]) if options.rules.teams else min(most, random.randint(2, most + 2))
    return Evening(people, options, random, unrest=random.choice([0, 0.1, 0.3]))


@pytest.fixture(autouse=True)
def seats_in_the_order_of_joining(monkeypatch):
    """Here they are drawn after all, from a seed."""
    random = Random(0)
    monkeypatch.setattr(seat_plan, "draw_order", lambda seats: random.sample(seats, len(seats)))


@pytest.mark.slow
def test_2000_championships():
    """One test, so that they are played once however the tests are shared out."""
    random = Random(0)
    evenings = [(evening := any_evening(random), evening.play()) for _ in range(2000)]
    each_ends_whatever_people_do(evenings)
    points_equal_a_recomputation_from_the_records(evenings)
    nobody_plays_twice_in_a_round_or_at_too_large_a_table(evenings)
    leaving_never_pays(evenings)
    the_champion_stayed_and_won_the_final_if_there_was_one(evenings)


def by_the_record(table):
    """Each seat's points, by other means than the model's: the mean of the places that it may be said to hold."""
    record = Record.read(table.game.record.write())
    result, seats = record.game.result, range(len(table.seats))
    if record.deal.rules.teams:
        due = [5 if not (result and result.losers) else 0 if seat in result.losers else 10 for seat in seats]
    else:
        bouts = [event.out for event in record.game.events() if isinstance(event, BoutEnd) and event.out]
        level = bouts.pop() if result and result.durak is None and not any(record.game.hands) else ()
        last = [result.durak] if result and result.durak is not None else []
        order = [seat for out in bouts for seat in out if seat not in last]
        level = level or [seat for seat in seats if seat not in order + last]
        worth = [10 - Fraction(10 * place, len(seats) - 1) for place in seats]
        shared = worth[len(order) : len(order) + len(level)]
        due = [worth[order.index(s)] if s in order else sum(shared) / len(shared) if s in level else 0 for s in seats]
    return [0 if seat.presence.stand_in else points for seat, points in zip(table.seats, due, strict=True)]


def each_ends_whatever_people_do(evenings):
    for evening, cup in evenings:
        assert not cup.running
        assert 1 <= len(cup.played) <= evening.options.rounds
        if not evening.happened:
            several = len(cup.played[0]) > 1
            assert (len(cup.played), cup.final is not None) == (evening.options.rounds, several)
    events = {"cancelled", "cut short", "erased", "joined", "left", "too few came back"}
    assert set().union(*(each.happened for each, _ in evenings)) == events | {p for p in Presence if p.stand_in}
    assert {each.people for each, _ in evenings} >= {2, 30}
    results = [table.game.position.result for evening, _ in evenings for table in evening.games.values()]
    assert sum(bool(result and not result.losers) for result in results) > 100


def points_equal_a_recomputation_from_the_records(evenings):
    for evening, cup in evenings:
        due = {number: [0] * len(cup.played) for number in range(len(cup.entrants))}
        for round_, games in enumerate(cup.played):
            for game in games:
                table = evening.games[game.table]
                for number, seat, points in zip(game.seats, table.seats, by_the_record(table), strict=True):
                    assert cup.entrants[number].user in (seat.user, None) or cup.is_match
                    due[number][round_] = points
        for line in standings.standings(cup):
            theirs = [max(each) for each in zip(*(due[number] for number in line.entrants), strict=True)]
            assert [Fraction(points, POINT) for points in line.by_round] == theirs


def nobody_plays_twice_in_a_round_or_at_too_large_a_table(evenings):
    for evening, cup in evenings:
        for games in cup.played:
            seats = [seat for game in games for seat in game.seats]
            assert len(seats) == len(set(seats))
            assert all(2 <= len(game.seats) <= max(3, evening.options.largest_table) for game in games)


def having_left(cup, entrant, from_round):
    """The same evening, had they walked out of that round's game."""

    def without(game):
        points = (0 if seat == entrant else each for seat, each in zip(game.seats, game.points, strict=True))
        return replace(game, points=tuple(points))

    played = (*cup.played[:from_round], *(tuple(map(without, games)) for games in cup.played[from_round:]))
    stayed = tuple(each for each in cup.stayed if each != entrant)
    return replace(cup, played=played, final=cup.final and without(cup.final), stayed=stayed)


def leaving_never_pays(evenings):
    random, duraks_who_left = Random(0), 0
    for _, cup in evenings:
        for entrant in {random.randrange(len(cup.entrants)), *standings.duraks(cup)}:
            other = having_left(cup, entrant, random.randrange(len(cup.played)))
            assert entrant not in standings.champions(other)
            if entrant in standings.duraks(cup) and standings.champions(other):
                assert entrant in standings.duraks(other)
                duraks_who_left += 1
    assert duraks_who_left > 1000


def the_champion_stayed_and_won_the_final_if_there_was_one(evenings):
    for _, cup in evenings:
        champions = standings.champions(cup)
        assert set(champions) <= set(cup.stayed) - set(standings.duraks(cup))
        if cup.final and (
            there := [p for s, p in zip(cup.final.seats, cup.final.points, strict=True) if s in cup.stayed]
        ):
            assert all(cup.final.points[cup.final.seats.index(each)] == max(there) for each in champions)


@pytest.mark.parametrize(
    ("people", "size", "rounds", "fewest"), [(15, 6, 2, 6), (9, 3, 2, 0), (30, 6, 2, 5), (8, 2, 3, 0)]
)
def test_a_round_repeats_as_few_meetings_as_can_be(people, size, rounds, fewest):
    cup = Evening(people, Options(table_size=size, rounds=rounds), Random(0)).play()
    pairs = [pair for games in cup.played for game in games for pair in combinations(sorted(game.seats), 2)]
    assert len(pairs) - len(set(pairs)) == fewest
