"""Gives a port the random numbers that the listing draws."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from emu.applesoft.functions import POWER_ON_SEED, rnd
from emu.porting.arithmetic import SEED_VARIABLE, STREAM_VARIABLE

STREAM_LENGTH = 10_000

_SHIMS = Path(__file__).with_name("shims")
_LOG_VARIABLE = "APPLESOFT_DRAWS"

_JAVA_LINES = """\
// Use RANDOM.nextDouble() for Math.random(), and RANDOM for each new Random().
static final java.util.Random RANDOM = new java.util.Random() {
    final String path = System.getenv("APPLESOFT_RND");
    java.util.Scanner numbers;
    @Override public double nextDouble() {
        if (path == null) return super.nextDouble();
        try { if (numbers == null) numbers = new java.util.Scanner(new java.io.File(path)); }
        catch (java.io.IOException error) { throw new java.io.UncheckedIOException(error); }
        return Double.parseDouble(numbers.next());
    }
    @Override public float nextFloat() { return (float) nextDouble(); }
    @Override public int nextInt(int n) { return (int) (n * nextDouble()); }
    @Override public int nextInt(int low, int high) { return low + nextInt(high - low); }
};"""


class PortDraw(NamedTuple):
    printed: int  # bytes, by then
    place: str  # in the port, such as "game.py:12"


def stream(seed: int | None) -> Iterator[float]:
    """Yield the successive values of RND(1) after `X=RND(-seed)`, or after power-on if there is no seed."""
    value = rnd(POWER_ON_SEED, -float(seed or 0))
    while True:
        value = rnd(value, 1.0)
        yield value


@contextmanager
def rnd_variables(
    seed: int | None,
    length: int = STREAM_LENGTH,
    first: Sequence[float] = (),
    share: bool = False,
    spared: Sequence[str] = (),
) -> Iterator[dict[str, str]]:
    """Yield the variables that tell a port the seed, and name a file of `length` random numbers.

    The numbers are the seed's, but for the `first`. With `share`, the variables also load our shims, which
    give the numbers to the port's own generator, except at the places that are `spared`.
    """
    with TemporaryDirectory(prefix="applesoft-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "rnd.txt")
        rest = _stream_file(seed, length).split(b"\n", len(first))[-1]
        path.write_bytes("".join(f"{value!r}\n" for value in first).encode() + rest)
        variables = {SEED_VARIABLE: "" if seed is None else str(seed), STREAM_VARIABLE: str(path)}
        yield variables | (_sharing(path.with_name("draws.txt"), spared) if share else {})


def logged_draws(variables: dict[str, str]) -> list[PortDraw] | None:
    """List the draws that a port made with these variables. There is no list if no shim was loaded."""
    if _LOG_VARIABLE not in variables or not (log := Path(variables[_LOG_VARIABLE])).exists():
        return None
    rows = (row.partition(" ") for row in log.read_text("utf-8", "replace").splitlines())
    return [PortDraw(int(printed), place) for printed, _, place in rows if printed.isdecimal()]


def how_to_share(command: Sequence[str]) -> str:
    """Say what to do about a port that no shim has reached."""
    if any(re.search(r"(?i)\b(java|jar|gradlew?|mvnw?)\b", word) for word in command):
        return (
            f"Java cannot be given the listing's random numbers from outside. Paste this in:\n{_JAVA_LINES}"
        )
    return (
        "the listing's random numbers did not reach the port: that needs Node, Perl, Ruby, or Python "
        "without -S, -E and -I; any other port must read them, one a line, from the file that "
        "APPLESOFT_RND names"
    )


def _sharing(log: Path, spared: Sequence[str]) -> dict[str, str]:
    """Return the variables that have Python, Node, Perl and Ruby load our shims as they start."""
    paths = dict.fromkeys(["PYTHONPATH", "PERL5LIB", "RUBYLIB"], str(_SHIMS))
    options = {
        "NODE_OPTIONS": f'--require "{(_SHIMS / "share_rnd.cjs").as_posix()}"',
        "PERL5OPT": "-MApplesoftRnd",
        "RUBYOPT": "-rapplesoft_rnd",
    }
    variables = {_LOG_VARIABLE: str(log), "APPLESOFT_SPARED": "\n".join(spared)}
    for ours, separator in ((paths, os.pathsep), (options, " ")):
        variables |= {name: separator.join(filter(None, [ours[name], os.environ.get(name)])) for name in ours}
    return variables


@lru_cache(maxsize=64)  # it takes longer than many a port does, and scripts share seeds
def _stream_file(seed: int | None, length: int) -> bytes:
    return "".join(f"{value!r}\n" for value in islice(stream(seed), length)).encode()
