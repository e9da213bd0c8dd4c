"""The games of Undercut and rock-paper-scissors, and their players."""

from pyundercut.games import Game, Player
from pyundercut.players import make_player

__all__ = ["Game", "Player", "make_player"]
