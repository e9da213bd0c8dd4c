"""Writes output files without harming the user's other files."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from emu.errors import InputError
from emu.shipped import named

StrPath = str | os.PathLike[str]

LARGEST_IMAGE = 33 * 2**20  # of a disk, which is the largest file that we read; ProDOS's have up to 32 MB

_STDIN, _STDOUT, _STDERR = 0, 1, 2
WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any long work, an output that cannot be written, is an input, or is named twice.

    A folder among the inputs stands for the files in it. Standard input always counts as an input.
    """
    paths = list(filter(None, outputs))
    existing = {path: status for path in paths if (status := _check_writable(path))}
    files = {path: status for path, status in existing.items() if stat.S_ISREG(status.st_mode)}
    for source in _statuses(inputs) if files else ():
        for path, status in files.items():
            if os.path.samestat(source, status):
                raise InputError(f"will not write {path}: it is an input file; choose another name")
    places = [os.path.normcase(os.path.realpath(path)) for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"cannot write two outputs to {path}")


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Do as `check_outputs` does, for a single output."""
    check_outputs([path], inputs)


def write_whole(path: StrPath, data: bytes) -> None:
    """Write all of `data`, or leave the file as it was. An existing file keeps its permissions.

    A pipe, a device, and a name for one of our own streams, such as /dev/stdout, are written to directly.
    """
    path = Path(path)
    status = _check_writable(path)
    if status and (not stat.S_ISREG(status.st_mode) or _own_descriptor(path)):
        append_to(path, data)
    else:
        with _refusing(path):
            replace_file(path.resolve(), data, status)


def append_to(path: Path, data: bytes) -> None:
    """Add to the end of a file. If it is one of our own streams, keep in order with what has been printed."""
    with _refusing(path):
        descriptor = _own_descriptor(path)
        if descriptor and sys.stdout:
            sys.stdout.flush()
        with os.fdopen(descriptor, "wb", closefd=False) if descriptor else path.open("ab") as file:
            file.write(data)


def replace_file(target: Path, data: bytes, old: os.stat_result | None) -> None:
    """Write a draft with the permissions of `old`, and rename it. Raises OSError."""
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
            file.write(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _check_writable(path: Path) -> os.stat_result | None:
    """Raise InputError if the path cannot be written. Return the status of what is there, if anything."""
    with _refusing(path):
        try:
            status = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            if not path.parent.is_dir():
                raise InputError(f"cannot write {path}: there is no folder {path.parent}") from None
            if not os.access(path.parent, os.W_OK):
                raise InputError(f"cannot write {path}: its folder is read-only") from None
            return None
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"cannot write {path}: it is a folder")
    # Replacing a file needs no right to write to it, so the system would not refuse for us.
    if stat.S_ISREG(status.st_mode) and not (status.st_mode & WRITE_BITS and os.access(path, os.W_OK)):
        raise InputError(f"cannot write {path}: it is read-only")
    return status


def _own_descriptor(path: Path) -> int | None:
    """Find the open stream that a path stands for. Opening it afresh would lose the place of a shell's >>."""
    numbered = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*numbered, _STDOUT, _STDERR):
        with suppress(OSError):
            status = path.stat()  # on Windows, every pipe and device has the number 0
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _statuses(inputs: Iterable[Path | None]) -> Iterator[os.stat_result]:
    with suppress(OSError):
        yield os.fstat(_STDIN)
    for path in filter(None, inputs):
        for file in path.iterdir() if path.is_dir() else [path, named(path) or path]:
            with suppress(OSError):  # whoever reads it will say what is wrong
                yield file.stat()


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
