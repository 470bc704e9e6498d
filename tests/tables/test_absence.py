from dataclasses import replace

import pytest

from bot.tables import absence, lifecycle, lobby, showing, votes
from bot.model.seat import Player, Presence, Seat
from bot.model.results.stats import Count
from bot.model.table import Vote
from engine.moves import Action
from tests.tables.tables import TIMING, game_of, lobby_of, move, refusal, users


def game_with_seat_0_out():
    return move(game_of(3, hands=("6s", "7s 8d", "9c 10c")), "0 attack 6s", "1 beat 6s 7s")


def test_a_turn_goes_on_whoever_goes_or_returns():
    table = game_of(3)
    absence.set_presence(table, 1, Presence.AWAY, 10)
    assert table.since == 0
    absence.set_presence(table, 0, Presence.AWAY, 20)
    assert table.since == 0
    absence.note_tap(table, 0, TIMING, 30)
    assert table.since == 0


def test_a_tap_forgives_time_outs_but_buys_no_time():
    table = game_of(2)
    table.seats[0] = replace(table.seats[0], timeouts=1, missed=Action.TAKE)
    absence.note_tap(table, 0, TIMING, 30)
    assert (table.seats[0], table.since) == (Seat(Player(1, "Player 1")), 0)


def test_a_game_holds_still_once_all_are_away_and_goes_on_when_anyone_returns():
    table = game_of(2)
    absence.set_presence(table, 0, Presence.AWAY, 0)
    assert not table.all_away
    absence.set_presence(table, 1, Presence.AWAY, 0)
    assert table.all_away
    absence.note_tap(table, 1, TIMING, 40)
    assert (table.all_away, table.since) == (False, 40)


def test_a_game_that_someone_has_already_got_out_of_is_played_to_its_end():
    table = game_with_seat_0_out()
    for seat in range(3):
        absence.set_presence(table, seat, Presence.AWAY, 0)
    assert not table.all_away


def test_leaving_three_players_gives_the_seat_to_a_stand_in():
    table = game_of(3)
    absence.leave(table, 1, TIMING, 0)
    assert (table.seats[1].presence, table.game.result) == (Presence.LEFT, None)


def test_a_tap_does_not_bring_back_someone_who_left():
    table = game_of(3)
    absence.leave(table, 1, TIMING, 0)
    absence.note_tap(table, 1, TIMING, 10)
    assert table.seats[1].presence is Presence.LEFT


def test_one_of_the_last_two_resigns_by_leaving():
    table = game_with_seat_0_out()
    absence.leave(table, 2, TIMING, 0)
    assert table.game.result.durak == 2


def test_whoever_is_out_has_nothing_to_leave():
    assert refusal(absence.leave, game_with_seat_0_out(), 0, TIMING, 0) == "already-out"


def test_erasure_takes_a_person_out_of_a_lobby():
    table = lobby_of(1, 2)
    lobby.note_member(table, 3)
    absence.erase(table, 1, 0)
    absence.erase(table, 3, 0)
    assert (users(table), table.opener, table.known_members) == ([2], 2, ())


@pytest.mark.parametrize(("before", "after"), [(Presence.HERE, Presence.LEFT), (Presence.KICKED, Presence.KICKED)])
def test_erasure_leaves_a_nameless_seat_to_a_stand_in(before, after):
    table = game_of(2)
    absence.set_presence(table, 0, before, 0)
    absence.erase(table, 1, 0)
    showing.follow_change(None, table)
    assert (table.seats[0].player, table.seats[0].presence, table.game.result) == (Player(), after, None)
    assert list(table.displays) == [2]


def test_erasure_drops_the_votes_by_and_against_a_person():
    table = game_of(4)
    for against, user in [(0, 2), (None, 1), (3, 1), (3, 2)]:
        votes.cast(table, against, user, 0)
    absence.erase(table, 1, 0)
    assert table.votes == (Vote(3, (2,)),)


def test_erasure_reaches_a_finished_game():
    table, theirs = game_of(2), Count(Player(2), 0, 1)
    lifecycle.finish(move(table, "0 resign"), (Count(Player(1), 1, 1), theirs))
    absence.erase(table, 1, 0)
    assert (users(table), table.counts) == ([None, 2], (theirs,))


def test_erasure_reaches_a_cancelled_lobby():
    table = lobby_of(1, 2)
    lobby.note_member(table, 1)
    lifecycle.cancel(table)
    absence.erase(table, 1, 0)
    assert (users(table), table.opener, table.known_members) == ([None, 2], None, ())
