from random import SystemRandom
from unittest.mock import patch

import pytest

from bot.model.seat import Player
from bot.model.stage import Stage
from engine.deal import Deal
from tests.model.tables import deal, lobby_of


def test_the_deal_starts_the_first_turn():
    table = deal(lobby_of(1, 2), now=50)
    assert (table.stage, table.turn, table.since) == (Stage.PLAYING, 1, 50)


@pytest.mark.parametrize(("durak", "leader"), [(1, 1), (2, 2), (3, 0)])
def test_the_seat_after_the_last_durak_leads(durak, leader):
    for _ in range(10):  # The lowest trump could give the same seat by chance.
        assert deal(lobby_of(1, 2, 3), Player(durak, "Renamed since")).position.to_act == leader


def test_no_two_games_share_a_deal_or_a_salt():
    lobby = lobby_of(1, 2)
    games = [deal(lobby).game for _ in range(20)]
    assert len({game.hands for game in games}) == len({game.salt for game in games}) == 20


def test_the_shuffle_draws_on_the_operating_system():
    """A seeded generator also deals a new game each time, but its deals can be foretold."""
    with patch.object(Deal, "shuffled", wraps=Deal.shuffled) as shuffled:
        deal(lobby_of(1, 2))
    assert any(isinstance(argument, SystemRandom) for argument in shuffled.call_args.args)


def test_the_salt_is_too_long_to_be_searched_for():
    """With a short one, the seal would let a player check guesses at the hidden cards."""
    assert len(bytes.fromhex(deal(lobby_of(1, 2)).game.salt)) >= 16
