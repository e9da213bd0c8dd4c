"""Decodes the sectors of NIB and WOZ images, which hold the raw bytes (nibbles) or bits of each track."""

import re
import struct
from collections.abc import Iterable
from itertools import accumulate
from operator import xor

from emu.disk.sectors import PHYSICAL_ORDER, SECTOR_SIZE, SECTORS, TRACKS, Tracks
from emu.errors import InputError

ADDRESS_MARK, OLD_ADDRESS_MARK = b"\xd5\xaa\x96", b"\xd5\xaa\xb5"
THIRTEEN_SECTORS = "it is a 13-sector disk of DOS 3.2 or earlier, and only 16-sector disks can be read"

_NIB_TRACK, _SHORT_NIB_TRACK = 6656, 6384
_LONGEST_TRACK = 16384  # bytes; a real one has about 6,400
_MOST_TRACKS = 40
_LOW_PARTS = 86  # of the 342 nibbles of a sector, those that hold the low two bits of three bytes each
_SECTOR = re.compile(ADDRESS_MARK + rb"(?=(.{8}).{0,64}?\xd5\xaa\xad(.{343}))", re.DOTALL)
_SECTOR_ROOM = 450  # nibbles; a track is a circle, so a sector may run on from its end to its start

# A nibble has its top bit set, two ones together below that, and at most one pair of zeros together.
_HIGH_BYTES = [f"{code:b}" for code in range(128, 256)]
_NIBBLES = [int(bits, 2) for bits in _HIGH_BYTES if "11" in bits[1:] and len(re.findall("0(?=0)", bits)) <= 1]
_INVALID = 255
_SIX_BITS = bytes(_NIBBLES.index(code) if code in _NIBBLES else _INVALID for code in range(256))
_SWAPPED = (0, 2, 1, 3)

_FIRST_CHUNK, _MOST_CHUNKS = 12, 32
_WOZ1_BITS, _WOZ1_TRACK = 6646, 6656
_WOZ_BLOCK = 512
_NO_TRACK = 255
_TICKS_A_BIT = 31.3  # of 125 nanoseconds
_FIVE_INCH = b"\1"


def read_nib(data: bytes) -> tuple[Tracks, int]:
    """Return the sectors of a NIB image, and their volume number."""
    size = _SHORT_NIB_TRACK if len(data) == TRACKS * _SHORT_NIB_TRACK else _NIB_TRACK
    return _decode(data[start : start + size] for start in range(0, _MOST_TRACKS * size, size))


def read_woz(data: bytes) -> tuple[Tracks, int]:
    """Return the sectors of a WOZ image of version 1 or 2, and their volume number."""
    chunks = _chunks(data)
    if not {b"INFO", b"TMAP", b"TRKS"} <= chunks.keys():
        raise InputError("this WOZ image is cut short or damaged: it has no tracks")
    if chunks[b"INFO"][1:2] != _FIVE_INCH:
        raise InputError("it is a WOZ image of a 3.5-inch disk; convert it to .po or .2mg first")
    indexes = chunks[b"TMAP"][: 4 * _MOST_TRACKS : 4]  # the map counts quarters of a track
    fluxes = chunks.get(b"FLUX", b"")[: 4 * _MOST_TRACKS : 4].ljust(len(indexes), bytes([_NO_TRACK]))
    tracks = chunks[b"TRKS"]
    return _decode(
        _as_nibbles(_bits(data, tracks, index) or _bits_of_flux(data, tracks, flux))
        for index, flux in zip(indexes, fluxes, strict=False)
    )


def _chunks(data: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    start = _FIRST_CHUNK
    for _ in range(_MOST_CHUNKS):
        name, size = struct.unpack("<4sI", data[start : start + 8].ljust(8, b"\0"))
        chunks.setdefault(name, data[start + 8 : start + 8 + size])
        start += 8 + size
    return chunks


def _bits(data: bytes, tracks: bytes, index: int) -> str:
    """Return a track as ones and zeros."""
    if index == _NO_TRACK:
        return ""
    if data.startswith(b"WOZ1"):
        record = tracks[index * _WOZ1_TRACK : (index + 1) * _WOZ1_TRACK]
        stream, count = record[:_WOZ1_BITS], int.from_bytes(record[_WOZ1_BITS + 2 :][:2], "little")
    else:
        first, _, count = struct.unpack("<HHI", tracks[8 * index : 8 * index + 8].ljust(8, b"\0"))
        stream = data[first * _WOZ_BLOCK : first * _WOZ_BLOCK + _LONGEST_TRACK]
    return f"{int.from_bytes(stream):0{8 * len(stream)}b}"[:count]


def _bits_of_flux(data: bytes, tracks: bytes, index: int) -> str:
    """Return a track that is stored as the times between its ones. A time of 255 goes on in the next byte."""
    if index == _NO_TRACK:
        return ""
    first, _, count = struct.unpack("<HHI", tracks[8 * index : 8 * index + 8].ljust(8, b"\0"))
    times = data[first * _WOZ_BLOCK :][: min(count, 8 * _LONGEST_TRACK)]
    return "".join("0" * round(time / _TICKS_A_BIT - 1) + "10"[time == 255] for time in times)


def _as_nibbles(bits: str) -> bytes:
    """Group the bits of two turns of a track into bytes. As in the drive, each starts at the next 1 bit."""
    return bytes(int(nibble, 2) for nibble in re.findall("1.{7}", bits * 2))


def _decode(streams: Iterable[bytes]) -> tuple[Tracks, int]:
    tracks, volume, is_old = [], 0, False
    for track, stream in enumerate(streams):
        sectors: list[bytes | None] = [None] * SECTORS
        is_old |= stream.count(OLD_ADDRESS_MARK) > SECTORS // 2
        for address, nibbles in _SECTOR.findall(stream + stream[:_SECTOR_ROOM]):
            labels = [(address[at] << 1 | 1) & address[at + 1] for at in range(0, 8, 2)]
            its_volume, its_track, number, checksum = labels
            if its_volume ^ its_track ^ number == checksum and its_track == track and number < SECTORS:
                sectors[PHYSICAL_ORDER[number]] = sectors[PHYSICAL_ORDER[number]] or _sector(nibbles)
                volume = its_volume
        if track < TRACKS or all(sectors):
            tracks.append(tuple(sectors))
    if is_old and sum(map(all, tracks)) < 2:
        raise InputError(THIRTEEN_SECTORS)
    return (*tracks, *[(None,) * SECTORS] * (TRACKS - len(tracks))), volume


def _sector(nibbles: bytes) -> bytes | None:
    """Undo the "6 and 2" encoding, or return None if the checksum is wrong."""
    sixes = nibbles.translate(_SIX_BITS)
    values = list(accumulate(sixes, xor))
    if values[-1] or _INVALID in sixes:
        return None
    return bytes(
        values[_LOW_PARTS + at] << 2 | _SWAPPED[values[at % _LOW_PARTS] >> 2 * (at // _LOW_PARTS) & 3]
        for at in range(SECTOR_SIZE)
    )
