"""A sitting of Undercut, on a clock that the test moves."""

from pyundercut.match.terms import Terms
from pyundercut.match.wrapper import MatchWrapper
from pyundercut.prices.settings import Settings
from tests.emu.ui.desk import Desk


class Table(Desk):
    def __init__(self, rom=None, seed=1, listing=None, intro=False, variant=False, inspect=False, **terms):
        settings = Settings(listing, variant, intro, rom)

        def begin(*arguments, pacer):
            return MatchWrapper(Terms(settings, **terms), seed, *arguments, pacer).session

        self.sit(begin, inspect=inspect)
        self.game = self.session.wrapper
        self.machine = self.session.programs.live.machine

    def play(self, keys):
        """Type all the keys within one frame, and wait until they have been played."""
        self.wait(0.5)
        self.type(keys)
        self.wait(0.3 * len(keys))
        if self.game.match and self.game.match.finished:
            self.wait(1.5)  # for the result
