"""Boils evidence down to hints: single moves, such as an opponent that counts might act on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyundercut.players.champion.arrays import Floats, Ints, floats, rotations
from pyundercut.players.champion.precedents import FAINTEST

LEADER_DECAYS = floats([1, 0.9])


class Hints(NamedTuple):
    """Holds a move from each source. My likeliest moves come first, and the leaders last."""

    moves: Ints
    tied: NDArray[np.bool_]  # where another move had as good a claim
    leaders: Ints  # (2, decays), my side first


class Hinter:
    """Each row of evidence gives four hints, and the best of all those lately give a few more.

    The four are my likeliest move, theirs, their best reply to my counts, and their rarest move. A leader is
    the hint, moved up by some number of places, that would have won most against one side. The leaders
    against me are what an opponent would play who second-guesses as Iocaine Powder does.
    """

    def __init__(self, margins: Floats, rows: int) -> None:
        size = len(margins)
        self.sources = 4 * rows + 2 * len(LEADER_DECAYS)
        self._margins = margins
        self._nudges = np.eye(size, dtype=np.float32) * (FAINTEST / 1000)
        self._raised = rotations(size)[-np.arange(size)]  # [hint, places] is the move so far above the hint
        self._winnings = np.zeros((2, len(LEADER_DECAYS), 4 * rows * size), np.float32)

    def hints(self, evidence: Floats, mine: int, theirs: int) -> Hints:
        """Work out the hints for the round after one with these moves."""
        size = len(self._margins)
        # With no precedent, the likeliest move is the last one again.
        likeliest = evidence + self._nudges[[mine, theirs], None]
        claims = np.concatenate([*likeliest, evidence[0] @ self._margins.T, -evidence[1]])
        self._plain = claims.argmax(axis=1)
        tied = self._plain != size - 1 - claims[:, ::-1].argmax(axis=1)
        source, places = np.divmod(self._winnings.argmax(axis=2), size)
        leaders = self._raised[self._plain[source], places]
        untied = np.zeros(leaders.size, bool)
        return Hints(np.concatenate([self._plain, leaders.ravel()]), np.concatenate([tied, untied]), leaders)

    def learn(self, mine: int, theirs: int) -> None:
        self._winnings *= LEADER_DECAYS[:, None]
        for side, move in enumerate((mine, theirs)):
            self._winnings[side] += self._margins[self._raised, move].take(self._plain, axis=0).ravel()
