"""How many a lobby takes, and how they are split among tables."""

from collections.abc import Sequence
from math import ceil
from random import SystemRandom
from typing import TypeVar

from bot.model.options import Options
from bot.model.seat import Seat
from engine.rules import MIN_PLAYERS, Rules

T = TypeVar("T")

GAMES_A_VENUE = 5


def capacity(options: Options, *, in_group: bool) -> int:
    several_tables = (in_group or options.rounds) and not options.rules.teams
    return options.largest_table * (GAMES_A_VENUE if several_tables else 1)


def table_sizes(players: int, options: Options) -> list[int]:
    """The fewest tables that hold them, as even as possible. At tables of two, the odd one out makes a third."""
    tables = min(ceil(players / options.largest_table), max(players // MIN_PLAYERS, 1))
    return [len(range(first, players, tables)) for first in range(tables)]


def draw_order(seats: list[T]) -> list[T]:
    return SystemRandom().sample(seats, len(seats))


def plan(seats: list[Seat], options: Options, earlier: Sequence[Sequence[Seat]]) -> list[list[Seat]]:
    """At random, except that chosen sides hold, and that the same players who sat together in one of the `earlier`
    games keep their order. Partners keep it only if they have all kept their sides.
    """
    by_identity = {seat.player.identity: seat for seat in seats}
    for game in earlier:
        order = [seat.player.identity for seat in game]
        if len(order) == len(seats) <= options.largest_table and set(order) == by_identity.keys():
            kept = [by_identity[identity] for identity in order]
            if not options.rules.teams or all(seat.side == options.rules.side_of(at) for at, seat in enumerate(kept)):
                return [kept]
    if options.rules.teams:
        return [_alternately(draw_order(seats), options.rules)]
    drawn, tables = draw_order(seats), len(table_sizes(len(seats), options))
    return [drawn[first::tables] for first in range(tables)]


def _alternately(drawn: list[Seat], rules: Rules) -> list[Seat]:
    """Each place goes to someone of its side while there is one, and then to someone who left it to the draw."""
    waiting, table = sorted(drawn, key=lambda seat: seat.side is None), list[Seat]()
    while waiting:
        table.append(next(seat for seat in waiting if seat.side in (rules.side_of(len(table)), None)))
        waiting.remove(table[-1])
    return table
