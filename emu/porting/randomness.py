"""Gives a port the random numbers that the listing draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from emu.applesoft.functions import POWER_ON_SEED, rnd
from emu.porting.arithmetic import SEED_VARIABLE

STREAM_VARIABLE = "APPLESOFT_RND"
STREAM_LENGTH = 10_000


def stream(seed: int | None) -> Iterator[float]:
    """Yield the successive values of RND(1) after `X=RND(-seed)`, or after power-on if there is no seed."""
    value = rnd(POWER_ON_SEED, -float(seed or 0))
    while True:
        value = rnd(value, 1.0)
        yield value


@contextmanager
def rnd_variables(seed: int | None, length: int = STREAM_LENGTH) -> Iterator[dict[str, str]]:
    """Yield the variables that tell a port the seed, and name a file of its first `length` random numbers."""
    with TemporaryDirectory(prefix="applesoft-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "rnd.txt")
        path.write_bytes(_stream_file(seed, length))
        yield {SEED_VARIABLE: "" if seed is None else str(seed), STREAM_VARIABLE: str(path)}


@lru_cache(maxsize=64)  # it takes longer than many a port does, and scripts share seeds
def _stream_file(seed: int | None, length: int) -> bytes:
    return "".join(f"{value!r}\n" for value in islice(stream(seed), length)).encode()
