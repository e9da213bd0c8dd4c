"""Finds the 12K ROM image in what the user supplies, or says what they have supplied instead."""

import re
import zlib
from functools import cache
from pathlib import Path

from emu.errors import InputError, Note, Remedy

IMAGE_SIZE = 12 * 1024
CHIP_SIZE = 2 * 1024
APPLE_II_PLUS = 0x1D05C1B1  # this and the other checksums are CRC-32

_PADDED_SIZE = 20 * 1024  # some emulators put 8K of slot space first
_CHIPS = {  # in address order
    "341-0011": 0x6F05F949,
    "341-0012": 0x1F08087C,
    "341-0013": 0x2B8D9A89,
    "341-0014": 0x5719871A,
    "341-0015": 0x9A04EECF,
    "341-0020": 0x079589C4,
}
_APPLE_II = "the ROM of the original Apple ][, which has Integer BASIC and no Applesoft"
_APPLE_IIE = "an Apple //e ROM, which needs other hardware"
_OTHER_MACHINES = {
    0x2AF3A6C1: _APPLE_II,
    0xBA210588: _APPLE_II,
    0x281592E5: _APPLE_IIE,
    0x1D70B193: _APPLE_IIE,
}
_OTHER_SIZES = {
    0: "empty",
    CHIP_SIZE: "2K, the size of one chip",
    16 * 1024: "16K, the size of an Apple //e or //c ROM, which needs other hardware",
    32 * 1024: "32K, the size of an Apple //e or //c ROM, which needs other hardware",
    140 * 1024: "140K, the size of a disk image",
}
_LARGEST_READ = 1 << 20
_NEEDED = (
    " the Apple ][+ ROM: a file of 12,288 or 20,480 bytes, "
    "or a folder or zip of the chips 341-0011 to 341-0015 and 341-0020"
)


class _UnfitError(Exception):
    """The message completes a sentence about the path."""


def read_rom(path: Path) -> tuple[bytes, str | None]:
    """Return the bytes for $D000-$FFFF, and a warning if they are not those of the Apple ][+."""
    try:
        image = _among(_folder_files(path)) if path.is_dir() else _from_file(path)
        checksum = zlib.crc32(image)
        if checksum in _OTHER_MACHINES:
            raise _UnfitError(f"is {_OTHER_MACHINES[checksum]}")
    except _UnfitError as fault:
        raise InputError(Note(f"{path} {fault}; ", Remedy.GIVE_THE_RIGHT_ROM, _NEEDED)) from None
    except OSError as error:
        raise InputError(f"cannot read the ROM {error.filename or path}: {error.strerror}") from None
    if checksum == APPLE_II_PLUS:
        return image, None
    return image, (
        f"{path} is not a ROM that we know (its CRC-32 is {checksum:08x}, "
        f"and the Apple ][+'s is {APPLE_II_PLUS:08x}); trying it anyway"
    )


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LARGEST_READ)


_read_once = cache(_read)  # for a pipe, since one command may switch on many machines


def _from_file(path: Path) -> bytes:
    data = _read_once(path) if path.is_fifo() else _read(path)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _among(_zipped_files(path))
    if len(data) in (IMAGE_SIZE, _PADDED_SIZE):
        return data[-IMAGE_SIZE:]
    size = "1 MB or more" if len(data) == _LARGEST_READ else f"{len(data):,} bytes long"
    raise _UnfitError(f"is {_OTHER_MACHINES.get(zlib.crc32(data)) or _OTHER_SIZES.get(len(data), size)}")


def _could_be_rom(size: int) -> bool:
    return size in (CHIP_SIZE, IMAGE_SIZE, _PADDED_SIZE) or size in (16 * 1024, 32 * 1024)


def _folder_files(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.iterdir()) if path.is_file())
    return {path.name: path.read_bytes() for path in files if _could_be_rom(path.stat().st_size)}


def _zipped_files(path: Path) -> dict[str, bytes]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            entries = (entry for entry in archive.infolist() if _could_be_rom(entry.file_size))
            return {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last is for passwords
        raise _UnfitError(f"is a zip file that cannot be unpacked ({error})") from None


def _among(files: dict[str, bytes]) -> bytes:
    """Return the image that a folder or zip holds, whole or as chips.

    The known one is preferred to any other.
    """
    whole = {
        name: data[-IMAGE_SIZE:] for name, data in files.items() if len(data) in (IMAGE_SIZE, _PADDED_SIZE)
    }
    for image in whole.values():
        if zlib.crc32(image) == APPLE_II_PLUS:
            return image
    chips = {part: chip for part in _CHIPS if (chip := _find_chip(part, files))}
    if len(chips) == len(_CHIPS):
        return b"".join(chips.values())
    if len(set(whole.values())) == 1:
        return whole.popitem()[1]
    if whole:
        raise _UnfitError(f"holds several images ({', '.join(whole)}), and none is the known one")
    if chips:
        raise _UnfitError(f"has no 2,048-byte file for {', '.join(p for p in _CHIPS if p not in chips)}")
    for name, data in files.items():
        if len(data) > CHIP_SIZE:
            raise _UnfitError(f"holds {name}, which is {_OTHER_SIZES[len(data)]}")
    raise _UnfitError("holds no ROM image and none of its chips")


def _find_chip(part: str, files: dict[str, bytes]) -> bytes | None:
    """Find a chip by its checksum, or failing that by the part number in a file's name."""
    chips = {name: data for name, data in files.items() if len(data) == CHIP_SIZE}
    known = (data for data in chips.values() if zlib.crc32(data) == _CHIPS[part])
    named = (data for name, data in chips.items() if re.search(part.replace("-", r"\D?"), Path(name).name))
    return next(known, None) or next(named, None)
