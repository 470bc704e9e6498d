"""Proximal policy optimisation: play a while, shift toward the moves that turned out well, and repeat."""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np

from training.model import Choices, Forward, Model, new_model
from training.optimizer import Optimizer
from training.self_play import Decisions, SelfPlay

_MOVES = 64
"""How far each game goes on in a round."""
_BATCHES = 16
_LEARNING_RATE = 0.01
_ANNEALING = 0.4
"""The last part of a run, over which the learning rate falls to nothing."""
_CLIP = 0.2
_ENTROPY = (0.015, 0.06)
"""The reward for keeping several moves in play, at the end and before the annealing."""
_CRITIC_WEIGHT = 4.0


class Progress(NamedTuple):
    model: Model
    """The one that goes on learning, not a copy."""
    games: int


def train(rounds: int, tables: int, seed: int) -> Iterator[Progress]:
    """From random weights. It yields those, and then after each round."""
    random = np.random.default_rng([seed, 1])
    self_play = SelfPlay(tables, seed)
    model = new_model(self_play.sample(), random)
    optimizer, versions = Optimizer(model), []
    yield Progress(model, 0)
    for number in range(rounds):
        # Ever more rarely, so that beginners stay among the opponents and their mistakes are punished.
        if isqrt(number) ** 2 == number:
            versions.append({name: layer.copy() for name, layer in model.items()})
        steps = self_play.play(model, versions[random.integers(len(versions))], _MOVES)
        learning_rate_scale = _learning_rate_scale(number, rounds)
        entropy = float(np.interp(learning_rate_scale, (0, 1), _ENTROPY))
        for batch in random.permutation(_MOVES).reshape(_BATCHES, -1):
            optimizer.step(
                ppo_gradients(model, _joined([steps[step] for step in batch]), entropy),
                _LEARNING_RATE * learning_rate_scale,
            )
        yield Progress(model, self_play.finished)


def _learning_rate_scale(number: int, rounds: int) -> float:
    return min(1.0, (1 - number / rounds) / _ANNEALING)


def _joined(steps: list[Decisions]) -> Decisions:
    choices, *rest = zip(*steps, strict=True)
    return Decisions(Choices(*map(np.concatenate, zip(*choices, strict=True))), *map(np.concatenate, rest))


def ppo_gradients(model: Model, batch: Decisions, entropy: float) -> Model:
    forward = Forward(model, batch.choices)
    sizes, starts = batch.choices.sizes, batch.choices.starts
    log_chances = forward.log_chances()
    chances, rows = np.exp(log_chances), starts + batch.chosen
    has_target, td_error = ~np.isnan(batch.td_error), np.nan_to_num(batch.td_error)

    advantage = -td_error / (td_error.std() + 1e-6)
    ratio = np.exp(log_chances[rows] - batch.log_chance)
    # A move whose chance has already shifted far enough in the right direction is pushed no further.
    unclipped = np.sign(advantage) * (ratio - 1) < _CLIP
    push = advantage * ratio * unclipped
    by_score = chances * np.repeat(push, sizes)
    by_score[rows] -= push
    by_score += entropy * chances * (log_chances - np.repeat(np.add.reduceat(chances * log_chances, starts), sizes))
    by_logit = _CRITIC_WEIGHT * has_target * (forward.risk - batch.risk - td_error)
    return forward.gradients(by_score / len(sizes), by_logit / len(sizes))
