"""How strong the computer players are, and how long `strong` thinks: `python -m benchmarks.strength`."""

import argparse
import resource
import sys
from collections.abc import Hashable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import ceil, sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time
from typing import NamedTuple

from bot.offline.arena import self_play
from engine.cards import deck
from engine.deal import Deal
from engine.players import Level
from engine.rules import Rules
from tests.support.minimax import best_result

Z_95 = 1.96


class Match(NamedTuple):
    player: Level
    opponent: Level
    rules: Rules = Rules()
    seats: int = 2


MATCHES = {
    "strong-lowest": Match(Level.STRONG, Level.LOWEST),
    "strong-normal": Match(Level.STRONG, Level.NORMAL),
    "strong-lowest-transfer": Match(Level.STRONG, Level.LOWEST, Rules(transfer=True)),
    "strong-normal-transfer": Match(Level.STRONG, Level.NORMAL, Rules(transfer=True)),
    "strong-three-lowest": Match(Level.STRONG, Level.LOWEST, seats=4),
    "normal-easy": Match(Level.NORMAL, Level.EASY),
    "easy-random": Match(Level.EASY, Level.RANDOM),
    "normal-lowest": Match(Level.NORMAL, Level.LOWEST),
    "easy-lowest": Match(Level.EASY, Level.LOWEST),
}


class Played(NamedTuple):
    loss: float
    seconds: list[float]
    """CPU time of each of `strong`'s decisions that had more than one legal move."""
    peak_mib: float


def play_deal(match: Match, effort: float, seed: str) -> Played:
    """One deal, once from every seat. A draw is half a loss for a player still in it."""
    deal = Deal.shuffled(match.rules, match.seats, Random(seed))
    losses, seconds = [], []
    for seat in range(match.seats):
        levels = [match.player if each == seat else match.opponent for each in range(match.seats)]
        started = process_time()
        for before, move, game in self_play(deal.start(), levels.__getitem__, Random(f"{seed} {seat}"), effort):
            if levels[move.seat] is Level.STRONG and len(before.legal_moves()) > 1:
                seconds.append(process_time() - started)
            if game.result:
                losses.append(0.5 if game.result.durak is None else float(game.result.durak == seat))
            elif seat in game.round.out:
                losses.append(0.0)
                break
            started = process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    return Played(fmean(losses), seconds, peak)


def check_ending(effort: float, seed: str) -> list[bool]:
    """For each choice in a 12-card ending that `strong` plays against itself, whether it was a best move."""
    random = Random(seed)
    cards = tuple(random.sample(deck(36), 12))
    split = random.randint(4, 8)
    game = Deal(Rules(), (cards[:split], cards[split:]), (), cards[0], 0).start()
    known: dict[Hashable, int] = {}
    return [
        best_result(after, 0, known) == best_result(before, 0, known)
        for before, _, after in self_play(game, lambda _: Level.STRONG, random, effort)
        if len(before.legal_moves()) > 1
    ]


def run_match(pool: Executor, name: str, options: argparse.Namespace) -> list[Played]:
    match = MATCHES[name]
    seeds = [f"{options.seed} {number}" for number in range(max(2, ceil(options.games / match.seats)))]
    deals = list(pool.map(partial(play_deal, match, options.effort), seeds, chunksize=4))
    # The games of one deal are not independent, so the deal is the unit of the interval.
    losses = [deal.loss for deal in deals]
    margin = Z_95 * stdev(losses) / sqrt(len(losses))
    kind, figure = ("scores", 1 - fmean(losses)) if match.seats == 2 else ("durak", fmean(losses))
    games = len(deals) * match.seats
    print(f"{name:24}{kind:>7} {figure:6.1%} ± {margin:.1%} in {games} games", flush=True)
    return deals


def main() -> None:
    rows = [*MATCHES, "endings"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", nargs="+", choices=rows, default=rows, metavar="ROW", help=", ".join(rows))
    parser.add_argument("--games", type=int, default=1000, help="games in each match")
    parser.add_argument("--endings", type=int, default=40, help="endings to check against exhaustive search")
    parser.add_argument("--workers", type=int, help="processes; one for each core by default")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the work of strong")
    parser.add_argument("--seed", default="benchmark", help="pass another one when tuning")
    options = parser.parse_args()

    with ProcessPoolExecutor(options.workers) as pool:
        deals = [deal for name in MATCHES if name in options.matches for deal in run_match(pool, name, options)]
        if seconds := [second for deal in deals for second in deal.seconds]:
            print(
                f"strong's {len(seconds)} decisions: median {median(seconds):.3f} s of CPU, "
                f"99th percentile {quantiles(seconds, n=100)[-1]:.2f} s, longest {max(seconds):.2f} s, "
                f"peak {max(deal.peak_mib for deal in deals):.0f} MiB",
                flush=True,
            )
        if "endings" in options.matches:
            seeds = [f"{options.seed} {number}" for number in range(options.endings)]
            checks = [ok for ending in pool.map(partial(check_ending, options.effort), seeds) for ok in ending]
            print(f"endings: {sum(checks)} best moves of {len(checks)} in {len(seeds)} endings")


if __name__ == "__main__":
    main()
