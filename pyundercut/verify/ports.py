"""Lets any port play a game, whether it is a Python class or a command, and says how it failed if it does."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from random import Random

from emu.applesoft.floats import rounded
from emu.errors import InputError
from pyundercut.games import UNDERCUT, Move, Player, legal_move
from pyundercut.original import CELLS
from pyundercut.players import own_class
from pyundercut.players.custom import CRASHES, Offer, describe_crash, load_class

Cell = tuple[int, int, int]
Factory = Callable[[int | None], Player]  # it takes Applesoft's seed
Port = Factory | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_NO_WEIGHTS = dict.fromkeys(CELLS, 0.0)


class PortError(Exception):
    """The port crashed, fell silent, or picked what is not a move."""

    def __init__(self, round_number: int, reason: str) -> None:
        super().__init__(reason)
        self.round = round_number


class Supervised:
    """Stands between a port and the game, and turns whatever goes wrong into a PortError."""

    def __init__(self, build: Callable[[], Player]) -> None:
        self._round = 0
        with self._blamed():
            self._player = build()

    @property
    def weights(self) -> dict[Cell, float] | None:
        """Return the port's `px`, if it is a dictionary keyed by PX's three subscripts. Gaps are 0."""
        with self._blamed():
            px = getattr(self._player, "px", None)
            cell = next(iter(px), None) if isinstance(px, Mapping) else None
            if px is None or not isinstance(cell, tuple) or len(cell) != 3:
                return None
            weights = _NO_WEIGHTS | dict(zip(px, map(float, px.values()), strict=True))
            rounded(sum(weights.values()))  # it raises if any is beyond Applesoft's numbers
            return weights

    def choose(self) -> Move:
        self._round += 1
        with self._blamed():
            return legal_move(self._player.choose(), UNDERCUT)

    def observe(self, mine: Move, theirs: Move) -> None:
        with self._blamed():
            self._player.observe(mine, theirs)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except CRASHES as error:
            raise PortError(self._round, describe_crash(error)) from error


@contextmanager
def playing(port: Port, seed: int | None, timeout: float) -> Iterator[Supervised]:
    """Start a port afresh for one game. Raise InputError if it cannot be found at all."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # what a class prints must stay out of the report
        if callable(port):
            yield Supervised(lambda: port(seed))
        elif isinstance(port, str | os.PathLike):
            factory = _load(os.fspath(port))
            yield Supervised(lambda: factory(Offer(UNDERCUT, Random(seed or 0), seed)))
        elif not port:
            raise InputError("the port's command is empty")
        else:
            from pyundercut.verify.command import running

            player = stack.enter_context(running([os.fspath(word) for word in port], seed, timeout))
            yield Supervised(lambda: player)


def _load(name: str) -> Callable[[Offer], Player]:
    if own := own_class(name):
        return load_class(*own)
    raise InputError(
        f"{name!r} does not name a Python class, as FILE.py:CLASS does. To check a program, "
        "give its command after --, or in Python as a list of words"
    )
