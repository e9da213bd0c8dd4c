"""Has an unmodified Python port draw the listing's random numbers, and never sleep.

`compare --share-rnd` puts this folder on PYTHONPATH, and Python imports this module as it starts. The port's
Python may be an old one, and may not have Undercut.
"""

from __future__ import annotations

import os
import random
import time


def _share(stream: str, draws: str) -> None:
    numbers = iter(open(stream).read().split())  # noqa: SIM115, PTH123 (pathlib is slow to import)
    log = os.open(draws, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    class Shared(random.Random):
        """Each choice among n things is INT(n * RND(1)), as a listing would write it."""

        def random(self) -> float:
            os.write(log, b"%d\n" % os.fstat(1).st_size)
            for number in numbers:
                return float(number)
            raise RuntimeError("the port has drawn far more random numbers than the listing")

        def _randbelow(self, count: int) -> int:
            return int(count * self.random())

    shared = Shared()
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    vars(random).update(Random=Shared, SystemRandom=Shared)
    vars(time).update(sleep=lambda seconds: None)


if "APPLESOFT_DRAWS" in os.environ:
    _share(os.environ["APPLESOFT_RND"], os.environ["APPLESOFT_DRAWS"])
