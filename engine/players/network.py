"""The network that ranks `strong`'s moves. `python -m training` writes its weights."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import add
from struct import Struct
from typing import TypeAlias

from engine.moves import Move
from engine.players.features import move_features, position_features
from engine.players.sight import play_of, sight_of
from engine.view import View

Rows: TypeAlias = Sequence[Sequence[float]]
"""A row for each output: a weight for each input, and then the bias."""
Weights: TypeAlias = Mapping[str, Rows]

WEIGHTS_FILE = files(__package__) / "weights.json"

_ONE = 1 << 20
"""Weights and inputs are fixed-point numbers, with this for 1. That leaves a sum of 64 bits room up to 2 ** 23."""


class Layer:
    """A matrix product without NumPy, several times faster than one float at a time.

    An input's weights are packed into one long integer, 64 bits for each output, so that one multiplication serves
    all the outputs. Adding `_offset` keeps each 64 bits positive, so that none borrows from its neighbour.
    """

    def __init__(self, rows: Rows) -> None:
        self._outputs = Struct(f"<{len(rows)}q")
        self._offset = _packed([1 << 63] * len(rows))
        *self._columns, bias = (
            _packed(round(weight * _ONE) for weight in column) for column in zip(*rows, strict=True)
        )
        self._start = self._offset + bias * _ONE

    def __call__(self, inputs: Iterable[float]) -> list[float]:
        terms = (column * round(value * _ONE) for column, value in zip(self._columns, inputs, strict=True) if value)
        sums = sum(terms, self._start) ^ self._offset
        return [each / _ONE**2 for each in self._outputs.unpack(sums.to_bytes(self._outputs.size, "little"))]


class Network:
    def __init__(self, weights: Weights) -> None:
        layers = (Layer(weights[name]) for name in ("position", "context", "move", "hidden", "score"))
        self._position, self._context, self._move, self._hidden, self._score = layers

    def scores(self, view: View, moves: Sequence[Move]) -> list[float]:
        """The higher, the better. Their softmax is how often training would try each move."""
        sight = sight_of(view)
        context = self._context(_relu(self._position(position_features(sight, int.bit_count))))
        found = []
        for move in moves:
            own = self._move(move_features(sight, play_of(move, view.trump), int.bit_count))
            found += self._score(_relu(self._hidden(_relu(map(add, context, own)))))
        return found


@cache
def shipped_network() -> Network:
    return Network(json.loads(WEIGHTS_FILE.read_bytes()))


def _packed(numbers: Iterable[int]) -> int:
    return sum(number << 64 * place for place, number in enumerate(numbers))


def _relu(values: Iterable[float]) -> list[float]:
    return [value if value > 0 else 0.0 for value in values]
