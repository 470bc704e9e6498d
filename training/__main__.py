"""Train `strong` from random weights, by self-play: `python -m training`. The defaults give the shipped weights."""

import argparse
import json
from pathlib import Path
from time import process_time

from engine.players.network import WEIGHTS_FILE, Weights
from training.learning import train
from training.model import exported

_TABLES = 2048
_REPORTS = 20


def as_json(weights: Weights) -> str:
    """A row a line."""
    layers = (
        f'"{name}": [\n' + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]"
        for name, rows in weights.items()
    )
    return "{\n" + ",\n".join(layers) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1080, help=f"each is 64 moves at {_TABLES} tables (%(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the first weights, the deals and the play (1)")
    parser.add_argument("--output", type=Path, help="needed with other options; otherwise the engine's own weights")
    given = parser.parse_args()
    if given.output is None:
        if given != parser.parse_args([]):
            parser.error("with --rounds or --seed, give --output too, so that a trial replaces no shipped weights")
        given.output = Path(str(WEIGHTS_FILE))
    if given.rounds < 1 or given.seed < 0:
        parser.error("--rounds must be positive, and --seed must not be negative")
    if given.output.is_dir() or not given.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists")

    for rounds, progress in enumerate(train(given.rounds, _TABLES, given.seed)):
        if rounds % max(1, given.rounds // _REPORTS) == 0 or rounds == given.rounds:
            print(f"round {rounds}: {progress.games} games, {process_time() / 60:.1f} minutes of CPU", flush=True)
    given.output.write_text(as_json(exported(progress.model)), "utf-8")
    print(f"The weights are in {given.output}.")


if __name__ == "__main__":
    main()
