"""Counts what both sides did in earlier rounds that were like the coming one."""

from collections.abc import Callable, Sequence

import numpy as np

from pyundercut.players.champion.arrays import Floats, Ints, floats

SPAN = 1000  # rounds remembered
FAINTEST = 1e-25  # a memory fades no further, so that single precision never loses it

Memory = Callable[[Ints], Floats]  # the weight of a round by its age, which is 1 for the latest


def fading(half_life: float) -> Memory:
    return lambda ages: floats(np.maximum(0.5 ** ((ages - 1) / half_life), FAINTEST))


def power_law(exponent: float) -> Memory:
    return lambda ages: floats(ages**-exponent)


def window(rounds: int) -> Memory:
    return lambda ages: floats(ages <= rounds)


class Precedents:
    """Follows two streams of moves, mine and theirs. Rounds are kept newest first.

    An earlier round is a precedent in one of three senses:
    - for a pattern (m, t), if my m moves and their t moves before it were the same as the latest ones;
    - if no round has a longer such match: in my moves, in theirs, or in both;
    - for a period, if it lies a whole number of periods back.
    """

    def __init__(
        self,
        size: int,
        patterns: Sequence[tuple[int, int]],
        periods: Sequence[int],
        memories: Sequence[Memory],
    ) -> None:
        ages = np.arange(1, SPAN + 1)
        self._size = size
        self._rounds = 0
        self._needed = np.array(patterns, np.int16).T[:, :, None]
        self._weights = np.stack([memory(ages) for memory in memories])[:, None]
        self._shown = np.zeros((2, size, SPAN), np.float32)  # 1 where a side made a move in a round
        self._matched = np.zeros((2, SPAN), np.int16)  # how many moves before each round match the latest
        self._alike = np.zeros((len(patterns) + 3 + len(periods), SPAN), np.float32)
        ends = [len(patterns), len(patterns) + 3]
        self._by_pattern, self._by_longest, by_period = np.split(self._alike, ends)
        by_period[:] = ages % np.array(periods, int)[:, None] == 0

    def add(self, mine: int, theirs: int) -> None:
        for side, move in enumerate((mine, theirs)):
            same = self._shown[side, move] > 0
            self._matched[side] = np.minimum(self._matched[side] + 1, SPAN) * same
        self._shown[:, :, 1:] = self._shown[:, :, :-1]
        self._shown[:, :, 0] = 0
        self._shown[0, mine, 0] = self._shown[1, theirs, 0] = 1
        self._rounds = min(self._rounds + 1, SPAN)

    def counts(self) -> Floats:
        """Weigh each move, as (2, rows, moves). There is a row for each kind of precedent and each memory."""
        known = self._rounds
        mine, theirs = self._matched[:, :known]
        self._by_pattern[:, :known] = (mine >= self._needed[0]) & (theirs >= self._needed[1])
        lengths = np.array([mine, theirs, np.minimum(mine, theirs)])
        self._by_longest[:, :known] = lengths == lengths.max(axis=1, keepdims=True, initial=0)
        remembered = self._weights[..., :known] * self._shown[:, None, :, :known]
        counts = self._alike[:, :known] @ remembered.reshape(
            2, len(self._weights) * self._size, known
        ).transpose(0, 2, 1)
        return counts.reshape(2, -1, self._size)
