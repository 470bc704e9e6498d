"""Muon: momentum, with each layer's step made orthogonal so that faint directions are learnt as fast as strong ones."""

import numpy as np

from training.arrays import Array
from training.model import Model

_MOMENTUM = 0.9
_DECAY = 0.02
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5


class Optimizer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._momentum = {name: np.zeros_like(layer) for name, layer in model.items()}

    def step(self, gradients: Model, rate: float) -> None:
        for name, layer in self._model.items():
            momentum = self._momentum[name]
            momentum *= _MOMENTUM
            momentum += gradients[name]
            layer -= rate * (_orthogonal(gradients[name] + _MOMENTUM * momentum) + _DECAY * layer)


def _orthogonal(step: Array) -> Array:
    """The same matrix, with all its singular values near one."""
    if step.shape[0] > step.shape[1]:
        return _orthogonal(step.T).T
    step = step / (np.linalg.norm(step) + 1e-12)
    a, b, c = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        square = step @ step.T
        step = a * step + (b * square + c * square @ square) @ step
    return np.asarray(step)
