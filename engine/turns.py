"""Whose turn comes after whose. The rules, the computer players and training all look it up here."""

from functools import cache
from typing import NamedTuple, TypeAlias

from engine.rules import Rules

Seats: TypeAlias = tuple[int, ...]


class TurnOrder(NamedTuple):
    """It holds until somebody goes out. The answers are listed ahead, since every move needs one."""

    still_in: Seats
    next_defender: Seats
    """For each seat, who defends when it leads or transfers."""
    throwers: tuple[Seats, ...]
    """For each defender, who may throw in, in the order of asking."""
    drawers: tuple[tuple[Seats, ...], ...]
    """For each opener and then each defender, the order of drawing from the stock."""

    def next_opener(self, defender: int, taken: bool) -> int:
        """A defender who took, or went out, misses the turn to open."""
        return self.next_defender[defender] if taken or defender not in self.still_in else defender


def turn_order(rules: Rules, players: int, out: Seats) -> TurnOrder:
    return _turn_order(players, frozenset(out), rules.throwers == "neighbours")


@cache
def _turn_order(players: int, out: frozenset[int], neighbours_only: bool) -> TurnOrder:
    seats = range(players)

    def clockwise_from(seat: int) -> list[int]:
        """The other seats that are still in."""
        return [other for other in (*seats[seat + 1 :], *seats[:seat]) if other not in out]

    def next_defender(seat: int) -> int:
        return next(iter(clockwise_from(seat)), seat)

    def throwers(defender: int) -> Seats:
        others = clockwise_from(defender)
        # The lead attacker always sits just before the defender.
        asked = others[-1:] + others[:-1]
        return tuple(asked[:2] if neighbours_only else asked)

    def drawers(opener: int, defender: int) -> Seats:
        """The opener first, and the defender last, also when transfers made the opener the defender."""
        return (*sorted(clockwise_from(defender), key=lambda seat: seat != opener), defender)

    return TurnOrder(
        still_in=tuple(seat for seat in seats if seat not in out),
        next_defender=tuple(map(next_defender, seats)),
        throwers=tuple(map(throwers, seats)),
        drawers=tuple(tuple(drawers(opener, defender) for defender in seats) for opener in seats),
    )
