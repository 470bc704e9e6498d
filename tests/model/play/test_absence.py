from bot.model.play import absence
from bot.model.seat import Presence
from engine.moves import Action
from tests.model.tables import TIMING, away, change_seat, game_of, move, refusal


def game_with_seat_0_out():
    return move(game_of(3, hands=("6s", "7s 8d", "9c 10c")), "0 attack 6s", "1 beat 6s 7s")


def test_a_turn_goes_on_whoever_goes_or_returns():
    table = away(game_of(3), 1, now=10)
    assert table.since == 0
    table = away(table, 0, now=20)
    assert table.since == 0
    table = absence.note_sign_of_life(table, 0, TIMING, 30)
    assert (table.seats[0].presence, table.since) == (Presence.HERE, 0)


def test_a_tap_forgives_time_outs_but_buys_no_time():
    dealt = game_of(2)
    table = absence.note_sign_of_life(change_seat(dealt, 0, timeouts=1, missed=Action.TAKE), 0, TIMING, 30)
    assert (table.seats[0], table.since) == (dealt.seats[0], 0)


def test_a_game_holds_still_once_all_are_away_and_goes_on_when_anyone_returns():
    table = away(game_of(2), 0)
    assert not table.all_away
    table = away(table, 1)
    assert table.all_away
    table = absence.note_sign_of_life(table, 1, TIMING, 40)
    assert (table.all_away, table.since) == (False, 40)


def test_a_game_that_someone_has_already_got_out_of_is_played_to_its_end():
    assert not away(game_with_seat_0_out(), 0, 1, 2).all_away


def test_leaving_three_players_gives_the_seat_to_a_stand_in():
    table = absence.leave(game_of(3), 1, TIMING, 0)
    assert (table.seats[1].presence, table.position.result) == (Presence.LEFT, None)


def test_a_tap_does_not_bring_back_someone_who_left():
    table = absence.leave(game_of(3), 1, TIMING, 0)
    assert absence.note_sign_of_life(table, 1, TIMING, 10).seats[1].presence is Presence.LEFT


def test_one_of_the_last_two_resigns_by_leaving():
    assert list(absence.leave(game_with_seat_0_out(), 2, TIMING, 0).position.result.losers) == [2]


def test_whoever_is_out_has_nothing_to_leave():
    assert refusal(absence.leave, game_with_seat_0_out(), 0, TIMING, 0) == "already-out"
