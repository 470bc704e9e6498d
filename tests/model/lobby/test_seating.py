import pytest

from bot.model.lobby import seat_plan, seating
from bot.model.options import Options
from bot.model.people import Person
from bot.model.stage import Stage
from engine.players import Level
from tests.model.tables import GROUP, PRIVATE, lobby_of, refusal, sit, users, with_computers

CHANGES = {
    "sit": lambda table: sit(table, 9, now=70),
    "remove": lambda table: seating.remove(table, 2, 70),
    "add a computer": lambda table: seating.add_computer(table, Level.EASY, 70),
    "remove a computer": lambda table: seating.remove_computer(table, Level.EASY, 1, 70),
    "set options": lambda table: seating.set_options(table, Options(places=True), 70),
}


def rematch_of(*expected, venue=GROUP):
    table = lobby_of(venue=venue)
    for user in expected:
        table = seating.keep_seat(table, Person(user, "", "en"), 0, call=True)
    return table


def test_nobody_sits_twice():
    assert refusal(sit, lobby_of(1), 1) == "already-seated"


def test_a_full_private_table_seats_neither_a_person_nor_a_computer():
    table = lobby_of(1, 2, 3, 4, 5, 6, venue=PRIVATE)
    assert refusal(sit, table, 7) == refusal(seating.add_computer, table, Level.EASY, 0) == "table-full"


def test_a_groups_lobby_takes_thirty():
    assert refusal(sit, lobby_of(*range(1, 31)), 31) == "lobby-full"


def test_a_computer_gives_way_to_a_person_rather_than_cause_a_second_table():
    table = sit(with_computers(lobby_of(1, 2, 3, 4, 5), Level.EASY), 6)
    assert users(table) == [1, 2, 3, 4, 5, 6]
    assert refusal(seating.add_computer, table, Level.EASY, 0) == "no-seat-for-a-computer"


@pytest.mark.parametrize(
    ("people", "deck", "sizes"),
    [
        (6, "36", [6]),
        (7, "36", [4, 3]),
        (11, "36", [6, 5]),
        (13, "36", [5, 4, 4]),
        (30, "36", [6] * 5),
        (5, "24", [3, 2]),
    ],
)
def test_the_fewest_tables_are_filled_evenly(people, deck, sizes):
    seats, options = lobby_of(*range(1, people + 1)).seats, Options().changed("deck", deck)
    plan = seat_plan.plan(seats, options, [])
    assert [len(table) for table in plan] == seat_plan.table_sizes(people, options) == sizes
    assert sorted(seat.user for table in plan for seat in table) == list(range(1, people + 1))


@pytest.mark.random_seats
def test_seats_are_drawn_but_the_same_people_keep_their_order():
    seats = list(lobby_of(1, 2, 3).seats)
    assert len({tuple(seat.user for seat in seat_plan.plan(seats, Options(), [])[0]) for _ in range(200)}) == 6
    assert all(seat_plan.plan(seats, Options(), [seats[::-1]]) == [seats[::-1]] for _ in range(20))


@pytest.mark.random_seats
def test_who_shares_a_table_is_drawn_too():
    seats = list(lobby_of(*range(1, 8)).seats)
    first_tables = (seat_plan.plan(seats, Options(), [])[0] for _ in range(100))
    assert {seat.user for table in first_tables for seat in table} == set(range(1, 8))


def test_the_lobby_belongs_to_the_first_to_sit_and_passes_to_the_next_person():
    table = sit(with_computers(lobby_of(1), Level.EASY), 2)
    assert table.opener == 1
    table = seating.remove(table, 1, 0)
    assert table.opener == 2


@pytest.mark.parametrize(("venue", "stage"), [(PRIVATE, Stage.CANCELLED), (GROUP, Stage.LOBBY)])
def test_a_private_lobby_closes_with_its_last_person_and_a_groups_stays(venue, stage):
    assert seating.remove(with_computers(lobby_of(1, venue=venue), Level.EASY), 1, 0).stage is stage


def test_a_computer_takes_the_lowest_free_number_of_its_level():
    table = lobby_of()
    for level in (Level.EASY, Level.EASY, Level.STRONG):
        table = seating.add_computer(table, level, 0)
    table = seating.remove_computer(table, Level.EASY, 1, 0)
    table = seating.add_computer(table, Level.EASY, 0)
    computers = [(seat.player.level, seat.player.number) for seat in table.seats]
    assert computers == [(Level.EASY, 2), (Level.STRONG, 1), (Level.EASY, 1)]


def test_a_deck_too_small_for_those_seated_is_refused():
    assert (
        refusal(seating.set_options, lobby_of(1, 2, 3, 4, 5, venue=PRIVATE), Options().changed("deck", "24"), 0)
        == "deck-too-small"
    )


def test_a_rematch_keeps_the_order_of_seats():
    table = rematch_of(1, 2, 3)
    table = sit(table, 3, 1)
    assert users(table) == [1, 2, 3]


def test_a_kept_seat_is_not_lost_to_a_quicker_finger():
    table = rematch_of(1, 2, 3, 4, 5, 6, venue=PRIVATE)
    assert refusal(sit, table, 7) == "table-full"
    table = sit(table, 6)
    assert [seat.user for seat in table.seated] == [6]


@pytest.mark.parametrize("last", [lambda table: sit(table, 3), lambda table: seating.remove(table, 3, 0)])
def test_a_rematch_is_complete_when_the_last_one_expected_sits_or_leaves(last):
    table = rematch_of(1, 2, 3)
    table = sit(table, 1, 2)
    assert not table.ready_to_deal_itself
    table = last(table)
    assert table.ready_to_deal_itself
    assert not lobby_of(1, 2).ready_to_deal_itself


def test_only_the_latest_members_are_remembered_and_each_once():
    table = lobby_of()
    for user in (*range(1, 101), 90):
        table = seating.note_member(table, user)
    assert table.known_members == (*range(71, 90), *range(91, 101), 90)


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_keeps_a_lobby_alive(change):
    table = lobby_of(1, 2)
    table = CHANGES[change](table)
    assert table.since == 70
