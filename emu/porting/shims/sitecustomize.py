"""Has an unmodified Python port draw the listing's random numbers, and never sleep.

This folder is put on PYTHONPATH, and Python imports this module as it starts. The port's Python may be an old
one, and may not have Undercut.
"""

from __future__ import annotations

import os
import random
import sys
import time

TYPE_CHECKING = False  # typing and pathlib are slow to import
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from typing import Any

_LIBRARY = random.__file__[: -len("random.py")]
_GO_BETWEENS = ("random", "secrets", "sitecustomize", "applesoft_numpy")


def _caller() -> str | None:
    """Name the line of the port that wants a number. There is none if the standard library wants it."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__") in _GO_BETWEENS:
        frame = frame.f_back
    path = frame.f_code.co_filename
    if (path.startswith(_LIBRARY) and "-packages" not in path) or path.startswith("<frozen"):
        return None
    return f"{path.rpartition(os.sep)[2]}:{frame.f_lineno}"


class _NumpyFinder:
    """Changes numpy.random when it is imported, so that other ports need not wait for numpy."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name != "numpy.random":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_share(module: object) -> None:
            load(module)
            vars(module).update(__import__("applesoft_numpy").REPLACEMENTS)

        spec.loader.exec_module = load_and_share
        return spec  # type: ignore[no-any-return]


def _share(stream: str, draws: str, spared: list[str]) -> None:
    numbers = iter(open(stream).read().split())  # noqa: SIM115, PTH123
    log = os.open(draws, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    own = random.Random(0)

    class Shared(random.Random):
        """Each choice among n things is INT(n * RND(1)), as a listing would write it."""

        def random(self) -> float:
            place = _caller()
            if place is None:
                return super().random()
            if place in spared:
                return own.random()
            os.write(log, f"{os.fstat(1).st_size} {place}\n".encode(errors="replace"))
            for number in numbers:
                return float(number)
            raise RuntimeError("the port has drawn far more random numbers than the listing")

        def getrandbits(self, bits: int, /) -> int:
            if _caller() is None:
                return super().getrandbits(bits)
            return (int(self.random() * 2**53) << bits) >> 53

        def _randbelow(self, count: int) -> int:
            return int(count * self.random())

    shared = Shared()
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    vars(random).update(Random=Shared, SystemRandom=Shared)
    vars(time).update(sleep=lambda seconds: None)
    sys.meta_path.insert(0, _NumpyFinder())


if "APPLESOFT_DRAWS" in os.environ:
    _share(
        os.environ["APPLESOFT_RND"], os.environ["APPLESOFT_DRAWS"], os.environ["APPLESOFT_SPARED"].split("\n")
    )
