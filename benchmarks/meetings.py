"""How often two people meet again in a championship's rounds, beside seating them at random."""

import argparse
import time
from itertools import combinations
from random import Random
from statistics import fmean

from bot.model.cup import pairing
from bot.model.lobby.seat_plan import table_sizes
from bot.model.options import Options

_EVENINGS = ((8, 4, 3), (15, 6, 3), (15, 4, 3), (30, 6, 3), (30, 6, 10))
"""People, the largest table, and rounds."""


def _evening(sizes: list[int], rounds: int, random: Random, *, remembers: bool) -> tuple[int, float]:
    """The meetings that repeat an earlier one, and the longest that a round took to seat."""
    people, longest = list(range(sum(sizes))), 0.0
    played: list[list[int]] = []
    for _ in range(rounds):
        began = time.process_time()
        played += pairing.tables(
            people, sizes, played if remembers else (), lambda each: random.sample(each, len(each))
        )
        longest = max(longest, time.process_time() - began)
    pairs = [pair for table in played for pair in combinations(sorted(table), 2)]
    return len(pairs) - len(set(pairs)), longest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=100, help="for each figure (%(default)s)")
    evenings, random = range(parser.parse_args().evenings), Random(0)
    for people, size, rounds in _EVENINGS:
        sizes = table_sizes(people, Options(table_size=size))
        ours, drawn = ([_evening(sizes, rounds, random, remembers=each) for _ in evenings] for each in (True, False))
        meetings = rounds * sum(table * (table - 1) // 2 for table in sizes)
        repeats, at_random = (fmean(again for again, _ in each) for each in (ours, drawn))
        print(
            f"{people} people at {sizes}, {rounds} rounds: {repeats:.1f} of {meetings} meetings are repeats,",
            f"and {at_random:.1f} at random. The slowest round is seated in {1000 * fmean(t for _, t in ours):.1f} ms.",
        )


if __name__ == "__main__":
    main()
