import pytest

from bot.tables import lobby
from bot.tables.options import Options
from bot.tables.seat import Player, Presence, Seat
from bot.tables.stage import Stage
from engine.players import Level
from tests.tables.tables import game_of, lobby_of, refusal, users

CHANGES = {
    "sit": lambda table: lobby.sit(table, 9, "", 70),
    "remove": lambda table: lobby.remove(table, 2, 70),
    "add a computer": lambda table: lobby.add_computer(table, Level.EASY, 70),
    "remove a computer": lambda table: lobby.remove_computer(table, Level.EASY, 1, 70),
    "set options": lambda table: lobby.set_options(table, Options(places=True), 70),
}


def rematch_of(*expected):
    table = lobby_of()
    table.seats = [Seat(Player(user), Presence.EXPECTED) for user in expected]
    return table


def test_nobody_sits_twice():
    assert refusal(lobby.sit, lobby_of(1), 1, "", 0) == "already-seated"


def test_a_full_table_seats_neither_a_person_nor_a_computer():
    table = lobby_of(1, 2, 3, 4, 5, 6)
    assert refusal(lobby.sit, table, 7, "", 0) == refusal(lobby.add_computer, table, Level.EASY, 0) == "table-full"


def test_the_lobby_belongs_to_the_first_to_sit_and_passes_to_the_next_person():
    table = lobby_of(1)
    lobby.add_computer(table, Level.EASY, 0)
    lobby.sit(table, 2, "", 0)
    assert table.opener == 1
    lobby.remove(table, 1, 0)
    assert table.opener == 2


def test_a_private_lobby_closes_with_its_last_person_and_a_groups_stays():
    private, in_group = lobby_of(1, venue=None), lobby_of(1)
    for table in (private, in_group):
        lobby.add_computer(table, Level.EASY, 0)
        lobby.remove(table, 1, 0)
    assert (private.stage, in_group.stage) == (Stage.CANCELLED, Stage.LOBBY)


def test_a_computer_takes_the_lowest_free_number_of_its_level():
    table = lobby_of()
    for level in (Level.EASY, Level.EASY, Level.STRONG):
        lobby.add_computer(table, level, 0)
    lobby.remove_computer(table, Level.EASY, 1, 0)
    lobby.add_computer(table, Level.EASY, 0)
    computers = [(seat.player.level, seat.player.number) for seat in table.seats]
    assert computers == [(Level.EASY, 2), (Level.STRONG, 1), (Level.EASY, 1)]


def test_a_deck_too_small_for_those_seated_is_refused():
    assert refusal(lobby.set_options, lobby_of(1, 2, 3, 4, 5), Options().changed("deck", "24"), 0) == "deck-too-small"


def test_a_rematch_keeps_the_order_of_seats():
    table = rematch_of(1, 2, 3)
    lobby.sit(table, 3, "", 0)
    lobby.sit(table, 1, "", 0)
    assert users(table) == [1, 2, 3]


def test_the_last_kept_seat_gives_way_to_someone_who_is_here():
    table = rematch_of(1, 2, 3, 4, 5, 6)
    lobby.sit(table, 6, "", 0)
    lobby.sit(table, 7, "", 0)
    assert users(table) == [1, 2, 3, 4, 6, 7]


def test_only_the_last_one_expected_completes_a_rematch():
    table = rematch_of(1, 2)
    assert not lobby.completes_rematch(table, 2)
    lobby.sit(table, 1, "", 0)
    assert lobby.completes_rematch(table, 2)
    assert not lobby.completes_rematch(table, 3)
    assert not lobby.completes_rematch(rematch_of(1), 1)


def test_only_the_latest_members_are_remembered_and_each_once():
    table = lobby_of()
    for user in (*range(1, 101), 90):
        lobby.note_member(table, user)
    assert table.known_members == (*range(81, 90), *range(91, 101), 90)


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_keeps_a_lobby_alive(change):
    table = lobby_of(1, 2)
    CHANGES[change](table)
    assert table.since == 70


@pytest.mark.parametrize("change", CHANGES)
def test_the_deal_ends_all_changes(change):
    assert refusal(CHANGES[change], game_of(2)) == "already-dealt"
