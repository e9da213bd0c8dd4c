"""Does arithmetic on arrays whose last axis runs over a game's moves, numbered from 0."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]  # half the memory traffic of doubles, and ample for a forecast
Ints = NDArray[np.intp]


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def totals(values: Floats) -> Floats:
    """Sum each row into a column. With rows this short, a product is far quicker than `sum`."""
    return values @ _ones(values.shape[-1])


def softmax(scores: Floats) -> Floats:
    """Turn scores into chances that grow exponentially with them."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return floats(weights / totals(weights))


@cache
def rotations(size: int) -> Ints:
    """Return indexes such that `row[rotations(size)[k]]` is the row moved k places up, wrapping round."""
    moves = np.arange(size)
    return (moves - moves[:, None]) % size


@cache
def _ones(size: int) -> Floats:
    return np.ones((size, 1), np.float32)
