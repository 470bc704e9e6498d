"""Seating a round so that people meet as few of the same opponents as can be."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, islice, permutations, product
from typing import TypeAlias

Meetings: TypeAlias = Counter[tuple[int, int]]

_DRAWS = 4


def tables(
    people: list[int],
    sizes: Sequence[int],
    earlier: Iterable[Sequence[int]],
    shuffled: Callable[[list[int]], list[int]],
) -> list[list[int]]:
    """The best of a few draws, each improved by swaps. The order at a table is drawn too."""
    met: Meetings = Counter(pair for table in earlier for pair in permutations(table, 2))
    draws = []
    for _ in range(_DRAWS):
        drawn = iter(shuffled(people))
        draws.append([list(islice(drawn, size)) for size in sizes])
        while _swap_for_the_better(draws[-1], met):
            pass
    best = min(draws, key=lambda draw: sum(met[pair] for table in draw for pair in combinations(table, 2)))
    return list(map(shuffled, best))


def _swap_for_the_better(draw: list[list[int]], met: Meetings) -> bool:
    """One pass over everyone. Returns whether anybody moved."""
    moved = False
    for here, there in combinations(draw, 2):
        pull = _pull(here, there, met)
        for mine, theirs in product(range(len(here)), range(len(there))):
            one, other = here[mine], there[theirs]
            if pull[one] - pull[other] + 2 * met[one, other] > 0:
                here[mine], there[theirs], moved = other, one, True
                pull = _pull(here, there, met)
    return moved


def _pull(here: list[int], there: list[int], met: Meetings) -> dict[int, int]:
    """For each of them, how many more earlier meetings they have had with `here` than with `there`."""
    return {
        one: sum(met.get((one, other), 0) for other in here) - sum(met.get((one, other), 0) for other in there)
        for one in (*here, *there)
    }
