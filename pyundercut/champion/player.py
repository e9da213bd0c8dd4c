"""The champion: forecast the opponent's move, and play the best reply."""

import random

import numpy as np

from pyundercut.games import Game, Move

# How many of my last moves, and of theirs, an earlier round must share to count as a precedent.
PATTERNS = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2), (3, 0)])
DECAYS = np.array([1, 0.97, 0.95, 0.93, 0.9, 0.8])


class Champion:
    """Guesses both sides' next moves from precedents, and learns what the opponent plays after each guess."""

    def __init__(self, game: Game, rng: random.Random) -> None:
        self._moves, self._rng = game.moves, rng
        size, hints = len(game.moves), 2 * len(PATTERNS) * len(DECAYS)
        self._margins = np.array([[game.margin(a, b) for b in game.moves] for a in game.moves], float)
        self._history = np.zeros((2, 0), int)
        self._runs = np.zeros((2, 1), int)
        self._replies = np.full((hints, size, size), 1 / size)
        winning = np.exp(self._margins.T / 2)
        self._replies[::2] = winning / winning.sum(axis=1, keepdims=True)
        self._credit = np.zeros(hints)
        self._hints = np.zeros(hints, int)

    def choose(self) -> Move:
        if not self._history.size:
            return self._rng.choice(self._moves)
        forecast = np.exp(self._credit - self._credit.max()) @ self._forecasts()
        return self._moves[int((self._margins @ forecast).argmax())]

    def observe(self, mine: Move, theirs: Move) -> None:
        latest = np.array([[self._moves.index(mine)], [self._moves.index(theirs)]])
        self._credit = 0.97 * self._credit + np.log(self._forecasts()[:, latest[1, 0]])
        self._replies[np.arange(len(self._hints)), self._hints, latest[1, 0]] += 1
        self._history = np.hstack([self._history, latest])
        self._runs = np.hstack([[[0], [0]], (self._runs + 1) * (self._history == latest)])
        rounds, size = self._history.shape[1], len(self._moves)
        precedents = np.asarray((self._runs[:, :-1] >= PATTERNS[:, :, None]).all(axis=1))
        weights = precedents[:, None] * DECAYS[:, None] ** np.arange(rounds)[::-1]
        shown = np.eye(size)[self._history.T].reshape(rounds, -1)
        counts = (weights.reshape(-1, rounds) @ shown).reshape(-1, 2, size)
        self._hints = np.where(counts.any(axis=2), counts.argmax(axis=2), latest.T).ravel()

    def _forecasts(self) -> np.ndarray:
        counts = self._replies[np.arange(len(self._hints)), self._hints]
        return np.asarray(0.98 * counts / counts.sum(axis=1, keepdims=True) + 0.02 / len(self._moves))
