"""Tells what kind of file the user has opened or dropped."""

from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from emu.disk.identifying import looks_like_an_image
from emu.errors import InputError
from emu.rom.image import CHIP_SIZE, read_rom

_LONGEST_NAME = 60


class Opened(NamedTuple):
    name: str
    data: bytes
    kind: str = "program"  # or "disk", or "ROM"


def safe_name(name: str) -> str:
    """Make a name fit to show, to store under, and to give to a download."""
    plain = "".join(each if each.isprintable() and each not in "/\\" else "_" for each in name)
    return plain[-_LONGEST_NAME:].strip(" .") or "untitled"


def recognised(files: Sequence[tuple[str, bytes]]) -> Iterator[Opened]:
    """Yield each file with its kind. Several chips together are one ROM."""
    named = {safe_name(name): data for name, data in files}
    if len(named) > 1 and all(len(data) == CHIP_SIZE for data in named.values()):
        yield Opened("chips.rom", _rom_among(named, "chips")[0], "ROM")
        return
    for name, data in named.items():
        if rom := _as_rom(name, data):
            yield Opened(name, rom, "ROM")
        else:
            yield Opened(name, data, "disk" if looks_like_an_image(data, name) else "program")


def _as_rom(name: str, data: bytes) -> bytes | None:
    """Return the image in a file that is the ROM that we know, or that is named as a ROM."""
    is_named = name.lower().endswith(".rom")
    try:
        image, warning = _rom_among({name: data}, name)
    except InputError:
        if is_named:
            raise
        return None
    return image if is_named or not warning else None


def _rom_among(files: dict[str, bytes], name: str) -> tuple[bytes, str | None]:
    with TemporaryDirectory() as scratch, chdir(scratch):
        folder = Path() if name in files else Path(name)
        folder.mkdir(exist_ok=True)
        for each, data in files.items():
            (folder / each).write_bytes(data)
        return read_rom(Path(name))
