"""Stands in for numpy's uniform random numbers, with those that `sitecustomize` gives to `random`."""

from __future__ import annotations

import random
from typing import Any

import numpy


def _filled(size: Any) -> Any:
    if size is None:
        return random.random()
    return numpy.reshape([random.random() for _ in range(int(numpy.prod(size)))], size)


class Shared:
    """It has the methods of both a Generator and a RandomState."""

    def __init__(self, seed: object = None) -> None:
        pass

    def seed(self, seed: object = None) -> None:
        pass

    def random(self, size: Any = None) -> Any:
        return _filled(size)

    random_sample = sample = ranf = random

    def rand(self, *shape: int) -> Any:
        return _filled(shape or None)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return low + (high - low) * _filled(size)

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False
    ) -> Any:
        low, high = (0, low) if high is None else (low, high)
        offsets = (high + endpoint - low) * _filled(size)
        return low + (int(offsets) if size is None else offsets.astype(dtype))

    randint = integers

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        items = numpy.arange(a) if numpy.ndim(a) == 0 else numpy.asarray(a)
        weights, picks = [1.0] * len(items) if p is None else list(p), []
        for _ in range(1 if size is None else int(numpy.prod(size))):
            picks += random.choices(range(len(items)), weights)
            weights[picks[-1]] *= replace
        return items[picks[0] if size is None else numpy.reshape(picks, size)]

    def shuffle(self, items: Any) -> None:
        order = list(range(len(items)))
        random.shuffle(order)
        items[:] = items[order] if isinstance(items, numpy.ndarray) else [items[at] for at in order]

    def permutation(self, a: Any) -> Any:
        self.shuffle(items := numpy.arange(a) if numpy.ndim(a) == 0 else numpy.array(a))
        return items


REPLACEMENTS = {name: getattr(Shared(), name) for name in vars(Shared) if name[0] != "_"}
REPLACEMENTS.update(default_rng=Shared, RandomState=Shared)
