"""Runs a port, which may crash, hang or flood its output."""

import os
import re
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from emu.host.processes import started
from emu.porting.feeding import fed
from emu.porting.randomness import STREAM_LENGTH, PortDraw, logged_draws, rnd_variables
from emu.porting.script import Script
from emu.porting.text_files import disk_variables

TIMEOUT = 10.0

_ERRORS_KEPT = 2000
_SPARE_BYTES, _BYTES_A_CHARACTER = 1 << 18, 8  # that a port may print, and more for each of the listing's
_MOST_LOGGING = 64 << 20  # bytes on stderr
_GLANCE_SECONDS = 0.002
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException|EndOfStream|\bEOF\b|end of (file|input)", re.I)
_COMPLAINT = re.compile(r"^\s*[\w.]*(Error|Exception)\b.*", re.MULTILINE)
_SHELLS_SIGNALS, _WINDOWS_FAULTS = range(129, 160), 0xC0000000


class PortRun(NamedTuple):
    text: str
    errors: str = ""  # the end of its stderr
    status: int = 0
    has_timed_out: bool = False
    has_flooded: bool = False
    draws: list[PortDraw] | None = None  # of the shared random numbers, if we know
    reads_on: bool | None = None  # whether more input changes what it does, if that was tried

    @property
    def complaint(self) -> str:
        """The line of its stderr that names the error, if it failed."""
        lines = [found[0] for found in _COMPLAINT.finditer(self.errors)] or self.errors.strip().splitlines()
        return lines[-1].strip() if lines and self.status else ""

    @property
    def ran_out_of_input(self) -> bool:
        return bool(_END_OF_INPUT.search(self.complaint))

    @property
    def signal(self) -> str:
        """The name of the signal that it died of, if it did and we did not send it."""
        if self.has_timed_out or self.has_flooded:
            return ""
        number = self.status - 128 if self.status in _SHELLS_SIGNALS else -self.status
        names = {each.value: each.name for each in signal.Signals}
        if self.status >= _WINDOWS_FAULTS:
            return f"exception {self.status:#x}"
        return names.get(number, f"signal {number}") if number > 0 else ""


class Port(NamedTuple):
    command: tuple[str, ...]
    timeout: float = TIMEOUT
    share_rnd: bool = False
    spared: tuple[str, ...] = ()  # its places that draw numbers of their own, since the listing draws none
    skipped: tuple[int, ...] = ()  # the listing's lines whose draws it lacks, and so is not given
    variables: tuple[tuple[str, str], ...] = ()  # for its environment, in place of ours
    disks: tuple[Path, ...] = ()  # whose text files it is given

    def run(self, script: Script, printed: int, numbers: Sequence[float]) -> PortRun:
        """Run it on a script, for which the listing prints so many characters and draws these numbers."""
        most_bytes, length = _SPARE_BYTES + _BYTES_A_CHARACTER * printed, max(STREAM_LENGTH, 2 * len(numbers))
        # Files take its output, so that it can never be blocked.
        with (
            rnd_variables(script.seed, length, numbers, self.share_rnd, self.spared) as variables,
            disk_variables(self.disks) as folder,
            TemporaryFile() as output,
            TemporaryFile() as errors,
            fed(script.keys.encode(), lambda: _size(output) + _size(errors)) as keys,
        ):
            variables |= (
                {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"} | folder | dict(self.variables)
            )

            def floods() -> bool:
                return _size(output) > most_bytes or _size(errors) > _MOST_LOGGING

            with started(self.command, variables, keys, output, errors) as process:
                deadline = monotonic() + self.timeout
                while process.returncode is None and monotonic() < deadline and not floods():
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_GLANCE_SECONDS)
                has_flooded = floods()
                has_timed_out = process.returncode is None and not has_flooded
            output.seek(0)
            errors.seek(max(_size(errors) - _ERRORS_KEPT, 0))
            text, logged = (
                data.decode(errors="replace") for data in (output.read(most_bytes), errors.read())
            )
            return PortRun(
                text, logged, process.returncode, has_timed_out, has_flooded, logged_draws(variables)
            )


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
