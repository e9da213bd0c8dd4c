"""Stands between a game of Undercut and a player that a user wrote."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

from emu import InputError
from pyundercut.games import UNDERCUT, Move, Player, legal_move
from pyundercut.players.custom import CRASHES, describe_crash


class FailedPlayerError(InputError):
    """The player crashed, or picked what is not a move."""

    def __init__(self, name: str, round_number: int, reason: str) -> None:
        super().__init__(f"{name} failed in round {round_number}: {reason}")
        self.round = round_number
        self.reason = reason


class Supervised:
    """Turns whatever goes wrong in a player into a FailedPlayerError, and sends what it prints to stderr."""

    def __init__(self, name: str, build: Callable[[], Player]) -> None:
        self._name = name
        self._round = 1
        with self.blamed():
            self.player = build()

    def choose(self) -> Move:
        with self.blamed():
            return legal_move(self.player.choose(), UNDERCUT)

    def observe(self, mine: Move, theirs: Move) -> None:
        with self.blamed():
            self.player.observe(mine, theirs)
        self._round += 1

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Hold the player responsible for what happens in the block."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except CRASHES as error:
            raise FailedPlayerError(self._name, self._round, describe_crash(error)) from error
