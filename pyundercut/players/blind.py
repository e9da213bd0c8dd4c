"""Holds the small players, which pay no attention to their opponent."""

import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, repeat
from typing import SupportsFloat

from pyundercut.games import Move


class Blind:
    """Plays an endless run of moves, whatever the other side does."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = iter(moves)
        self._next = next(self._moves)

    def choose(self) -> Move:
        return self._next

    def observe(self, mine: Move, theirs: Move) -> None:
        self._next = next(self._moves)


def draws(mix: Mapping[Move, SupportsFloat], rng: random.Random) -> Iterator[Move]:
    """Draw moves one by one, each with its chance in the mix."""
    moves = list(mix)
    totals = list(accumulate(map(float, mix.values())))
    while True:
        yield from rng.choices(moves, cum_weights=totals, k=50)


def bluffs(rng: random.Random) -> Iterator[Move]:
    """Play the bluff in the Prices' article: a few 5s to draw a 4, then the 3 that undercuts it."""
    while True:
        yield from repeat(5, rng.randint(2, 4))
        yield 3
