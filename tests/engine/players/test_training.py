from random import Random

from engine.players.evaluation import FEATURES, risk
from engine.players.playout import position
from engine.players.training import improve
from engine.players.weights import WEIGHTS
from tests.engine.players.games import ending


def risk_of_the_weak_hand(weights):
    deal = ending("6h 7d 8c 9h 10d", "As Ks Qs")
    return risk(position(deal.start()), 0, deal.rules, deal.trump.suit, weights)


def test_there_is_a_weight_for_every_feature():
    assert {len(column) for column in WEIGHTS.values()} == {len(FEATURES)}


def test_self_play_learns_from_nothing_that_trumps_beat_rags():
    blank = dict.fromkeys(WEIGHTS, (0.0,) * len(FEATURES))
    assert risk_of_the_weak_hand(blank) == 0.5
    assert risk_of_the_weak_hand(improve(blank, [2], 20, Random(1))) > 0.6
