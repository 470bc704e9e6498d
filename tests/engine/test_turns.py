from engine.rules import Rules
from engine.turns import turn_order
from engine.view import View
from tests.engine.positions import play, position

HANDS = ("7s 7d", "7c 8s", "9s 9d", "10s 10d", "Js Jd")


def test_the_next_defender_is_the_one_that_a_transfer_reaches():
    game = play(position(*HANDS, transfer=True), "0 attack 7s")
    assert game.next_defender == play(game, "1 transfer 7c").bout.defender == 2


def test_the_throwers_are_the_lead_attacker_and_then_the_seats_after_the_defender():
    assert position(*HANDS, leader=2).throwers == (2, 4, 0, 1)
    assert position(*HANDS, leader=2, throwers="neighbours").throwers == (2, 4)


def test_a_seat_that_is_out_has_no_turn():
    order = turn_order(Rules(), 5, out=(3, 1))
    assert order.still_in == (0, 2, 4)
    assert order.next_defender[0] == 2
    assert order.throwers[2] == (0, 4)
    assert order.drawers[4][2] == (4, 0, 2)
    assert order.next_opener(place=1, taken=False) == 2


def test_the_losers_are_the_durak_or_nobody():
    beaten = "0 attack 7s", "1 beat 7s 8s"
    assert play(position("7s", "8s 9s"), *beaten).result.losers == (1,)
    assert play(position("7s", "8s"), "0 resign").result.losers == (0,)
    assert play(position("7s", "8s"), *beaten).result.losers == ()


def test_a_partner_plays_the_turns_of_a_seat_that_is_out():
    hands = "7s 6d 9d", "8s", "10s 10d Jd", "Qs Qd Kd"
    game = play(position(*hands, teams=True), "0 attack 7s", "1 beat 7s 8s")
    assert game.round.out == (1,)
    assert (game.to_act, game.bout.defender, View.of(game, None).playing_for) == (3, 2, {3: 1})
    game = play(game, "3 attack Qd", "2 take", "3 done")
    assert (game.to_act, game.bout.defender, View.of(game, None).playing_for) == (3, 0, {})
    game = play(game, "3 attack Qs", "0 take")
    assert (game.to_act, game.bout.defender, View.of(game, None).playing_for) == (3, 2, {3: 1})


def test_a_whole_side_loses_with_those_of_it_who_went_out():
    game = play(position("7s", "8s 9c", "10s 10d", "Qs Qd", teams=True), "0 attack 7s", "1 beat 7s 8s", "2 resign")
    assert (game.result.durak, game.result.out, game.result.losers) == (2, (0,), (0, 2))
