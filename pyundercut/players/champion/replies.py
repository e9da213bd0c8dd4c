"""Learns in two ways what the opponent plays after a hint. Each forecasts once for each decay of credit."""

from collections.abc import Sequence

import numpy as np

from pyundercut.players.champion.arrays import Floats, floats, rotations, totals
from pyundercut.players.champion.hints import Hints
from pyundercut.players.champion.mixture import Mixture

OFFSET_DECAY = 0.98


class ReplyTables:
    """Keeps a table of the opponent's moves by hint, for each source. It can learn any rule of reply."""

    def __init__(self, prior: Floats, decays: Sequence[float]) -> None:
        """`prior` holds imagined counts, as (sources, hints, moves)."""
        sources, size, _ = prior.shape
        self._counts = prior.reshape(-1, size).copy()
        self._first_rows = np.arange(sources) * size
        self._mixture = Mixture(sources, decays)

    def forecast(self, hints: Hints) -> Floats:
        self._rows = self._first_rows + hints.moves
        counts = self._counts.take(self._rows, axis=0)
        return self._mixture.blend(floats(counts / totals(counts)))

    def learn(self, move: int) -> None:
        self._mixture.learn(move)
        self._counts[self._rows, move] += 1


class OffsetTables:
    """Counts, for each source, how far above its hint the opponent's move lies.

    That is less to learn than a table, so it is learned sooner. Hints from a tie are counted apart.
    """

    def __init__(self, sources: int, size: int, decays: Sequence[float]) -> None:
        self._size = size
        self._counts = np.zeros((2 * sources, size), np.float32)
        self._first_rows = np.arange(sources) * 2
        self._row_starts = np.arange(sources)[:, None] * size
        self._mixture = Mixture(sources, decays)

    def forecast(self, hints: Hints) -> Floats:
        self._hints, self._rows = hints.moves, self._first_rows + hints.tied
        counts = floats(self._counts.take(self._rows, axis=0) + 1 / self._size)
        by_offset = floats(counts / totals(counts))
        turned = self._row_starts + rotations(self._size).take(hints.moves, axis=0)
        return self._mixture.blend(by_offset.take(turned))

    def learn(self, move: int) -> None:
        self._mixture.learn(move)
        self._counts *= OFFSET_DECAY
        self._counts[self._rows, (move - self._hints) % self._size] += 1
