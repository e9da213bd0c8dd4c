"""Tells from an image's content which system and sector order it has, or else what it is instead."""

from typing import NamedTuple

from emu.disk.containers import SIGNATURES, Unwrapped, is_nib
from emu.disk.dos33 import Dos33
from emu.disk.prodos import BLOCK_SIZE, Prodos
from emu.disk.sectors import (
    DOS_ORDER,
    FLOPPY_SIZE,
    MOST_TRACKS,
    PHYSICAL_ORDER,
    PRODOS_ORDER,
    SECTOR_SIZE,
    TRACK_SIZE,
    Sectors,
    join,
    split,
)
from emu.disk.wrappers import SUFFIXES, is_wrapped
from emu.errors import InputError

_OLD_FLOPPY_SIZE = 116_480
_USUAL_SIZES = (_OLD_FLOPPY_SIZE, FLOPPY_SIZE, 163_840, 232_960, 819_200)
_ORDERS = (DOS_ORDER, PRODOS_ORDER, PHYSICAL_ORDER)
_PROTECTED = "the disk is damaged or copy-protected"
_LONG_TRACK = 32  # sectors, on the versions of DOS for 3.5-inch disks


class Reading(NamedTuple):
    volume: Dos33 | Prodos
    order: tuple[int, ...]
    other_system: str = ""  # that shares the disk


def looks_like_an_image(data: bytes, name: str = "") -> bool:
    if data.startswith(SIGNATURES) or is_nib(data) or is_wrapped(data):
        return True
    return len(data) in _USUAL_SIZES or name.lower().endswith(SUFFIXES) or bool(identify(Unwrapped(data)))


def identify(file: Unwrapped) -> Reading | None:
    """Try an image as DOS and as ProDOS in each sector order, and return the reading that fits best."""
    data = file.data
    why = _PROTECTED if file.tracks else cut_short(file)
    if len(data) >= (MOST_TRACKS + 1) * TRACK_SIZE:
        volume = Prodos(Sectors(split(data, PRODOS_ORDER), why))
        return Reading(volume, PRODOS_ORDER) if volume.likelihood() else None
    orders = (DOS_ORDER,) if file.tracks else _ORDERS
    whole_tracks = data[: max(len(data) - len(data) % TRACK_SIZE, FLOPPY_SIZE)]  # more is only a trailer
    dos, dos_score = _best(
        [
            Reading(Dos33(Sectors(file.tracks or split(whole_tracks, order), why), file.volume), order)
            for order in orders
        ]
    )
    prodos, prodos_score = _best(
        [Reading(Prodos(Sectors(file.tracks or split(data, order), why)), order) for order in orders]
    )
    # A disk that ProDOS has taken over may still have the remains of an empty DOS catalog.
    if prodos_score and not (dos_score and _has_files(dos.volume)):
        return prodos
    if prodos_score and _has_files(prodos.volume):
        return dos._replace(other_system=f"the {prodos.volume.title}")
    if dos_score and any(map(_is_pascal, _as_blocks(data))):
        return dos._replace(other_system="an Apple Pascal volume")
    return dos if dos_score else None


def _best(readings: list[Reading]) -> tuple[Reading, int]:
    """Choose the likeliest. Physical order is rare, and may fit by chance, so it must win clearly."""
    scored = [(reading, reading.volume.likelihood()) for reading in readings]
    return max(scored, key=lambda pair: pair[1] / (3 if pair[0].order is PHYSICAL_ORDER else 1))


def _has_files(volume: Dos33 | Prodos) -> bool:
    try:
        return any(volume.entries())
    except InputError:
        return False


def _as_blocks(data: bytes) -> list[bytes]:
    """Return a floppy's blocks as they would be if the image were in each of the two usual orders."""
    return [data, join(split(data[:FLOPPY_SIZE], DOS_ORDER), PRODOS_ORDER, trimmed=True)]


def cut_short(file: Unwrapped) -> str:
    return f"the image is cut short, at {len(file.data):,} bytes"


def why_no_volume(file: Unwrapped) -> str:
    data = file.data
    readings = _as_blocks(data)
    if len(data) == _OLD_FLOPPY_SIZE:
        from emu.disk.nibbles import THIRTEEN_SECTORS

        return THIRTEEN_SECTORS
    if _is_large_dos(data):
        system = f"a DOS disk of {len(data) >> 10}K, as UniDOS, AmDOS and OzDOS make"
        return f"it is {system}, and only DOS 3.3's own floppies and ProDOS disks can be read"
    for kind, is_of_kind in (("an Apple Pascal", _is_pascal), ("a CP/M", _is_cpm), ("a Macintosh", _is_mac)):
        if any(map(is_of_kind, readings)):
            return f"it is {kind} disk, and only DOS 3.3 and ProDOS disks can be read"
    if file.tracks and not all(map(all, file.tracks)):
        lost = sum(track.count(None) for track in file.tracks)
        problem = f"{lost} of its sectors are not in the standard form, and no catalog can be found"
        return f"{_PROTECTED}: {problem}"
    if len(data) < FLOPPY_SIZE and file.read_only:
        advice = "if it holds a listing, unpack it first"
        return f"it is a {file.read_only} archive with no whole disk image in it; {advice}"
    if len(data) < FLOPPY_SIZE:
        return f"it holds no catalog: it is no disk image, or it is cut short, at {len(data):,} bytes"
    return (
        "it has no DOS 3.3 or ProDOS catalog: it is unformatted, copy-protected,"
        " or a disk that starts up with code of its own, which needs a full emulator"
    )


def _is_pascal(blocks: bytes) -> bool:
    header = blocks[2 * BLOCK_SIZE :][:7]
    return header[:6] == b"\0\0\6\0\0\0" and b"\1" <= header[6:] <= b"\7"


def _is_mac(blocks: bytes) -> bool:
    return blocks[2 * BLOCK_SIZE :][:2] in (b"BD", b"\xd2\xd7") or blocks.startswith(b"ER")


def _is_cpm(data: bytes) -> bool:
    """Recognise the directory on track 3: each entry is unused, or a user's number and a name."""
    sector = data[3 * TRACK_SIZE :][:256]
    entries = [sector[start : start + 12] for start in range(0, len(sector), 32)]
    return bool(entries) and all(
        entry[0] == 0xE5 or (entry[0] < 32 and all(32 <= code % 128 < 127 for code in entry[1:]))
        for entry in entries
    )


def _is_large_dos(data: bytes) -> bool:
    """Recognise the table of contents on track 17. OzDOS gives each sector half a block."""
    tables = (data[17 * _LONG_TRACK * size :][:SECTOR_SIZE] for size in (SECTOR_SIZE, BLOCK_SIZE))
    return any(
        table[1:2] == b"\x11" and table[52:54] == bytes([MOST_TRACKS, _LONG_TRACK]) for table in tables
    )
