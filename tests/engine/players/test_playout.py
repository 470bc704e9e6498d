import pytest

from engine.players.habits import normal
from engine.players.playout import finish_bout, position
from engine.rules import ENDLESS_TAKES
from engine.state import Phase
from engine.view import View
from tests.engine.players.games import after_takes, positions


def through_engine(game):
    while game.phase not in (Phase.LEAD, Phase.OVER):
        game = game.apply(normal(View.of(game, game.to_act)))
    return position(game)


@pytest.mark.parametrize("seed", range(80))
def test_a_play_out_ends_where_the_engine_does(seed):
    for game in positions(seed):
        if seed % 4 == 0:
            game = after_takes(game, ENDLESS_TAKES - 1)
        if game.phase is not Phase.LEAD:
            assert finish_bout(game) == through_engine(game)
