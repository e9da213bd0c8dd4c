"""Gets the sectors out of an image file that is in 2MG, WOZ or NIB format, and makes such files."""

import struct
from pathlib import PurePath
from typing import NamedTuple

from emu.disk.sectors import DOS_ORDER, FLOPPY_SIZE, MOST_TRACKS, PRODOS_ORDER, Tracks, join
from emu.disk.wrappers import TOO_LARGE, peel
from emu.errors import InputError
from emu.host.files import LARGEST_IMAGE

SIGNATURES = _2MG, *_WOZ = b"2IMG", b"WOZ1", b"WOZ2"

_2MG_HEADER = struct.Struct("<12x5I")
_NEW_2MG_HEADER = struct.Struct("<4s4sHH5I32x")
_2MG_BLOCKS, _2MG_NIBBLES, _2MG_HAS_VOLUME, _2MG_LOCKED = 1, 2, 1 << 8, 1 << 31
_NOT_WRITTEN = (".nib", ".woz", ".d13", ".zip", ".bz2", ".xz", ".sdk", ".shk", ".bxy", ".dc42", ".image")
_NIB_SAMPLE = 6000  # most of the first track


class Unwrapped(NamedTuple):
    """The sectors of an image file, and what is needed to write that file back."""

    data: bytes  # sectors or blocks, in an order that is still to be found
    before: bytes = b""  # what a file of the same kind has around them
    after: bytes = b""
    tracks: Tracks | None = None  # if they were decoded from nibbles, and so their order is known
    volume: int = 0  # the number in the sectors' own labels, if the file keeps it
    read_only: str = ""  # the kind of file, if we cannot write one
    locked: bool = False


def unwrap(data: bytes) -> Unwrapped:
    if len(data) > LARGEST_IMAGE:
        raise InputError(f"it is {TOO_LARGE}")
    data, wrapper = peel(data)
    file = _unwrap_plain(data)
    return file._replace(read_only=wrapper or file.read_only)


def image_named(name: str, tracks: Tracks, order: tuple[int, ...], own: bytes) -> bytes:
    """Make the image that a file's name calls for. `own` is the disk in the format that it came in."""
    path, is_2mg = PurePath(name.lower()), own.startswith(_2MG)
    is_floppy = len(tracks) <= MOST_TRACKS
    if path.suffix == ".gz":
        import gzip

        return gzip.compress(image_named(path.stem, tracks, order, own), mtime=0)
    if path.suffix in _NOT_WRITTEN or (path.suffix == ".do" and not is_floppy):
        choices = ".dsk, " * is_floppy + ".po or .2mg"
        raise InputError(f"cannot write {name}: this disk cannot be written as {path.suffix}; use {choices}")
    if path.suffix in (".dsk", ".do", ".po", ".hdv"):
        wanted = DOS_ORDER if is_floppy and path.suffix in (".dsk", ".do") else PRODOS_ORDER
        return own if wanted == order and not is_2mg else join(tracks, wanted, trimmed=not is_floppy)
    if path.suffix in (".2mg", ".2img") and not is_2mg:
        data = join(tracks, PRODOS_ORDER, trimmed=not is_floppy)
        header = _NEW_2MG_HEADER.pack(
            _2MG,
            b"ASFT",
            _NEW_2MG_HEADER.size,
            1,
            _2MG_BLOCKS,
            0,
            len(data) // 512,
            _NEW_2MG_HEADER.size,
            len(data),
        )
        return header + data
    return own


def is_nib(data: bytes) -> bool:
    sample = data[:_NIB_SAMPLE]
    return sample.count(b"\xd5\xaa") >= 8 and sum(code < 0x96 for code in sample) < len(sample) // 8


def _unwrap_plain(data: bytes) -> Unwrapped:
    if data.startswith(_2MG):
        return _unwrap_2mg(data)
    if data.startswith(tuple(_WOZ)):
        return _decoded(data, "WOZ")
    return _decoded(data, "NIB") if is_nib(data) else Unwrapped(data)


def _decoded(data: bytes, kind: str) -> Unwrapped:
    from emu.disk.nibbles import read_nib, read_woz

    tracks, volume = read_woz(data) if kind == "WOZ" else read_nib(data)
    return Unwrapped(join(tracks, DOS_ORDER), tracks=tracks, volume=volume, read_only=kind)


def _unwrap_2mg(data: bytes) -> Unwrapped:
    if len(data) < _2MG_HEADER.size:
        raise InputError("this 2MG image is cut short: it ends in its header")
    form, flags, blocks, start, size = _2MG_HEADER.unpack_from(data)
    end = start + (size or blocks * 512 or FLOPPY_SIZE)  # some programs leave out the size
    if form == _2MG_NIBBLES:
        return _decoded(data[start:end], "NIB")
    volume = flags & 0xFF if flags & _2MG_HAS_VOLUME else 0
    return Unwrapped(data[start:end], data[:start], data[end:], volume=volume, locked=flags >= _2MG_LOCKED)
