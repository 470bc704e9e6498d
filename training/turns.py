"""The engine's `TurnOrder` as arrays. Their first index is a table's `seating` plus the set of seats still in."""

from itertools import product

import numpy as np

from engine.rules import MAX_PLAYERS, Rules
from engine.turns import turn_order

_SETS = 1 << MAX_PLAYERS
_SEATINGS = ((False, MAX_PLAYERS), (True, 4), (True, 6))
"""Whether there are teams, and the number of seats. Without teams, an empty seat is as good as one that is out."""
_ORDERS = len(_SEATINGS) * _SETS

SEAT_AT = np.zeros((_ORDERS, MAX_PLAYERS), np.int64)
NEXT_PLACE = np.zeros((_ORDERS, MAX_PLAYERS), np.int64)
NEXT_OPENER = np.zeros((_ORDERS, MAX_PLAYERS, 2), np.int64)
"""By the defending place, and whether it took."""
FIRST_THROWER = np.full((_ORDERS, MAX_PLAYERS, _SETS), -1)
"""By the defending place, and the set of seats that have something to add."""
DRAWERS = np.zeros((_ORDERS, MAX_PLAYERS, MAX_PLAYERS, MAX_PLAYERS), np.int64)
"""By opener and defender. Padded with the defender, who has nothing more to draw the second time."""
DRAW_BEFORE = np.zeros_like(DRAWERS)
"""By opener, defender and seat, the set of seats that draw before it."""
SIDES = np.zeros(_ORDERS, np.int64)
"""The set of sides still in."""


def seating(rules: Rules, players: int) -> int:
    return _SEATINGS.index((True, players)) * _SETS if rules.teams else 0


def _fill(rules: Rules, players: int, playing: int) -> None:
    seats, index = range(players), seating(rules, players) + playing
    order = turn_order(rules, players, tuple(seat for seat in seats if not playing >> seat & 1))
    SEAT_AT[index, :players], NEXT_PLACE[index, :players] = order.seat_at, order.next_place
    SIDES[index] = sum({1 << rules.side_of(seat) for seat in order.still_in})
    for place in seats:
        NEXT_OPENER[index, place] = [order.next_opener(place, taken) for taken in (False, True)]
        for thrower in reversed(order.throwers[place]):
            FIRST_THROWER[index, place, np.arange(_SETS) >> thrower & 1 > 0] = thrower
    for opener, defender in product(seats, seats):
        drawers = order.drawers[opener][defender]
        DRAWERS[index, opener, defender] = drawers + (defender,) * (MAX_PLAYERS - len(drawers))
        for turn, seat in enumerate(drawers):
            DRAW_BEFORE[index, opener, defender, seat] = sum(1 << other for other in drawers[:turn])


for _teams, _players in _SEATINGS:
    for _playing in range(1 << _players):
        _fill(Rules(teams=_teams), _players, _playing)
