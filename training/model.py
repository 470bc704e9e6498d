"""The network of `engine.players.network` on arrays, with a critic beside it and the gradients of both.

The critic estimates the risk that the seat's side loses, and how far off that estimate will turn out. It also sees
the hidden cards, and it is not shipped.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from engine.players.network import Weights
from training.arrays import Array

Model: TypeAlias = dict[str, Array]
"""Each layer has a column for each output, and the biases in its last row."""

_POSITION, _MOVE, _HIDDEN, _CRITIC = 160, 96, 32, 64
"""The widths of the layers."""
_SHIPPED = ("position", "context", "move", "hidden", "score")
_DECIMALS = 4


class Choices(NamedTuple):
    """Decisions, as the network's inputs."""

    position: Array
    moves: Array
    """A row for each move, those of one decision together."""
    sizes: Array
    """How many moves each decision has."""

    @property
    def starts(self) -> Array:
        return np.asarray(np.cumsum(self.sizes) - self.sizes)

    def only(self, moves: Array) -> "Choices":
        """Without the moves for which `moves` is false, nor the decisions that have none left."""
        sizes = np.add.reduceat(moves, self.starts, dtype=np.int64)
        return Choices(self.position[sizes > 0], self.moves[moves], sizes[sizes > 0])


def new_model(like: Choices, secrets: Array, random: np.random.Generator) -> Model:
    shapes = {
        "position": (like.position.shape[1], _POSITION),
        "context": (_POSITION, _MOVE),
        "move": (like.moves.shape[1], _MOVE),
        "hidden": (_MOVE, _HIDDEN),
        "score": (_HIDDEN, 1),
        "critic context": (_POSITION, _CRITIC),
        "critic secrets": (secrets.shape[1], _CRITIC),
        "critic hidden": (_CRITIC, _HIDDEN),
        "critic score": (_HIDDEN, 2),
    }
    return {
        name: (random.normal(size=(inputs + 1, outputs)) * (inputs**-0.5 if outputs > 2 else 0.01)).astype(np.float32)
        for name, (inputs, outputs) in shapes.items()
    }


def exported(model: Model) -> Weights:
    return {name: model[name].T.astype(float).round(_DECIMALS).tolist() for name in _SHIPPED}


class Forward:
    """One pass through the network, which keeps what the gradients need."""

    def __init__(self, model: Model, choices: Choices) -> None:
        self._model, self._choices = model, choices
        self._inputs: dict[str, Array] = {}
        self._position = position = _relu(self._layer("position", choices.position))
        moves = self._layer("move", choices.moves)
        moves += np.repeat(self._layer("context", position), choices.sizes, axis=0)
        self.scores = self._layer("score", _relu(self._layer("hidden", _relu(moves))))[:, 0]

    def judge(self, secrets: Array, decisions: Array | slice = slice(None)) -> tuple[Array, Array]:
        """The critic's risk for these decisions, and the size of the error that it expects."""
        critic = self._layer("critic context", self._position[decisions])
        critic += self._layer("critic secrets", secrets)
        logits = self._layer("critic score", _relu(self._layer("critic hidden", _relu(critic))))
        risk, spread = (1 + np.tanh(logits.T / 2)) / 2
        return risk, spread

    def log_chances(self) -> Array:
        """The log-softmax of each decision's scores."""
        sizes, starts = self._choices.sizes, self._choices.starts
        scores = self.scores - np.repeat(np.maximum.reduceat(self.scores, starts), sizes)
        return np.asarray(scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes))

    def gradients(self, by_score: Array, by_logits: Array) -> Model:
        """Backpropagation, from the loss's slope at each score and at the critic's logits. Call `judge` first."""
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
        critic = back("critic hidden", back("critic score", by_logits))
        note("critic secrets", critic)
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
