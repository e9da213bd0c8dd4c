"""The speaker: the times of its clicks to samples of sound."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emu.hardware.bus import CYCLES_PER_SECOND

SAMPLE_RATE = 44_100
LOUDNESS = 6000

_CYCLES_PER_SAMPLE = CYCLES_PER_SECOND / SAMPLE_RATE
# Left alone, the cone drifts back to rest. That way silence is zero, and can be cut without a pop.
_SETTLING_CYCLES = CYCLES_PER_SECOND / 100
_SILENT_AFTER_CYCLES = 10 * _SETTLING_CYCLES


class Speaker:
    """Each click throws the cone the other way. The sound does not depend on how time is sliced."""

    def __init__(self, cycle: int = 0) -> None:
        self._start = cycle
        self._samples = 0
        self._side = 1.0  # where the first of `_clicks` threw the cone
        self._clicks = [cycle - round(2 * _SILENT_AFTER_CYCLES)]  # the last one heard, then those not yet

    def is_silent(self, cycle: int) -> bool:
        return cycle - self._clicks[-1] > _SILENT_AFTER_CYCLES

    def sound(self, clicks: Sequence[int], until: int) -> NDArray[np.int16]:
        """The samples from the last call up to the cycle `until`, given the cycles of the clicks between."""
        self._clicks += clicks
        first, self._samples = self._samples, int((until - self._start) / _CYCLES_PER_SAMPLE)
        edges = self._start + np.arange(first, self._samples + 1) * _CYCLES_PER_SAMPLE
        times = np.array(self._clicks)
        sides = self._side * (-1.0) ** np.arange(len(times))
        # A sample is the cone's mean position between two edges, which keeps high notes free of aliases.
        area_before = np.concatenate([[0], np.cumsum(sides[:-1] * _area(np.diff(times)))])
        latest = np.searchsorted(times, edges, side="right") - 1
        areas = area_before[latest] + sides[latest] * _area(edges - times[latest])
        self._side, self._clicks = sides[latest[-1]], self._clicks[latest[-1] :]
        samples: NDArray[np.int16] = np.rint(np.diff(areas) * LOUDNESS / _CYCLES_PER_SAMPLE).astype(np.int16)
        return samples


def _area(cycles: NDArray[np.float64]) -> NDArray[np.float64]:
    """The integral of the cone's position over so many cycles after a click."""
    return _SETTLING_CYCLES * -np.expm1(-cycles / _SETTLING_CYCLES)
