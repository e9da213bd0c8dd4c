"""Gives each run of a port its own copy of the text files that the listing finds on its disks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from emu.disk import open_disk
from emu.disk.forms import safe_name, to_host
from emu.disk.volume import DiskError


@contextmanager
def disk_variables(disks: tuple[Path, ...]) -> Iterator[dict[str, str]]:
    with TemporaryDirectory(prefix="applesoft-", ignore_cleanup_errors=True) as folder:
        for name, data in _text_files(disks).items():
            Path(folder, name).write_bytes(data)
        yield {"APPLESOFT_DISK": folder}


@lru_cache(maxsize=1)
def _text_files(disks: tuple[Path, ...]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for disk in map(open_disk, disks[::-1]):
        for entry in (each for each in disk.catalog()[0] if each.kind == "T"):
            with suppress(DiskError):  # the listing's run has a note on it
                forms = to_host(entry.kind, disk.volume.read(entry))
                files |= {safe_name(entry.name) + ending: data for ending, data in forms.items()}
    return files
