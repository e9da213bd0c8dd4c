"""Blends forecasts by how well each has done."""

from collections.abc import Sequence

import numpy as np

from pyundercut.players.champion.arrays import Floats, floats, softmax

LEAST_CHANCE = 1e-4  # one surprise must not ruin a forecaster for good


class Mixture:
    """Averages forecasts by Bayes' rule, but slowly forgets. It makes one blend for each rate of decay."""

    def __init__(self, forecasters: int, decays: Sequence[float], sharpness: float = 1) -> None:
        self._decays = floats(decays)[:, None]
        self._sharpness = sharpness
        self._credit = np.zeros((len(decays), forecasters), np.float32)

    def blend(self, forecasts: Floats) -> Floats:
        self._forecasts = forecasts
        return softmax(self._credit) @ forecasts

    def learn(self, move: int) -> None:
        self._credit *= self._decays
        self._credit += self._sharpness * np.log(self._forecasts[:, move] + LEAST_CHANCE)
