"""The champion learns every game here from the moves alone. docs/play/opponents.md says how it works."""

from pyundercut.players.champion.player import Champion

__all__ = ["Champion"]
