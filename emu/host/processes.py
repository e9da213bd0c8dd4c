"""Starts another program so that it, and all that it starts, ends when we do.

No signal handler is needed. The system itself notices that we have gone, so it works in any thread or worker,
and even if we are killed outright.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from emu.errors import InputError

Stream = IO[bytes] | int | None


@contextmanager
def started(
    command: Sequence[str],
    variables: Mapping[str, str],
    stdin: Stream = None,
    stdout: Stream = None,
    stderr: Stream = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a port, with `variables` added to its environment, until the block is left or this process ends.

    The streams are as for Popen, and the caller closes any pipes. Afterwards `returncode` is set.
    """
    program = shutil.which(command[0]) or command[0]  # Windows would not find npx, which is npx.cmd
    options = {"env": {**os.environ, **variables}, "stdin": stdin, "stdout": stdout, "stderr": stderr}
    process = None
    try:
        with _family([program, *command[1:]], options) as process:
            yield process
    except OSError as error:
        if process:
            raise
        raise InputError(f"cannot start the port {command[0]!r}: {error.strerror}") from None
    finally:
        if process:
            process.kill()  # in case it has left the family
            process.wait()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CREATE_SUSPENDED = 0x4
    _ALL_ACCESS = 0x1F0FFF
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """Windows calls this JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only its flags matter here."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("process_limits", ctypes.c_size_t * 4),
            ("scheduling", wintypes.DWORD * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    @contextmanager
    def _family(command: list[str], options: dict[str, Any]) -> Iterator[subprocess.Popen[bytes]]:
        """Start the command in a job. Windows ends a job's processes when our handle to it closes."""
        kernel = ctypes.windll.kernel32
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        try:
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
            # It must not run, and start others, before it has joined the job.
            process = subprocess.Popen(command, creationflags=_CREATE_SUSPENDED, **options)
            handle = wintypes.HANDLE(kernel.OpenProcess(_ALL_ACCESS, False, process.pid))
            kernel.AssignProcessToJobObject(job, handle)
            ctypes.windll.ntdll.NtResumeProcess(handle)
            kernel.CloseHandle(handle)
            yield process
        finally:
            kernel.CloseHandle(job)

else:
    # Its input is a pipe that we never write to, so `read` returns only when we have gone.
    _GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -KILL 0")

    @contextmanager
    def _family(command: list[str], options: dict[str, Any]) -> Iterator[subprocess.Popen[bytes]]:
        """Start the command in a new process group, beside a guard that kills the group if we cannot."""
        with subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0) as guard:
            try:
                yield subprocess.Popen(command, process_group=guard.pid, **options)
            finally:
                with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that has ended
                    os.killpg(guard.pid, signal.SIGKILL)
