"""The end of a bout and of the game. Hearts are trumps."""

import pytest

from engine.cards import cards_in, spell
from engine.moves import Reason
from engine.state import Phase, Result
from engine.view import View
from tests.engine.positions import hands, options, play, position, refusal, turn

BEATEN = ("0 attack 7s", "1 beat 7s 8s")


def test_a_defender_who_takes_picks_up_both_sides_of_the_table_and_loses_the_lead():
    game = play(position("7s 7d Ac", "8s Js", "Ad"), "0 attack 7s 7d", "1 beat 7s 8s", "1 take")
    assert (turn(game), hands(game)) == ((2, Phase.LEAD), ["Ac", "7s 7d 8s Js", "Ad"])


def test_a_beaten_table_is_discarded_and_the_defender_opens():
    before = position("7s Ac", "8s Js", "Ad")
    game = play(before, *BEATEN)
    assert spell(cards_in(game.round.discards - before.round.discards)) == "7s 8s"
    assert turn(game) == (1, Phase.LEAD)


class TestShedding:
    def test_throwers_discard_what_they_could_have_thrown_in(self):
        game = position("7s 7d Ac", "8s Js Qs", "8d Ad", shed=True)
        assert hands(play(game, *BEATEN, "0 done", "2 done")) == ["Ac", "Js Qs", "Ad"]

    def test_it_goes_in_the_order_of_asking_cheapest_first_up_to_the_limit(self):
        game = position("7s 7h 7c 8d 8c", "8s Js Qs", "7d", shed=True)
        game = play(game, *BEATEN, "0 done", "2 done")
        assert hands(game) == ["7h 8c", "Js Qs", "7d"]
        assert [str(card) for _, card in View.of(game, None).last_bout.shed] == ["7c", "8d"]

    def test_nothing_is_shed_after_a_take(self):
        game = play(position("7s 7d", "Js Qs", shed=True), "0 attack 7s", "1 take", "0 done")
        assert hands(game)[0] == "7d"

    def test_shedding_the_last_card_puts_a_player_out(self):
        assert play(position("7s 7d", "8s Js", shed=True), *BEATEN, "0 done").result == Result(1, (0,))


class TestDrawing:
    def test_the_opener_draws_first_and_the_defender_last(self):
        game = position("7s 9s 10s Js Qs Ks", "8s 9d 10d Jd Qd Kd", "9c 10c Jc Qc Kc", stock="As Ad Ac Ah")
        assert [hand.split()[-1] for hand in hands(play(game, *BEATEN))] == ["As", "Ac", "Ad"]

    def test_an_opener_who_ended_as_the_defender_draws_last(self):
        game = position("7s 8s 8d Js Qs Ks", "7d 9d 10d Jd Qd Kd", stock="As Ah", transfer=True)
        game = play(game, "0 attack 7s", "1 transfer 7d", "0 beat 7s 8s", "0 beat 7d 8d")
        assert hands(game) == ["Js Qs Ks Ah", "9d 10d Jd Qd Kd As"]

    def test_the_opener_still_draws_before_whoever_transferred(self):
        game = position("7s 9s 10s Js Qs Ks", "7d 9d", "9c 10c", stock="Ah", transfer=True)
        assert "Ah" in hands(play(game, "0 attack 7s", "1 transfer 7d", "2 take"))[0]

    def test_a_short_stock_is_not_shared_out(self):
        assert hands(play(position("7s", "8s Js", stock="As Ad Ah"), *BEATEN)) == ["As Ah Ad", "Js"]

    def test_a_hand_of_six_or_more_draws_nothing(self):
        game = position("7s 9s 10s Js Qs Ks As", "8s 9d 10d Jd Qd Kd Ad 6d", stock="Ah")
        assert len(play(game, *BEATEN).round.stock) == 1


class TestGoingOut:
    def test_an_empty_hand_is_out_only_once_the_bout_has_ended(self):
        game = play(position("7s", "8s Js"), "0 attack 7s")
        assert (game.round.out, game.result) == ((), None)
        assert play(game, "1 beat 7s 8s").result == Result(durak=1, out=(0,))

    def test_an_empty_hand_that_draws_plays_on(self):
        assert play(position("7s", "8s Js", stock="Ah"), *BEATEN).result is None

    def test_players_go_out_in_the_order_their_last_cards_left(self):
        game = position("7s 9d", "8s 9c 10d Js", "7c")
        game = play(game, *BEATEN, "2 attack 7c", "1 beat 7c 9c", "0 attack 9d", "1 beat 9d 10d")
        assert game.result == Result(durak=1, out=(2, 0))

    def test_the_player_after_a_defender_who_went_out_opens_and_the_empty_seat_is_skipped(self):
        game = play(position("7s Ac", "8s", "Ad", "Kd"), *BEATEN)
        assert turn(game) == (2, Phase.LEAD)
        game = play(game, "2 attack Ad", "3 take", "0 attack Ac")
        assert turn(game) == (3, Phase.DEFEND)

    def test_the_last_cards_going_out_together_is_a_draw(self):
        assert play(position("7s", "8s"), *BEATEN).result == Result(durak=None, out=(0, 1))

    def test_without_draws_whoever_ran_out_last_is_the_durak(self):
        assert play(position("7s", "8s", draws=False), *BEATEN).result == Result(durak=1, out=(0,))

    def test_nothing_is_played_once_the_game_is_over(self):
        game = play(position("7s", "8s Js"), *BEATEN)
        assert options(game) == set()
        assert refusal(game, "1 attack Js") is refusal(game, "1 resign") is Reason.GAME_OVER


class TestResigning:
    def test_a_player_may_resign_out_of_turn_and_only_those_already_out_have_a_place(self):
        game = play(position("7s", "8s Js", "Ad", "Ac"), *BEATEN, "3 resign")
        assert game.result == Result(durak=3, out=(0,))

    def test_a_player_who_is_out_cannot_resign(self):
        game = play(position("7s", "8s Js", "Ad"), *BEATEN)
        assert refusal(game, "0 resign") is Reason.NOT_PLAYING


class TestEndlessTaking:
    def three_seats(self, **rules):
        return position("6s 7s 8s", "6d 7d 8d", "6c 7c 8c", throw_after_take=False, **rules)

    def take(self, game, bouts):
        for _ in range(bouts):
            game = game.apply(game.legal_moves()[0])
            game = play(game, f"{game.to_act} take")
        return game

    @pytest.mark.parametrize("draws", [True, False])
    def test_fifty_takes_in_a_row_are_a_draw_under_any_options(self, draws):
        game = self.take(self.three_seats(draws=draws), 49)
        assert game.result is None
        assert self.take(game, 1).result == Result(durak=None, out=())

    def test_a_bout_that_began_with_a_stock_does_not_count(self):
        game = self.take(self.three_seats(stock="Ah"), 50)
        assert game.result is None
        assert self.take(game, 1).result == Result(durak=None, out=())

    def test_a_successful_defence_starts_the_count_again(self):
        game = play(position("6d 7s Ac", "8s Js"), "0 attack 6d", "1 take")
        assert (game.round.takes, play(game, *BEATEN).round.takes) == (1, 0)
