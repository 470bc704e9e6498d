"""Leading, defending, transferring, throwing in and taking. Hearts are trumps."""

from dataclasses import replace
from random import Random

import pytest

from engine.cards import parse_cards
from engine.deal import Deal
from engine.moves import Action, IllegalMove, Move, Reason
from engine.rules import Rules
from engine.state import Phase
from tests.engine.positions import hands, options, play, position, refusal, turn


class TestLead:
    def test_a_lead_is_one_card_or_several_of_one_rank(self):
        game = position("7s 7d 8c", "Js Qs Ks")
        assert options(game) == {"0 attack 7s", "0 attack 7d", "0 attack 7s 7d", "0 attack 8c"}
        assert refusal(game, "0 attack 7s 8c") is Reason.MIXED_LEAD

    def test_a_single_lead_is_one_card(self):
        assert refusal(position("7s 7d", "Js Qs", lead="single"), "0 attack 7s 7d") is Reason.SINGLE_LEAD

    def test_the_opener_cannot_pass(self):
        assert refusal(position("7s", "8s"), "0 done") is Reason.MUST_LEAD

    def test_the_player_after_the_opener_defends(self):
        assert turn(play(position("7s", "8s", "9s", leader=2), "2 attack 9s")) == (0, Phase.DEFEND)

    def test_only_the_seat_to_act_may_move(self):
        game = position("7s", "8s")
        assert refusal(game, "1 attack 8s") is Reason.NOT_YOUR_TURN
        assert refusal(game, "2 attack 8s") is Reason.NOT_PLAYING

    def test_a_card_is_played_once_and_from_ones_own_hand(self):
        game = position("7s 7d", "8s 9s")
        assert refusal(game, "0 attack 8s") is Reason.NOT_IN_HAND
        assert refusal(game, "0 attack 7s 7s") is Reason.MALFORMED


class TestLimit:
    def test_the_attack_never_outnumbers_the_defenders_hand(self):
        assert refusal(position("7s 7d 7c", "Js Qs"), "0 attack 7s 7d 7c") is Reason.OVER_LIMIT

    def test_the_limit_does_not_shrink_as_the_defender_plays(self):
        game = play(position("7s 7d 7c", "8s Qs"), "0 attack 7s", "1 beat 7s 8s")
        assert options(game) == {"0 attack 7d", "0 attack 7c", "0 done"}
        assert refusal(game, "0 attack 7d 7c") is Reason.OVER_LIMIT

    def test_six_cards_end_the_attack_however_many_the_defender_holds(self):
        game = position("7s 7d 7c 7h 8d 8c 8h", "8s Js Qs Ks As Jd Qd Kd")
        game = play(game, "0 attack 7s", "1 beat 7s 8s")
        assert refusal(game, "0 attack 7d 7c 7h 8d 8c 8h") is Reason.OVER_LIMIT
        game = play(game, "0 attack 7d 7c 7h 8d 8c", "1 take")
        assert (turn(game), hands(game)[0]) == ((0, Phase.LEAD), "8h")

    def test_first_bout_caps_the_first_bout_alone(self):
        game = Deal.shuffled(Rules(first_bout=5, throw_after_take=False), 2, Random(1)).start()
        assert game.bout.limit == 5
        game = game.apply(game.legal_moves()[0])
        assert play(game, f"{game.to_act} take").bout.limit == 6

    def test_first_bout_does_not_apply_to_a_start_in_mid_game(self):
        deal = Deal.shuffled(Rules(first_bout=5), 2, Random(1))
        assert replace(deal, stock=deal.stock[2:]).start().bout.limit == 6


class TestDefence:
    def test_a_higher_card_of_the_suit_or_any_trump_beats_a_plain_card(self):
        game = play(position("9s", "8s 10s Ad 6h"), "0 attack 9s")
        assert options(game) == {"1 beat 9s 10s", "1 beat 9s 6h", "1 take"}
        assert refusal(game, "1 beat 9s 8s") is refusal(game, "1 beat 9s Ad") is Reason.TOO_WEAK

    def test_only_a_higher_trump_beats_a_trump(self):
        assert options(play(position("9h", "8h 10h As"), "0 attack 9h")) == {"1 beat 9h 10h", "1 take"}

    def test_cards_are_beaten_in_any_order_and_once_each(self):
        game = play(position("7s 7d", "8s 8d 9d"), "0 attack 7s 7d", "1 beat 7d 8d")
        assert options(game) == {"1 beat 7s 8s", "1 take"}
        assert refusal(game, "1 beat 7d 9d") is Reason.NOTHING_TO_BEAT

    def test_nobody_throws_in_while_a_card_is_unbeaten(self):
        game = play(position("7s 7d", "8s 7c"), "0 attack 7s")
        assert refusal(game, "0 attack 7d") is Reason.NOT_YOUR_TURN
        assert refusal(game, "1 attack 7c") is refusal(game, "1 done") is Reason.MUST_DEFEND


class TestTransfer:
    def test_podkidnoy_has_no_transfers(self):
        game = play(position("7s Js Qs", "7d 8s"), "0 attack 7s")
        assert refusal(game, "1 transfer 7d") is Reason.NO_TRANSFERS

    def test_a_card_of_the_attacks_rank_passes_it_to_the_next_player(self):
        game = play(position("7s", "7d 8s", "Js Qs", transfer=True), "0 attack 7s")
        assert refusal(game, "1 transfer 8s") is Reason.TRANSFER_RANK
        game = play(game, "1 transfer 7d")
        assert (turn(game), game.bout.attack) == ((2, Phase.DEFEND), parse_cards("7s 7d"))

    def test_beating_a_card_forfeits_the_transfer(self):
        game = position("7s 7c Js Qs Ks", "7d 8s 9s", transfer=True)
        game = play(game, "0 attack 7s 7c", "1 beat 7s 8s")
        assert refusal(game, "1 transfer 7d") is Reason.TRANSFER_TOO_LATE

    def test_a_player_with_too_few_cards_blocks_the_transfer_and_is_not_skipped(self):
        game = play(position("7s Qs Ks As", "7d 8s", "Js", transfer=True), "0 attack 7s")
        assert refusal(game, "1 transfer 7d") is Reason.TRANSFER_SHORT

    def test_the_limit_follows_the_new_defenders_hand(self):
        game = play(position("7s", "7d", "Js Qs Ks", transfer=True), "0 attack 7s", "1 transfer 7d")
        assert game.bout.limit == 3

    def test_whoever_transferred_is_asked_first(self):
        game = position("7s 7h", "7d 7c", "Js Qs Ks", transfer=True)
        assert turn(play(game, "0 attack 7s", "1 transfer 7d", "2 take")) == (1, Phase.TAKING)

    def test_transfers_may_go_round_to_the_opener(self):
        game = position("7s Js Qs Ks", "7d", "7c 8s", transfer=True)
        assert turn(play(game, "0 attack 7s", "1 transfer 7d", "2 transfer 7c")) == (0, Phase.DEFEND)


class TestThrowingIn:
    def five_seats(self, **rules):
        game = position("7s 7d", "8s 9d 9c 9h Ks", "7c", "7h", "8d", **rules)
        return play(game, "0 attack 7s", "1 beat 7s 8s")

    def asked(self, game):
        seats = []
        while game.phase in (Phase.THROW_IN, Phase.TAKING):
            seats.append(game.to_act)
            game = play(game, f"{game.to_act} done")
        return seats

    def test_any_ranks_from_either_side_of_the_table_may_be_added(self):
        game = play(position("7s 7d 8d 9d", "8s Js Qs"), "0 attack 7s", "1 beat 7s 8s")
        assert options(game) == {"0 attack 7d", "0 attack 8d", "0 attack 7d 8d", "0 done"}
        assert refusal(game, "0 attack 7d 9d") is Reason.RANK_NOT_ON_TABLE

    def test_a_thrower_cannot_take(self):
        assert refusal(self.five_seats(), "0 take") is Reason.NOT_DEFENDING

    def test_the_lead_attacker_is_asked_first_then_clockwise_from_the_defender(self):
        assert self.asked(self.five_seats()) == [0, 2, 3, 4]

    def test_neighbours_alone_may_throw_in_under_that_option(self):
        assert self.asked(self.five_seats(throwers="neighbours")) == [0, 2]

    def test_a_neighbour_whose_hand_emptied_in_this_bout_is_still_the_neighbour(self):
        game = position("7s", "8s Js Qs", "9c", "7d", throwers="neighbours")
        assert self.asked(play(game, "0 attack 7s", "1 beat 7s 8s")) == []

    def test_a_player_with_nothing_to_add_is_passed_over(self):
        game = position("7s Ad", "8s Js", "Ac", "7d")
        assert self.asked(play(game, "0 attack 7s", "1 beat 7s 8s")) == [3]

    def test_the_asking_starts_afresh_once_added_cards_are_beaten(self):
        assert self.asked(play(self.five_seats(), "0 done", "2 attack 7c", "1 beat 7c 9c")) == [0, 3, 4]

    def test_without_ask_again_done_is_final(self):
        game = play(self.five_seats(ask_again=False), "0 done", "2 attack 7c", "1 beat 7c 9c")
        assert self.asked(game) == [3, 4]

    def test_a_take_reopens_the_asking_even_without_ask_again(self):
        game = play(self.five_seats(ask_again=False), "0 done", "2 attack 7c", "1 take")
        assert self.asked(game) == [0, 3, 4]


class TestTaking:
    def test_after_a_take_a_thrower_keeps_the_turn_until_done_or_out_of_cards_to_add(self):
        game = play(position("7s 7d 7c Ad", "9s Js Qs Ks", "7h Ac"), "0 attack 7s", "1 take", "0 attack 7d")
        assert turn(game) == (0, Phase.TAKING)
        assert turn(play(game, "0 done")) == turn(play(game, "0 attack 7c")) == (2, Phase.TAKING)

    def test_after_a_take_done_is_final(self):
        game = position("7s 7d", "9s Js Qs Ks", "7h Ac")
        assert turn(play(game, "0 attack 7s", "1 take", "0 done", "2 attack 7h")) == (2, Phase.LEAD)

    def test_the_limit_holds_after_a_take(self):
        game = play(position("7s 7d 7c", "Js Qs"), "0 attack 7s", "1 take", "0 attack 7d")
        assert (turn(game), hands(game)[0]) == ((0, Phase.LEAD), "7c")

    def test_without_throw_after_take_a_take_ends_the_bout(self):
        game = play(position("7s 7d", "Js Qs", throw_after_take=False), "0 attack 7s", "1 take")
        assert (turn(game), hands(game)) == ((0, Phase.LEAD), ["7d", "7s Js Qs"])


@pytest.mark.parametrize("action", [Action.BEAT, Action.TRANSFER])
def test_a_move_built_without_its_cards_is_refused(action):
    game = play(position("7s Js Qs", "7d 8s", transfer=True), "0 attack 7s")
    with pytest.raises(IllegalMove, match=Reason.MALFORMED):
        game.apply(Move(1, action))
