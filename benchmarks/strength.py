"""How well a computer player does against others of one kind. Every deal is played once from each seat,
or from each side if the player's partners are of its own level."""

import argparse
import json
import math
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from benchmarks.harness.figures import latencies, mean_with_margin, side_by_side
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level, choose
from engine.record import Record
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.view import View


class Match(NamedTuple):
    player: Level
    partner: Level
    opponent: Level | Path
    rules: Rules
    seats: int

    @property
    def games_a_deal(self) -> int:
        return 2 if self.rules.teams and self.partner is self.player else self.seats

    def play_deal(self, seed: str) -> tuple[float, list[float]]:
        """The player's share of losses, and the CPU time of each of its choices. A draw is half a loss."""
        deal = Deal.shuffled(self.rules, self.seats, Random(seed))
        losses, seconds = [], []
        for seat in range(self.games_a_deal):
            game, random = deal.start(), Random(f"{seed} {seat}")
            side = dict.fromkeys(self.rules.partners_of(seat, self.seats), self.partner) | {seat: self.player}
            while not game.result and side.keys() - game.round.out:
                view, started = View.of(game, game.to_act), process_time()
                mover = side.get(game.to_act, self.opponent)
                if len(view.moves) == 1:
                    move = view.moves[0]
                elif isinstance(mover, Path):
                    move = _hint(mover, Record.of(deal, game))
                else:
                    move = choose(mover, view, random)
                    if game.to_act == seat:
                        seconds.append(process_time() - started)
                game = game.apply(move)
            losses.append(0 if not game.result else seat in game.result.losers if game.result.losers else 0.5)
        return fmean(losses), seconds


def _hint(checkout: Path, record: Record) -> Move:
    """The move of another checkout's `strong`."""
    process = _hint_process(checkout)
    assert process.stdin
    assert process.stdout
    print(json.dumps(record.write()), file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        raise RuntimeError(f"the hint command of {checkout} gave no answer")
    return Move.parse(answer)


@cache
def _hint_process(checkout: Path) -> "subprocess.Popen[str]":
    """It ends when this process does, which closes its input. The seed gives it full effort, however busy the CPU."""
    command = [sys.executable, "-m", "bot", "hint", "--seed", "1", "-"]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen(
        command, cwd=checkout, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--player", type=Level, choices=list(Level), default=Level.STRONG)
    opponents = parser.add_mutually_exclusive_group()
    opponents.add_argument("--opponent", type=Level, choices=list(Level), default=Level.LOWEST)
    opponents.add_argument("--against", type=Path, metavar="CHECKOUT", help="play its strong")
    parser.add_argument("--seats", type=int, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1), default=2)
    parser.add_argument("--partner", type=Level, choices=list(Level), help="play teams, with partners of this level")
    parser.add_argument("--transfer", action="store_true", help="play Perevodnoy")
    parser.add_argument("--games", type=int, default=1000, help="(1000)")
    parser.add_argument("--seed", default="benchmark", help="pass another one when tuning")
    given = parser.parse_args()
    if given.against and not (given.against / "engine").is_dir():
        parser.error(f"{given.against} is not a checkout of this project")
    if given.games < 2 * given.seats:
        parser.error("--games must be at least twice --seats")
    rules = Rules(transfer=given.transfer, teams=given.partner is not None)
    if given.seats not in rules.table_sizes:
        parser.error("--partner needs --seats 4 or 6")

    opponent = given.against.resolve() if given.against else given.opponent
    match = Match(given.player, given.partner or given.player, opponent, rules, given.seats)
    seeds = [f"{given.seed} {number}" for number in range(math.ceil(given.games / match.games_a_deal))]
    with ProcessPoolExecutor() as pool:
        deals = list(pool.map(match.play_deal, seeds))
    # The games of one deal are not independent, so the deal is the unit of the interval.
    loss, margin = mean_with_margin([loss for loss, _ in deals])
    figures = {"score (%)": 100 * (1 - loss)} if given.seats == 2 or rules.teams else {"the durak (%)": 100 * loss}
    figures["its margin (%)"] = 100 * margin
    print(side_by_side(figures | latencies("CPU a choice", [each for _, seconds in deals for each in seconds]), None))


if __name__ == "__main__":
    main()
