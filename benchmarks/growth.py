"""Measure how time and memory grow with the input, for the referee and the piped prompt.

Each command is given an input and then ten times as much. It needs Linux or macOS.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from random import Random
from tempfile import TemporaryFile
from typing import NamedTuple

from pyundercut.tables import aligned

_MEMORY_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Case(NamedTuple):
    package: str
    command: str
    size: int
    lines: Callable[[int], Iterable[str]]
    remark: str = ""


CASES = (
    Case("pyundercut", "referee", 100_000, lambda size: ("R S" if n else str(size) for n in range(size + 1))),
    Case("emu", "prompt", 500, lambda size: (f"{number} A=1" for number in range(size))),
    Case(
        "emu",
        "prompt",
        500,
        lambda size: (f"{n} A=1" for n in Random(0).sample(range(size), size)),
        ", shuffled",
    ),
)


def measure(case: Case, size: int) -> tuple[float, float]:
    """Run the command on so many lines, and return its processor seconds and its peak megabytes."""
    program = f"import sys, {case.package}.cli as cli; sys.exit(cli.main([{case.command!r}]))"
    with TemporaryFile("w+") as lines:
        lines.writelines(f"{line}\n" for line in case.lines(size))
        lines.seek(0)
        with subprocess.Popen(
            [sys.executable, "-c", program], stdin=lines, stdout=subprocess.DEVNULL
        ) as child:
            _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{case.command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MEMORY_UNITS_A_MEGABYTE


def main() -> None:
    rows = [["", "lines", "seconds", "MB", "lines", "seconds", "MB", "ratio of times"]]
    for case in CASES:
        start_up, _ = measure(case, 0)
        row, times = [case.command + case.remark], []
        for size in (case.size, 10 * case.size):
            seconds, megabytes = measure(case, size)
            times.append(seconds - start_up)
            row += [f"{size:,}", f"{times[-1]:.2f}", f"{megabytes:.0f}"]
        rows.append([*row, f"{times[1] / times[0]:.1f}"])
    print("Processor seconds, without the time to start\n")
    print(aligned(rows))


if __name__ == "__main__":
    main()
