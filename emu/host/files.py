"""Writes output files without harming the user's other files."""

import os
from collections.abc import Iterable
from pathlib import Path

from emu.errors import InputError


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any long work, an output that cannot be written or that is one of the inputs."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_file() and any(source and source.exists() and source.samefile(path) for source in inputs):
        raise InputError(f"will not write {path}: it is an input file; choose another name")


def write_whole(path: Path, data: bytes) -> None:
    """Write all of `data`, or leave the file as it was."""
    check_output(path)
    try:
        if path.exists() and not path.is_file():  # a pipe or device, which must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
