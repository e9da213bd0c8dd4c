"""One learner for every game here. It sees only the moves; docs/champion.md says how it works."""

from pyundercut.players.champion.player import Champion

__all__ = ["Champion"]
