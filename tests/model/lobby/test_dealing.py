import pytest

from bot.model.seat import Player
from bot.model.stage import Stage
from tests.model.tables import deal, lobby_of


def test_the_deal_starts_the_first_turn():
    table = deal(lobby_of(1, 2), now=50)
    assert (table.stage, table.turn, table.since) == (Stage.PLAYING, 1, 50)


@pytest.mark.parametrize(("durak", "leader"), [(1, 1), (2, 2), (3, 0)])
def test_the_seat_after_the_last_durak_leads(durak, leader):
    for _ in range(10):  # The lowest trump could give the same seat by chance.
        assert deal(lobby_of(1, 2, 3), Player(durak, "Renamed since")).position.to_act == leader
