"""How strong the computer players are, and how long `strong` thinks: `python -m benchmarks.strength`."""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path
from statistics import median, quantiles

from benchmarks.strength.endings import check_ending, solve_with_transfers
from benchmarks.strength.matches import Match, Played, play_deal, with_margin
from engine.players import Level
from engine.rules import Rules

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
AGAINST = {
    "against": (Rules(), 2),
    "against-transfer": (Rules(transfer=True), 2),
    "against-24": (Rules(deck=24), 2),
    "against-52": (Rules(deck=52), 2),
    "against-six": (Rules(), 6),
    "against-house-rules": (Rules(first_bout=5, lead="single", throw_after_take=False, draws=False, shed=True), 2),
}
"""The rules and seats of the matches against another checkout."""


def run_match(pool: Executor, name: str, match: Match, options: argparse.Namespace) -> list[Played]:
    seeds = _seeds(options, max(2, ceil(options.games / match.seats)))
    deals = list(pool.map(partial(play_deal, match, options.effort), seeds, chunksize=4))
    # The games of one deal are not independent, so the deal is the unit of the interval.
    figures = [1 - deal.loss if match.seats == 2 else deal.loss for deal in deals]
    kind = "scores" if match.seats == 2 else "durak"
    print(f"{name:24}{kind:>7} {with_margin(figures)} in {len(deals) * match.seats} games", flush=True)
    return deals


def _seeds(options: argparse.Namespace, count: int) -> list[str]:
    return [f"{options.seed} {number}" for number in range(count)]


def _options() -> argparse.Namespace:
    rows = [*MATCHES, *AGAINST, "endings", "endings-transfer"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--matches", nargs="+", choices=rows, metavar="ROW", help=", ".join(rows))
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="play its strong, in the rows named against")
    parser.add_argument("--games", type=int, default=1000, help="games in each match")
    parser.add_argument("--endings", type=int, default=40, help="endings to check against exhaustive search")
    parser.add_argument("--transfer-endings", type=int, default=150, help="Perevodnoy endings to solve")
    parser.add_argument("--workers", type=int, help="processes; one for each core by default")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the work of strong's solver")
    parser.add_argument("--seed", default="benchmark", help="pass another one when tuning")
    options = parser.parse_args()
    if options.against and not (options.against / "engine").is_dir():
        parser.error(f"{options.against} is not a checkout of this project")
    if not options.against and AGAINST.keys() & set(options.matches or ()):
        parser.error("the rows named against need --against CHECKOUT")
    options.matches = options.matches or rows
    return options


def main() -> None:
    options, matches = _options(), dict(MATCHES)
    if options.against:
        matches |= {name: Match(Level.STRONG, options.against.resolve(), *table) for name, table in AGAINST.items()}
    with ProcessPoolExecutor(options.workers) as pool:
        deals = [
            deal
            for name in options.matches
            if name in matches
            for deal in run_match(pool, name, matches[name], options)
        ]
        if seconds := [second for deal in deals for second in deal.seconds]:
            print(
                f"strong's {len(seconds)} decisions: median {median(seconds):.3f} s of CPU, "
                f"99th percentile {quantiles(seconds, n=100)[-1]:.2f} s, longest {max(seconds):.2f} s, "
                f"peak {max(deal.peak_mib for deal in deals):.0f} MiB",
                flush=True,
            )
        if "endings" in options.matches:
            endings = pool.map(partial(check_ending, options.effort), _seeds(options, options.endings))
            checks = [ok for ending in endings for ok in ending]
            print(f"endings: {sum(checks)} best moves of {len(checks)} in {options.endings} endings", flush=True)
        if "endings-transfer" in options.matches:
            seeds = _seeds(options, options.transfer_endings)
            solved, times = zip(*pool.map(partial(solve_with_transfers, options.effort), seeds), strict=True)
            print(f"endings-transfer: {solved.count(False)} of {len(seeds)} unsolved, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
