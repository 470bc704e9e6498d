import pytest

from bot.model.cup.points import POINT, points
from engine.view import View
from tests.engine.positions import play, position

ACES = "0 attack As", "1 take", "2 attack Ad"


@pytest.mark.parametrize(
    ("hands", "moves", "stand_ins", "due"),
    [
        (("As", "6c 7c"), ACES[:2], (), (10, 0)),
        (("As", "6c 7c", "Ad"), ACES, (), (10, 0, 5)),
        (("As", "6c 7c", "Ad"), ACES, (0,), (0, 0, 5)),
        (("As", "6c", "7s", "8s"), ("0 attack As", "1 take", "1 resign"), (), (10, 0, 5, 5)),
        (("As", "6c", "7s", "8s", "9s"), ("0 attack As", "1 take"), (), (10, 3.75, 3.75, 3.75, 3.75)),
        (("7s", "8s"), ("0 attack 7s", "1 beat 7s 8s"), (), (5, 5)),
    ],
    ids=["two", "three", "a stand-in", "resigned", "cancelled", "a draw"],
)
def test_points_run_evenly_from_ten_to_none(hands, moves, stand_ins, due):
    assert points(View.of(play(position(*hands), *moves), None), stand_ins) == tuple(each * POINT for each in due)
