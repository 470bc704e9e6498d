from dataclasses import replace

import pytest

from bot.model.cup import standings
from bot.model.cup.championship import Championship, CupGame
from bot.model.seat import Player


@pytest.mark.parametrize(
    ("fifth", "entered", "settled_by"),
    [((1, 1), 5, None), ((2, 1), 5, "rounds"), ((1, 2), 5, "lot"), ((1, 2), 4, None)],
)
def test_what_gave_the_fourth_their_place_in_the_final(fifth, entered, settled_by):
    by_round = zip((9, 9), (8, 8), (7, 7), (1, 2), fifth, strict=True)
    played = tuple((CupGame("table", tuple(range(5)), points),) for points in by_round)
    cup = Championship(2, entrants=tuple(map(Player, range(1, 6))), played=played)
    cup = replace(cup, finalists=standings.finalists(cup, range(entered)))
    assert cup.finalists == (0, 1, 2, 3)
    assert standings.tie_break(cup, range(entered)) == settled_by
