"""Turns the moves so far into evidence about each side's next move."""

import numpy as np

from pyundercut.players.champion.arrays import Floats, floats, rotations
from pyundercut.players.champion.precedents import Precedents
from pyundercut.players.champion.settings import Settings

RECENT_ROUNDS = 3


class Evidence:
    """Keeps rows of counts, each a different guess at a side's next move. Both sides get the same kinds."""

    def __init__(self, size: int, settings: Settings) -> None:
        self._size = size
        self._single = np.eye(size, dtype=np.float32)
        self._recent = [(0, 0)] * RECENT_ROUNDS
        self._moves = Precedents(size, settings.patterns, (), settings.memories)
        # A step is the distance from a side's last move to its next: "one up each time" is a habit too.
        self._steps = Precedents(size, settings.step_patterns, settings.periods, settings.step_memories)

    def add(self, mine: int, theirs: int) -> None:
        my_last, their_last = self._recent[0]
        self._moves.add(mine, theirs)
        self._steps.add((mine - my_last) % self._size, (theirs - their_last) % self._size)
        self._recent = [(mine, theirs), *self._recent[:-1]]

    def rows(self) -> Floats:
        """Return the counts as an array of (2, rows, moves), with my side first."""
        mine, theirs = self._recent[0]
        # The latest moves, their differences, their sum, and a constant.
        plain = np.array([*self._recent, (mine - theirs, theirs - mine), (0, mine + theirs)]).T % self._size
        my_steps, their_steps = self._steps.counts()
        turn = rotations(self._size)
        stepped = floats([my_steps[:, turn[mine]], their_steps[:, turn[theirs]]])
        return np.concatenate([self._single[plain], self._moves.counts(), stepped], axis=1)
