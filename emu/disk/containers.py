"""Gets the sectors out of an image file that is in gzip, 2MG, WOZ or NIB format."""

import struct
import zlib
from typing import NamedTuple

from emu.disk.sectors import DOS_ORDER, TRACK_SIZE, TRACKS, Tracks, join
from emu.errors import InputError
from emu.host.files import LARGEST_IMAGE

SIGNATURES = _GZIP, _2MG, *_WOZ = b"\x1f\x8b\x08", b"2IMG", b"WOZ1", b"WOZ2"

_TOO_LARGE = f"over {LARGEST_IMAGE >> 20} MB, the limit for a disk image"
_2MG_HEADER = struct.Struct("<12x5I")
_2MG_NIBBLES, _2MG_HAS_VOLUME, _2MG_LOCKED = 2, 1 << 8, 1 << 31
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
        raise InputError(f"it is {_TOO_LARGE}")
    if data.startswith(_GZIP):
        return _unwrap_plain(_inflate(data))._replace(read_only="gzipped")
    return _unwrap_plain(data)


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


def _inflate(data: bytes) -> bytes:
    """Unpack a gzip file, or as much of it as there is."""
    try:
        inflated = zlib.decompressobj(wbits=31).decompress(data, LARGEST_IMAGE + 1)
    except zlib.error:
        raise InputError("this gzip file is damaged") from None
    if len(inflated) > LARGEST_IMAGE:
        raise InputError(f"this gzip file unpacks to {_TOO_LARGE}")
    return inflated


def _unwrap_2mg(data: bytes) -> Unwrapped:
    if len(data) < _2MG_HEADER.size:
        raise InputError("this 2MG image is cut short: it ends in its header")
    form, flags, blocks, start, size = _2MG_HEADER.unpack_from(data)
    end = start + (size or blocks * 512 or TRACKS * TRACK_SIZE)  # some programs leave out the size
    if form == _2MG_NIBBLES:
        return _decoded(data[start:end], "NIB")
    volume = flags & 0xFF if flags & _2MG_HAS_VOLUME else 0
    return Unwrapped(data[start:end], data[:start], data[end:], volume=volume, locked=flags >= _2MG_LOCKED)
