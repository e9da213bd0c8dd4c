"""Times whole processes, and accepts a time only with the right output."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from emu.host.progress import Progress

ENOUGH_SECONDS = 3  # a command that has had so long is not repeated


class WrongOutputError(Exception):
    pass


class Job(NamedTuple):
    command: list[str]
    is_right: Callable[[str], bool]  # given its stdout
    stdin: str = ""


class Cost(NamedTuple):
    seconds: float  # of processor time, user and system
    megabytes: float  # resident, at the peak


class Meter:
    def __init__(self, scratch: Path, repeats: int, progress: Progress) -> None:
        self.scratch = scratch
        self.repeats = repeats
        self._progress = progress
        # An installed package has its bytecode, so the first run may keep some, whatever the shell says.
        unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
        self._environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        self._environment["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")

    def best(self, job: Job) -> Cost:
        """The quickest of a few runs, since other work on the machine can only slow one down."""
        costs = [self.once(job)]
        while len(costs) < self.repeats and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
            costs.append(self.once(job))
        return min(costs)

    def once(self, job: Job) -> Cost:
        done = subprocess.run(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py")), *job.command],
            input=job.stdin,
            capture_output=True,
            text=True,
            errors="replace",
            env=self._environment,
        )
        if done.returncode or not job.is_right(done.stdout):
            fault = f"exited with {done.returncode}" if done.returncode else "printed the wrong output"
            raise WrongOutputError(
                f"{shlex.join(job.command)} {fault}:\n{done.stdout[-400:]}{done.stderr[-400:]}"
            )
        seconds, peak = map(float, done.stderr.split()[-2:])
        self._progress.advance()
        return Cost(seconds, peak / 1e6)
