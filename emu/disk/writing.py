"""The one rule by which a disk's changes reach the host, for images and folders alike.

A write is whole, is made under a lock, and goes over only the version that was read. Or else it raises.
"""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from emu.disk.volume import DiskError, Fault
from emu.host.files import WRITE_BITS, replace_file

_LOCK_NAME = ".applesoft.lock"
_LONGEST_WAIT, _POLL = 10, 0.002  # seconds
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Version(NamedTuple):
    """What a file on the host holds at one time. None stands for no file."""

    data: bytes
    locked: bool = False


class ChangedError(Exception):
    """The file is no longer the version that was read."""


def is_locked(status: os.stat_result) -> bool:
    return not status.st_mode & stat.S_IWUSR


def write_over(path: Path, read: Version | None, new: Version | None) -> None:
    """Replace or delete a file. Raises ChangedError, or DiskError if the host refuses."""
    with _turn_to_write(path):
        status = _status(path)
        if not _fits(status, read) or (read and path.read_bytes() != read.data):
            raise ChangedError
        if status and is_locked(status):
            if status.st_nlink > 1:  # its other names may be outside the folder
                raise OSError(errno.EACCES, "it is read-only, and has other names")
            path.chmod(status.st_mode | stat.S_IWUSR)
        if new is None:
            path.unlink(missing_ok=True)
            return
        replace_file(path, new.data, _status(path))
        if new.locked:
            path.chmod(path.stat().st_mode & ~WRITE_BITS)


def write_after(path: Path, read: Version, new: Version) -> None:
    """Do as `write_over` does for a version that only adds to the end, but write just what is added.

    The bytes that are there are not compared, since none is replaced.
    """
    with _turn_to_write(path):
        status = _status(path)
        if not (status and _fits(status, read)):
            raise ChangedError
        if status.st_nlink == 1:
            try:
                with path.open("ab") as file:
                    file.write(new.data[len(read.data) :])
            except BaseException:
                os.truncate(path, len(read.data))
                raise
            return
    write_over(path, read, new)  # which leaves the file under its other names as it was


def write_beside(stem: Path, ending: str, new: Version) -> Path:
    """Write under the first numbered name that is free, such as work-2.dsk, and return it."""
    number = 2
    while True:
        with suppress(ChangedError):
            if not os.path.lexists(path := stem.with_name(f"{stem.name}-{number}{ending}")):
                write_over(path, None, new)
                return path
        number += 1


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.lstat()
    except FileNotFoundError:
        return None


def _fits(status: os.stat_result | None, version: Version | None) -> bool:
    if not (status and version):
        return not (status or version)
    is_alike = (status.st_size, is_locked(status)) == (len(version.data), version.locked)
    return is_alike and stat.S_ISREG(status.st_mode)


@contextmanager
def _turn_to_write(path: Path) -> Iterator[None]:
    """Keep other machines from writing in a file's folder, and turn the host's refusals into DOS's errors."""
    from filelock import FileLock, Timeout

    lock = path.with_name(_LOCK_NAME)
    try:
        path.parent.stat()  # or the lock would make a folder that has gone
        with FileLock(lock, _LONGEST_WAIT, poll_interval=_POLL):
            try:
                yield
            finally:
                with suppress(OSError):  # Windows deletes it only once it is let go
                    lock.unlink()
    except OSError as error:
        reason = (
            "another machine has held its lock too long" if isinstance(error, Timeout) else error.strerror
        )
        fault = Fault.DISK_FULL if error.errno in _NO_ROOM else Fault.IO_ERROR
        raise DiskError(fault, f"the latest changes are not saved: cannot write {path}: {reason}") from None
