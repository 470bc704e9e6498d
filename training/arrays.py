"""Array types, and card sets held in arrays."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def count(cards: Array) -> Array:
    """As floats, since the features go on to divide them."""
    return np.bitwise_count(cards).astype(np.float32)


def size(cards: Array) -> Array:
    return np.bitwise_count(cards).astype(np.int64)


def highest(cards: Array) -> Array:
    """Each set's highest card, as a set. A float's exponent is exact for 52 bits."""
    return np.asarray(np.int64(1) << np.frexp(cards)[1] >> 1)


def total(by_seat: Array, seats: Array) -> Array:
    """Each game's sum over some of its seats. For hands, that is their union."""
    return np.asarray(np.einsum("gs,gs->g", by_seat, seats))


def matrix(columns: list[Array]) -> Array:
    return np.array(columns, np.float32).T
