"""Proximal policy optimisation: play a while, shift toward the moves that turned out well, and repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from training.model import Choices, Forward, Model, new_model
from training.optimizer import Optimizer
from training.self_play import Decisions, SelfPlay

_MOVES = 64
"""How far each game goes on in a round."""
_BATCHES = 16
_LEARNING_RATE = 0.012
_ANNEALING = 0.55
"""The last part of a run, over which the learning rate falls to nothing."""
_CLIP = 0.2
_ENTROPY = (0.015, 0.06)
"""The reward for keeping several moves in play, at the end and before the annealing."""
_CRITIC_WEIGHT = 4.0
_SPREAD_WEIGHT = 0.5
"""Of the critic's estimate of its own error, beside that of the risk."""
_LEAST_SPREAD = 0.05


class Progress(NamedTuple):
    model: Model
    """The one that goes on learning, not a copy."""
    games: int


def train(rounds: int, tables: int, seed: int) -> Iterator[Progress]:
    """From random weights. It yields those, and then after each round."""
    random = np.random.default_rng([seed, 1])
    self_play = SelfPlay(tables, seed)
    model = new_model(*self_play.sample(), random)
    optimizer = Optimizer(model)
    yield Progress(model, 0)
    for number in range(rounds):
        steps = self_play.play(model, _MOVES)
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
    risk, spread = forward.judge(batch.secrets)
    sizes, starts = batch.choices.sizes, batch.choices.starts
    log_chances = forward.log_chances()
    chances, rows = np.exp(log_chances), starts + batch.chosen
    has_target, td_error = ~np.isnan(batch.td_error), np.nan_to_num(batch.td_error)

    # Quiet positions, where a move shifts the risk little, would otherwise be drowned out by the endings.
    advantage = -td_error / (batch.spread + _LEAST_SPREAD)
    advantage /= advantage.std() + 1e-6
    ratio = np.exp(log_chances[rows] - batch.log_chance)
    # A move whose chance has already shifted far enough in the right direction is pushed no further.
    unclipped = np.sign(advantage) * (ratio - 1) < _CLIP
    push = advantage * ratio * unclipped
    by_score = chances * np.repeat(push, sizes)
    by_score[rows] -= push
    by_score += entropy * chances * (log_chances - np.repeat(np.add.reduceat(chances * log_chances, starts), sizes))
    errors = np.stack([risk - batch.risk - td_error, _SPREAD_WEIGHT * (spread - np.abs(td_error))], axis=1)
    return forward.gradients(
        by_score / len(sizes), errors * has_target[:, None] * np.float32(_CRITIC_WEIGHT / len(sizes))
    )
