"""One player against others of one kind, over mirrored deals."""

import resource
import sys
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

from benchmarks.strength.other_version import its_move
from engine.deal import Deal
from engine.players import Level, choose
from engine.rules import Rules
from engine.view import View

_Z_95 = 1.96


class Match(NamedTuple):
    player: Level
    opponent: Level | Path
    """A path is another checkout's `strong`."""
    rules: Rules = Rules()
    seats: int = 2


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
        game, random = deal.start(), Random(f"{seed} {seat}")
        while not game.result and seat not in game.round.out:
            player = match.player if game.to_act == seat else match.opponent
            view, started = View.of(game, game.to_act), process_time()
            move = its_move(player, deal, game) if isinstance(player, Path) else choose(player, view, random, effort)
            if player is Level.STRONG and len(view.moves) > 1:
                seconds.append(process_time() - started)
            game = game.apply(move)
        losses.append(0.0 if not game.result else 0.5 if game.result.durak is None else game.result.durak == seat)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    return Played(fmean(losses), seconds, peak)


def with_margin(samples: Sequence[float]) -> str:
    """The mean, and its 95% interval."""
    return f"{fmean(samples):6.1%} ± {_Z_95 * stdev(samples) / sqrt(len(samples)):.1%}"
