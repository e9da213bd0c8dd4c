"""A sitting of Undercut, on a clock that the test moves."""

from functools import partial

from pyundercut.match.session import MatchSession
from pyundercut.match.terms import Terms
from pyundercut.prices.settings import Settings
from tests.emu.ui.desk import Desk


class Table(Desk):
    def __init__(self, rom=None, seed=1, listing=None, intro=False, variant=False, inspect=False, **terms):
        settings = Settings(listing, variant, intro, rom)
        self.sit(partial(MatchSession, Terms(settings, **terms), seed), inspect=inspect)
        self.machine = self.session.programs.live.machine

    def play(self, keys):
        """Type all the keys within one frame, and wait until they have been played."""
        self.wait(0.5)
        self.type(keys)
        self.wait(0.3 * len(keys))
