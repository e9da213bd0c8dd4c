"""Learns a softmax regression one round at a time, with an extended Kalman filter."""

import numpy as np

from pyundercut.players.champion.arrays import Floats, floats, softmax

FIRST_VARIANCE = 0.007  # of each weight
DRIFT = 7e-6  # variance added each round, since opponents change
GROWTH = 0.003  # and this times the weight's square, so that a feature which matters can soon come to rule


class Regression:
    """Scores each move by a weighted sum of its features.

    It keeps the covariance of the weights as well, so it is not misled by features that say the same thing,
    and it learns in far fewer rounds than gradient descent. Features come in equal groups, and covariance is
    kept only within a group, which divides the work by their number.
    """

    def __init__(self, groups: int, features: int) -> None:
        self._weights = np.zeros((groups, features), np.float32)
        self._covariance = np.zeros((groups, features, features), np.float32)
        self._variances = self._covariance.reshape(groups, -1)[:, :: features + 1]  # a view of the diagonals
        self._variances += FIRST_VARIANCE

    def forecast(self, features: Floats) -> Floats:
        """Return the chance of each move, from features of (groups, features, moves)."""
        self._features = features
        self._chances = softmax(self._weights.ravel() @ features.reshape(self._weights.size, -1))
        return self._chances

    def learn(self, move: int) -> None:
        chances, size = self._chances, len(self._chances)
        centred = self._features - (self._features @ chances)[..., None]
        spread = self._covariance @ centred
        # Woodbury's identity: the round's information has the rank of the moves, so only that is inverted.
        overlap = centred.reshape(-1, size).T @ spread.reshape(-1, size)
        inverse = floats(np.linalg.inv(np.eye(size) + chances[:, None] * overlap))
        gain = spread @ inverse
        self._weights += gain[..., move]
        self._covariance -= (gain * chances) @ np.ascontiguousarray(spread.transpose(0, 2, 1))
        self._variances += DRIFT + GROWTH * self._weights**2
