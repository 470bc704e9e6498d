"""Fits the weights in `weights` to games that `strong` plays against itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import mul
from random import Random
from typing import NamedTuple, TypeAlias

from engine.deal import Deal
from engine.players.evaluation import Stage, Weights, features, risks, stage
from engine.players.playout import position
from engine.players.search import strong
from engine.players.solver import OutOfWork, Solver, is_ending
from engine.rules import Rules
from engine.state import Phase
from engine.view import View

_EFFORT = 0.05
_ENDING_EFFORT = 0.002
_EXPLORATION = 0.03
"""The share of random moves: the search also has to judge positions that good play avoids."""
_TRACE = 0.5
"""The lambda of TD(lambda): how far a position's target looks past the next position."""
_RIDGE = 2.0
_SWEEPS = 5
_SOLVER_STEPS = 1500

Rows: TypeAlias = dict[int, tuple[float, ...]]
Risks: TypeAlias = dict[int, float]


class Played(NamedTuple):
    bouts: list[tuple[Stage, Rows]]
    losses: Risks


def improve(weights: Weights, players: Sequence[int], games: int, random: Random) -> Weights:
    """One round: play with `weights` at tables of the given sizes, half with transfers, and refit."""
    deals = (Deal.shuffled(Rules(transfer=n % 2 == 1), random.choice(players), random) for n in range(games))
    played = [_self_play(deal, weights, random) for deal in deals]
    for _ in range(_SWEEPS):
        examples = defaultdict(list)
        for game in played:
            for key, rows, target in _targets(game, weights):
                examples[key].append((rows, target))
        weights = {key: _newton_step(examples[key], old) if examples[key] else old for key, old in weights.items()}
    return weights


def _self_play(deal: Deal, weights: Weights, random: Random) -> Played:
    """Play until the solver can tell the result."""
    game, bouts = deal.start(), []
    solver = Solver(deal.rules, deal.trump.suit)
    while game.result is None:
        if game.phase is Phase.LEAD:
            start = position(game)
            bouts.append((stage(start), features(start, deal.rules, deal.trump.suit)))
            if is_ending(game):
                solver.allow(_SOLVER_STEPS)
                with suppress(OutOfWork):
                    seat = game.to_act
                    score = 1 if solver.wins(game, seat) else solver.survives(game, seat) / 2
                    return Played(bouts, {seat: 1 - score, game.bout.defender: score})
        view = View.of(game, game.to_act)
        explore = game.round.stock and random.random() < _EXPLORATION
        effort = _ENDING_EFFORT if is_ending(game) else _EFFORT
        game = game.apply(random.choice(view.moves) if explore else strong(view, random, effort, None, weights))
    losers = list(bouts[-1][1]) if game.result.durak is None else [game.result.durak]
    return Played(bouts, dict.fromkeys(losers, 1 / len(losers)))


def _targets(game: Played, weights: Weights) -> Iterator[tuple[Stage, Rows, Risks]]:
    target = game.losses
    for key, rows in reversed(game.bouts):
        target = {seat: target.get(seat, 0.0) for seat in rows}
        yield key, rows, target
        estimate = risks(rows, weights[key])
        target = {seat: _TRACE * target[seat] + (1 - _TRACE) * estimate[seat] for seat in rows}


def _newton_step(examples: list[tuple[Rows, Risks]], weights: Sequence[float]) -> list[float]:
    """One step of softmax regression, pulled gently toward zero."""
    errors, shares, centred = [], [], []
    for rows, target in examples:
        estimate = risks(rows, weights)
        mean = [sum(map(mul, column, estimate.values())) for column in zip(*rows.values(), strict=True)]
        for seat, row in rows.items():
            errors.append(target[seat] - estimate[seat])
            shares.append(estimate[seat])
            centred.append([value - middle for value, middle in zip(row, mean, strict=True)])
    columns = list(zip(*centred, strict=True))
    system = []
    for index, column in enumerate(columns):
        scaled = list(map(mul, column, shares))
        equation = [sum(map(mul, scaled, other)) for other in columns]
        equation[index] += _RIDGE
        system.append([*equation, sum(map(mul, column, errors)) - _RIDGE * weights[index]])
    return [weight + step for weight, step in zip(weights, _solve(system), strict=True)]


def _solve(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero."""
    for index in range(len(system)):
        pivot = [value / system[index][index] for value in system[index]]
        system = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[index] = pivot
    return [row[-1] for row in system]
