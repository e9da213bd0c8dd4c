"""Runs a port, which may crash, hang or flood its output."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from emu.host.processes import started
from emu.porting.randomness import STREAM_LENGTH, STREAM_VARIABLE, rnd_variables
from emu.porting.script import Script

TIMEOUT = 10.0

_SHIMS = Path(__file__).with_name("shims")
_ERRORS_KEPT = 2000
_SPARE_BYTES, _BYTES_A_CHARACTER = 1 << 18, 8  # that a port may print, and more for each of the listing's
_GLANCE_SECONDS = 0.01
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException|EndOfStream|\bEOF\b|end of (file|input)", re.I)
_COMPLAINT = re.compile(r"^\s*[\w.]*(Error|Exception)\b.*", re.MULTILINE)
_SHELLS_SIGNALS, _WINDOWS_FAULTS = range(129, 160), 0xC0000000


class PortRun(NamedTuple):
    text: str
    errors: str = ""  # the end of its stderr
    status: int = 0
    has_timed_out: bool = False
    has_flooded: bool = False
    draws: list[int] | None = None  # how much it had printed at each shared random number, if we know
    reads_on: bool | None = None  # whether more input changes what it does, if that was tried

    @property
    def complaint(self) -> str:
        """The line of its stderr that names the error."""
        lines = [found[0] for found in _COMPLAINT.finditer(self.errors)] or self.errors.strip().splitlines()
        return lines[-1].strip() if lines else ""

    @property
    def ran_out_of_input(self) -> bool:
        return self.status != 0 and bool(_END_OF_INPUT.search(self.complaint))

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

    def run(self, script: Script, printed: int, draws: int) -> PortRun:
        """Run it on a script, for which the listing prints so many characters and draws so many numbers."""
        most_bytes = _SPARE_BYTES + _BYTES_A_CHARACTER * printed
        # Files stand in for pipes, so that neither side can block the other.
        with (
            rnd_variables(script.seed, max(STREAM_LENGTH, 2 * draws)) as variables,
            TemporaryFile() as keys,
            TemporaryFile() as output,
            TemporaryFile() as errors,
        ):
            keys.write(script.keys.encode())
            keys.seek(0)
            log = Path(variables[STREAM_VARIABLE]).with_name("draws.txt")
            variables |= {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
            variables |= _sharing(log) if self.share_rnd else {}
            with started(self.command, variables, keys, output, errors) as process:
                has_ended = _wait(process, self.timeout, [output, errors], most_bytes)
            has_flooded = max(_size(output), _size(errors)) > most_bytes
            output.seek(0)
            errors.seek(max(_size(errors) - _ERRORS_KEPT, 0))
            data, complaint = output.read(most_bytes), errors.read().decode(errors="replace")
            offsets = list(map(int, log.read_bytes().split())) if log.exists() else None
        has_timed_out, status = not (has_ended or has_flooded), process.returncode
        return PortRun(data.decode(errors="replace"), complaint, status, has_timed_out, has_flooded, offsets)


def _sharing(log: Path) -> dict[str, str]:
    """Return the variables that have Python and Node load our shims as they start."""
    for_node = (_SHIMS / "share_rnd.cjs").as_posix()
    return {
        "APPLESOFT_DRAWS": str(log),
        "PYTHONPATH": os.pathsep.join(filter(None, [str(_SHIMS), os.environ.get("PYTHONPATH")])),
        "NODE_OPTIONS": f'--require "{for_node}" {os.environ.get("NODE_OPTIONS", "")}',
    }


def _wait(process: subprocess.Popen[bytes], timeout: float, files: list[IO[bytes]], most_bytes: int) -> bool:
    """Say whether the process ended by itself, within its time and its room."""
    deadline = monotonic() + timeout
    while monotonic() < deadline and max(map(_size, files)) <= most_bytes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GLANCE_SECONDS)
            return True
    return False


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
