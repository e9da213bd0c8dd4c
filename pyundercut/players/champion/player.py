"""The champion forecasts the opponent's move, and plays the best reply."""

import random

from pyundercut.games import Game, Move
from pyundercut.players.champion.arrays import floats, softmax
from pyundercut.players.champion.forecaster import Forecaster
from pyundercut.players.champion.settings import settings_for
from pyundercut.solve import equilibrium

PERSISTENCE_DECAY = 0.967  # a half-life of about 20 rounds


class Champion:
    """Learns its opponent from the moves alone, starting afresh in each match."""

    def __init__(self, game: Game, rng: random.Random) -> None:
        settings = settings_for(game)
        self._moves, self._rng, self._temperature = game.moves, rng, settings.temperature
        self._margins = floats([[game.margin(mine, theirs) for theirs in game.moves] for mine in game.moves])
        self._equilibrium = floats([float(equilibrium(game)[move]) for move in game.moves])
        self._forecaster = Forecaster(self._margins, self._equilibrium, settings)
        self._persistence = settings.persistence
        self._bonuses = floats([0] * len(game.moves))

    def choose(self) -> Move:
        worth = self._margins @ self._forecaster.chances + self._bonuses
        # Where no move is worth more than another, this is the equilibrium, which gives nothing away.
        weights = self._equilibrium * softmax(floats(worth / self._temperature))
        return self._rng.choices(self._moves, weights.tolist())[0]

    def observe(self, mine: Move, theirs: Move) -> None:
        self._forecaster.observe(self._moves.index(mine), self._moves.index(theirs))
        # Early runs of one move are a probe: an opponent that counts answers them with runs of its own.
        self._persistence *= PERSISTENCE_DECAY
        self._bonuses = floats([self._persistence * (move == mine) for move in self._moves])
