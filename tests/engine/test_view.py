from engine.cards import parse_cards
from engine.view import View
from tests.engine.positions import play, position


def test_a_seat_sees_its_own_hand_and_an_onlooker_none():
    game = position("7s Kd", "8s")
    assert View.of(game, 0).hand == parse_cards("7s Kd")
    assert (View.of(game, None).hand, View.of(game, None).counts) == ((), (2, 1))


def test_only_the_seat_to_act_sees_moves():
    game = position("7s Kd", "8s")
    assert View.of(game, 0).moves == tuple(game.legal_moves())
    assert View.of(game, 1).moves == View.of(game, None).moves == ()


def test_others_learn_neither_who_is_asked_to_throw_in_nor_who_said_done():
    game = play(position("7s 7d", "8s Js", "7c"), "0 attack 7s", "1 beat 7s 8s")
    assert [View.of(game, seat).to_act for seat in (0, 1, 2, None)] == [0, None, None, None]
    for seat in (1, None):
        assert View.of(play(game, "0 done"), seat) == View.of(game, seat)


def test_everyone_remembers_taken_cards_and_who_drew_the_trump():
    game = play(position("7s Kd", "8s Js", stock="Ac Ah"), "0 attack 7s", "1 take")
    assert View.of(game, None).exposed == (parse_cards("Ah"), parse_cards("7s"))
