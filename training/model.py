"""The network of `engine.players.network` on arrays, with a critic beside it and the gradients of both.

The critic estimates the seat's risk of losing. It also sees the rival's hand, and it is not shipped.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from engine.players.network import Weights
from training.arrays import Array

Model: TypeAlias = dict[str, Array]
"""Each layer has a column for each output, and the biases in its last row."""

_POSITION, _MOVE, _HIDDEN, _CRITIC = 128, 64, 32, 64
"""The widths of the layers."""
_SHIPPED = ("position", "context", "move", "hidden", "score")
_DECIMALS = 4


class Choices(NamedTuple):
    """Decisions, as the network's inputs."""

    position: Array
    rival: Array
    moves: Array
    """A row for each move, those of one decision together."""
    sizes: Array
    """How many moves each decision has."""

    @property
    def starts(self) -> Array:
        return np.asarray(np.cumsum(self.sizes) - self.sizes)


def new_model(like: Choices, random: np.random.Generator) -> Model:
    shapes = {
        "position": (like.position.shape[1], _POSITION),
        "context": (_POSITION, _MOVE),
        "move": (like.moves.shape[1], _MOVE),
        "hidden": (_MOVE, _HIDDEN),
        "score": (_HIDDEN, 1),
        "critic context": (_POSITION, _CRITIC),
        "critic rival": (like.rival.shape[1], _CRITIC),
        "critic hidden": (_CRITIC, _HIDDEN),
        "critic score": (_HIDDEN, 1),
    }
    return {
        name: (random.normal(size=(inputs + 1, outputs)) * (inputs**-0.5 if outputs > 1 else 0.01)).astype(np.float32)
        for name, (inputs, outputs) in shapes.items()
    }


def exported(model: Model) -> Weights:
    return {name: model[name].T.astype(float).round(_DECIMALS).tolist() for name in _SHIPPED}


class Forward:
    """One pass through the network, which keeps what the gradients need."""

    def __init__(self, model: Model, choices: Choices) -> None:
        self._model, self._choices = model, choices
        self._inputs: dict[str, Array] = {}
        position = _relu(self._layer("position", choices.position))
        moves = self._layer("move", choices.moves)
        moves += np.repeat(self._layer("context", position), choices.sizes, axis=0)
        self.scores = self._layer("score", _relu(self._layer("hidden", _relu(moves))))[:, 0]
        critic = _relu(self._layer("critic context", position) + self._layer("critic rival", choices.rival))
        logit = self._layer("critic score", _relu(self._layer("critic hidden", critic)))[:, 0]
        self.risk = (1 + np.tanh(logit / 2)) / 2

    def log_chances(self) -> Array:
        """The log-softmax of each decision's scores."""
        sizes, starts = self._choices.sizes, self._choices.starts
        scores = self.scores - np.repeat(np.maximum.reduceat(self.scores, starts), sizes)
        return np.asarray(scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes))

    def gradients(self, by_score: Array, by_logit: Array) -> Model:
        """Backpropagation, from the loss's slope at each score and at each logit of the risk."""
        found: Model = {}

        def note(name: str, slope: Array) -> None:
            found[name] = np.vstack([self._inputs[name].T @ slope, np.ones(len(slope), np.float32) @ slope])

        def back(name: str, slope: Array) -> Array:
            note(name, slope)
            earlier: Array = np.dot(slope, self._model[name][:-1].T)
            earlier *= self._inputs[name] > 0
            return earlier

        moves = back("hidden", back("score", by_score[:, None]))
        note("move", moves)
        critic = back("critic hidden", back("critic score", by_logit[:, None]))
        note("critic rival", critic)
        note("position", back("context", _sums(moves, self._choices)) + back("critic context", critic))
        return found

    def _layer(self, name: str, inputs: Array) -> Array:
        self._inputs[name] = inputs
        outputs: Array = inputs @ self._model[name][:-1]
        outputs += self._model[name][-1]
        return outputs


def _relu(values: Array) -> Array:
    return np.maximum(values, 0, out=values)


def _sums(rows: Array, choices: Choices) -> Array:
    """The sum of each decision's rows. `add.reduceat` is several times slower on a matrix."""
    starts, sizes = choices.starts, choices.sizes
    sums = rows[starts]
    for place in range(1, sizes.max()):
        longer = np.flatnonzero(sizes > place)
        sums[longer] += rows[starts[longer] + place]
    return np.asarray(sums)
