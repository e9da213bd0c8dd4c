"""Lets any port play a game, whether it is a Python class or a command."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random

from emu import InputError
from emu.applesoft import rounded
from pyundercut.games import UNDERCUT, Player
from pyundercut.original import CELLS
from pyundercut.players import own_class
from pyundercut.players.custom import Offer, load_class
from pyundercut.players.supervised import Supervised

Cell = tuple[int, int, int]
Factory = Callable[[int | None], Player]  # it takes Applesoft's seed
Port = Factory | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_NAME = "the port"
_NO_WEIGHTS = dict.fromkeys(CELLS, 0.0)


@contextmanager
def playing(port: Port, seed: int | None, timeout: float, share_rnd: bool = False) -> Iterator[Supervised]:
    """Start a port afresh for one game. Raise InputError if it cannot be found at all."""
    if callable(port):
        yield Supervised(_NAME, lambda: port(seed))
    elif isinstance(port, str | os.PathLike):
        factory = _load(os.fspath(port))
        yield Supervised(_NAME, lambda: factory(Offer(UNDERCUT, Random(seed or 0), seed)))
    elif port:
        from pyundercut.verify.command import running

        with running([os.fspath(word) for word in port], seed, timeout, share_rnd) as player:
            yield Supervised(_NAME, lambda: player)
    else:
        raise InputError("the port's command is empty")


def offered_weights(port: Supervised) -> dict[Cell, float] | None:
    """Return the port's `px`, if it is a dictionary keyed by PX's three subscripts. Gaps count as 0."""
    with port.blamed():
        px = getattr(port.player, "px", None)
        cell = next(iter(px), None) if isinstance(px, Mapping) else None
        if px is None or not isinstance(cell, tuple) or len(cell) != 3:
            return None
        is_plain = type(px) is dict and list(px) == CELLS and set(map(type, px.values())) == {float}
        weights = px if is_plain else _NO_WEIGHTS | dict(zip(px, map(float, px.values()), strict=True))
        rounded(sum(weights.values()))  # it raises if any is beyond Applesoft's numbers
        return weights


def _load(name: str) -> Callable[[Offer], Player]:
    if own := own_class(name):
        return load_class(*own)
    raise InputError(
        f"{name!r} does not name a Python class, as FILE.py:CLASS does. To check a program, "
        "give its command after --, or in Python as a list of words"
    )
