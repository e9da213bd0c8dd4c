"""Lays out a ProDOS folder as CAT and CATALOG show it."""

from collections.abc import Iterator

from emu.disk.prodos import TYPES, Prodos, details
from emu.disk.prodos.layout import type_name
from emu.disk.volume import DiskError, Entry, Fault, Volume

BASIC_TYPES = {code: name for code, name in TYPES.items() if code > 1} | {0xB3: "S16"}  # as BASIC names them
_SHOWN = {type_name(code): BASIC_TYPES.get(code, f"${code:02X}") for code in range(256)}
NARROW, WIDE = 39, 79
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_HEADING = " NAME           TYPE  BLOCKS  MODIFIED         CREATED          ENDFILE SUBTYPE"


def catalog_rows(volume: Volume, folder: Entry | None, width: int, only: str = "") -> Iterator[str]:
    """Yield a folder's name, a heading, the files, perhaps of `only` one type, and the totals."""
    if not isinstance(volume, Prodos):
        raise DiskError(Fault.IO_ERROR, "under ProDOS, only a ProDOS disk can be cataloged")
    yield folder.name.rpartition("/")[2] if folder else f"/{volume.name}"
    yield _HEADING[:width]
    yield ""
    for entry in volume.within(folder):
        if only in ("", entry.type):
            yield _row(entry).ljust(width)[:width]
    yield ""
    free = volume.free_blocks()
    total = f"     TOTAL BLOCKS:{volume.blocks:5}" * (width == WIDE)
    yield f"BLOCKS FREE:{free:5}     BLOCKS USED:{volume.blocks - free:5}{total}".ljust(width)


def _row(entry: Entry) -> str:
    about = details(entry)
    subtype = {"BIN": f"A=${about.auxiliary:04X}", "TXT": f"R={about.auxiliary:5}"}.get(entry.type, "")
    name = f"{' *'[entry.locked]}{entry.name.rpartition('/')[2]}"
    dates = f"{_date_and_time(about.modified):17}{_date_and_time(about.created):15}"
    return (
        f"{name:17}{_SHOWN.get(entry.type, entry.type)}{entry.sectors:8}  {dates}{about.length:9} {subtype}"
    )


def _date_and_time(stamp: int) -> str:
    year, month, day = stamp >> 9 & 127, stamp >> 5 & 15, stamp & 31
    if not 1 <= month <= len(_MONTHS):
        return "<NO DATE>"
    return f"{day:2}-{_MONTHS[month - 1]}-{year % 100:02} {stamp >> 24 & 31:2}:{stamp >> 16 & 63:02}"
