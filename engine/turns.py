"""Whose turn comes after whose. The rules, the computer players and training all look it up here.

Turns belong to places. A place is played by its own seat until that seat is out. Then it is skipped, or with
`teams`, played by the next partner. So without `teams`, a place that has a turn is simply a seat.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

from engine.rules import Rules

Seats: TypeAlias = tuple[int, ...]


class TurnOrder(NamedTuple):
    """It holds until somebody goes out. The answers are listed ahead, since every move needs one."""

    still_in: Seats
    places: Seats
    """Those that have turns."""
    seat_at: Seats
    """For each place, who plays it."""
    next_place: Seats
    next_defender: Seats
    """For each place, who defends when it leads or transfers."""
    throwers: tuple[Seats, ...]
    """For each defending place, who may throw in, in the order of asking."""
    drawers: tuple[tuple[Seats, ...], ...]
    """For the opener's seat and then the defender's, the order of drawing from the stock."""

    def next_opener(self, place: int, taken: bool) -> int:
        """The place that opens after this one has defended. It misses that turn if it took, or is skipped now."""
        return self.next_place[place] if taken or place not in self.places else place


def turn_order(rules: Rules, players: int, out: Seats) -> TurnOrder:
    return _turn_order(players, frozenset(out), rules.throwers == "neighbours", rules.teams)


@cache
def _turn_order(players: int, out: frozenset[int], neighbours_only: bool, teams: bool) -> TurnOrder:
    seats, side_of = range(players), Rules(teams=teams).side_of
    still_in = tuple(seat for seat in seats if seat not in out)
    places = tuple(seats) if teams else still_in

    def after(seat: int, among: Seats = still_in) -> list[int]:
        """The others, clockwise."""
        return [other for other in (*seats[seat + 1 :], *seats[:seat]) if other in among]

    def seat_at(place: int) -> int:
        partners = (seat for seat in after(place) if side_of(seat) == side_of(place))
        return next(partners, place) if place in out else place

    def next_place(place: int) -> int:
        return next(iter(after(place, places)), place)

    def throwers(place: int) -> Seats:
        opponents = [seat for seat in after(seat_at(place)) if side_of(seat) != side_of(place)]
        # The lead attacker always plays the place just before the defender's.
        lead = map(seat_at, after(place, places)[-1:])
        return tuple(dict.fromkeys([*lead, *(opponents[:1] if neighbours_only else opponents)]))

    def drawers(opener: int, defender: int) -> Seats:
        """The opener first, and the defender last, also when transfers made the opener the defender."""
        return (*sorted(after(defender), key=lambda seat: seat != opener), defender)

    return TurnOrder(
        still_in=still_in,
        places=places,
        seat_at=tuple(map(seat_at, seats)),
        next_place=tuple(map(next_place, seats)),
        next_defender=tuple(seat_at(next_place(place)) for place in seats),
        throwers=tuple(map(throwers, seats)),
        drawers=tuple(tuple(drawers(opener, defender) for defender in seats) for opener in seats),
    )
