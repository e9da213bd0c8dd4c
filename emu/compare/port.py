"""Running a port, which may hang, flood its output or leave processes behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from emu.errors import InputError

SEED_VARIABLE = "APPLESOFT_SEED"
_ERRORS_KEPT = 2000
_GLANCE_SECONDS = 0.01


class Ported(NamedTuple):
    text: str
    errors: str  # the end of its stderr
    status: int
    stopped: str  # why we had to end it, if we did


def run_port(command: Sequence[str], keys: str, seed: int | None, timeout: float, most_bytes: int) -> Ported:
    """Files stand in for pipes, so that neither side can block the other."""
    environment = os.environ | {SEED_VARIABLE: "" if seed is None else str(seed), "PYTHONUNBUFFERED": "1"}
    with TemporaryFile() as script, TemporaryFile() as output, TemporaryFile() as errors:
        script.write(keys.replace("\r\n", "\n").replace("\r", "\n").encode())
        script.seek(0)
        try:
            process = subprocess.Popen(
                command, stdin=script, stdout=output, stderr=errors, env=environment, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"cannot start the port {command[0]!r}: {error.strerror}") from None
        try:
            stopped = _watch(process, timeout, [output, errors], most_bytes)
        finally:
            _end(process)
        output.seek(0)
        errors.seek(max(_size(errors) - _ERRORS_KEPT, 0))
        text, complaint = (file.read(most_bytes).decode(errors="replace") for file in (output, errors))
        return Ported(text.replace("\r\n", "\n"), complaint, process.returncode, stopped)


def _watch(process: subprocess.Popen[bytes], timeout: float, files: list[IO[bytes]], most_bytes: int) -> str:
    deadline = monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GLANCE_SECONDS)
        if max(map(_size, files)) > most_bytes:
            return "printed far more than the listing does, and was stopped"
        if process.returncode is not None:
            return ""
        if monotonic() > deadline:
            return f"timed out after {timeout:g} seconds (--timeout)"


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _end(process: subprocess.Popen[bytes]) -> None:
    """The port, and whatever it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
