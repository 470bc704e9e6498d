import pickle
from random import Random

import pytest

from engine.deal import Deal
from engine.moves import Action, Move
from engine.players import review
from engine.players.review import LastChance, NoChance, Unproved, last_chance, reviewable
from engine.record import Record
from engine.rules import Rules
from tests.engine.players.games import any_ending, any_rules, ending, into_partners_ending
from tests.engine.positions import play
from tests.support.minimax import best_result


def played(deal, moves):
    return Record.of(deal, play(deal.start(), *moves.split(", ")))


WRONG_LEAD = played(ending("7h As", "8h"), "0 attack 7h, 1 beat 7h 8h")


def test_it_names_the_move_that_would_have_won():
    verdict = last_chance(WRONG_LEAD, 0)
    assert verdict == LastChance(1, 1, Move.parse("0 attack 7h"), Move.parse("0 attack As"), wins=True)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


@pytest.mark.parametrize(
    ("draws", "verdict"),
    [
        (True, LastChance(2, 1, Move.parse("1 take"), Move.parse("1 beat 7h 8h"), wins=False)),
        (False, NoChance(1)),
    ],
)
def test_a_draw_avoids_losing_where_there_are_draws(draws, verdict):
    assert last_chance(played(ending("7h", "8h", draws=draws), "0 attack 7h, 1 take"), 1) == verdict


def test_resigning_a_won_game_was_the_mistake():
    verdict = last_chance(played(ending("7h As", "8h"), "0 resign"), 0)
    assert verdict == LastChance(1, 1, Move.parse("0 resign"), Move.parse("0 attack As"), wins=True)


def test_who_resigned_out_of_turn_had_only_to_play_on():
    verdict = last_chance(played(ending("7h 9d", "As"), "1 resign"), 1)
    assert verdict == LastChance(1, 1, Move.parse("1 resign"), None, wins=True)


def test_out_of_work_it_claims_only_the_bouts_proved_lost(monkeypatch):
    record = played(ending("Qh Kd Ac", "7c"), "0 attack Qh, 1 take, 0 attack Kd, 1 take, 0 attack Ac, 1 take")
    verdicts = []
    for steps in range(30):
        monkeypatch.setattr(review, "STEPS", steps)
        verdicts.append(last_chance(record, 1))
    assert list(dict.fromkeys(verdicts)) == [Unproved(None), Unproved(3), Unproved(2), NoChance(1)]


def test_a_stopped_review_proves_nothing():
    assert last_chance(WRONG_LEAD, 0, stop=lambda: True) == Unproved(None)


def test_only_a_lost_two_player_ending_is_reviewable():
    assert reviewable(WRONG_LEAD)
    assert reviewable(WRONG_LEAD, 0)
    assert not reviewable(WRONG_LEAD, 1)
    assert not reviewable(played(ending("7h", "8h"), "0 attack 7h"), 0)
    assert not reviewable(played(ending("7h", "8h"), "0 attack 7h, 1 beat 7h 8h"), 0)
    assert not reviewable(played(Deal.shuffled(Rules(), 2, Random(1)), "0 resign"), 0)
    with pytest.raises(ValueError, match="did not lose"):
        last_chance(WRONG_LEAD, 1)


def lost_at_random(start, random):
    game = start
    for _ in range(200):
        if game.result and game.result.losers:
            return game
        game = start if game.result else game.apply(random.choice(game.legal_moves()))
    return start.apply(Move(start.to_act, Action.RESIGN))


@pytest.mark.parametrize("seed", range(8))
def test_a_partner_who_was_out_before_the_ending_gets_no_review(seed):
    deal, start = into_partners_ending(Random(seed))
    record = Record.of(deal, lost_at_random(start, Random(seed)))
    result = record.game.result
    assert [seat for seat in range(len(deal.hands)) if reviewable(record, seat)] == [result.durak]
    with pytest.raises(ValueError, match="did not lose"):
        last_chance(record, result.partners[0])


@pytest.mark.parametrize("seed", range(60))
def test_the_verdict_agrees_with_exhaustive_search(seed):
    random = Random(seed)
    if seed % 3:
        deal = any_ending(random, any_rules(random, teams=False), 6)
        start = deal.start()
    else:
        deal, start = into_partners_ending(random)
    game = lost_at_random(start, random)
    record, seat, known = Record.of(deal, game), game.result.durak, {}
    chances = [
        (number, before)
        for number, (before, move) in enumerate(record.positions(), 1)
        if move.seat == seat and before.round.number >= start.round.number and best_result(before, seat, known) >= 0
    ]
    verdict = last_chance(record, seat)
    if not chances:
        assert verdict == NoChance(start.round.number)
        return
    number, before = chances[-1]
    assert (verdict.number, verdict.played) == (number, record.moves[number - 1])
    assert best_result(before.apply(verdict.better), seat, known) == best_result(before, seat, known)
    assert verdict.wins is (best_result(before, seat, known) == 1)
