"""Puts the parts together into one forecast of the opponent's next move."""

import numpy as np

from pyundercut.players.champion.arrays import Floats, floats, softmax, totals
from pyundercut.players.champion.evidence import Evidence
from pyundercut.players.champion.hints import LEADER_DECAYS, Hinter, Hints
from pyundercut.players.champion.mixture import Mixture
from pyundercut.players.champion.regression import Regression
from pyundercut.players.champion.replies import OffsetTables, ReplyTables
from pyundercut.players.champion.settings import Settings

OPEN_MIND = 0.02  # the part of a wary prior that is spread over all moves
BLEND_DECAY = 0.995
BLEND_SHARPNESS = 0.3


class Forecaster:
    """Forecasts the opponent's move, numbered from 0. `margins[a, b]` is what move a gains against move b."""

    def __init__(self, margins: Floats, equilibrium: Floats, settings: Settings) -> None:
        size, decays = len(margins), settings.credit_decays
        self.chances = equilibrium  # of each of the opponent's moves in the coming round
        self._equilibrium = equilibrium
        self._started = False
        self._single = np.eye(size, dtype=np.float32)
        self._gains = floats(margins.T / np.sqrt((margins**2).sum() / size))  # scaled to keep a row's length
        self._evidence = Evidence(size, settings)
        rows = self._evidence.rows().shape[1]
        self._hinter = Hinter(margins, rows)
        prior = np.full((self._hinter.sources, size, size), 1 / size, np.float32)
        prior[:rows] = (1 - OPEN_MIND) * softmax(floats(settings.wariness * margins.T)) + OPEN_MIND / size
        self._tables = (ReplyTables(prior, decays), OffsetTables(self._hinter.sources, size, decays))
        self._regression = Regression(groups=2, features=2 * (rows + len(decays) + len(LEADER_DECAYS)))
        self._blend = Mixture(2 + len(self._tables) * len(decays), [BLEND_DECAY], BLEND_SHARPNESS)

    def observe(self, mine: int, theirs: int) -> None:
        if self._started:
            self._hinter.learn(mine, theirs)
            for learner in (*self._tables, self._regression, self._blend):
                learner.learn(theirs)
        self._started = True
        self._evidence.add(mine, theirs)
        evidence = self._evidence.rows()
        hints = self._hinter.hints(evidence, mine, theirs)
        by_tables = floats([tables.forecast(hints) for tables in self._tables])
        by_regression = self._regression.forecast(self._features(evidence, hints, by_tables))
        # The equilibrium stands for "no idea", and takes over when nothing else forecasts better.
        (self.chances,) = self._blend.blend(np.concatenate([[self._equilibrium, by_regression], *by_tables]))

    def _features(self, evidence: Floats, hints: Hints, by_tables: Floats) -> Floats:
        """Build a group of features for each side. A row counts both as it is and by what beats it."""
        # Shares even out in a long game, but an opponent still acts on the differences between counts.
        excess = floats(evidence - totals(evidence) / len(self._gains))
        standard = excess / np.sqrt(totals(excess * excess) + 1)
        rows = np.concatenate([standard, self._single[hints.leaders], np.log(by_tables)], axis=1)
        return np.concatenate([rows, rows @ self._gains], axis=1)
