"""Reading a listing as it was found: text in any usual encoding and layout, or a tokenized file."""

import re
from os import PathLike
from pathlib import Path

from emu.errors import InputError
from emu.listing.program import Listing, split_number, type_in

__all__ = ["Listing", "read_listing"]

LARGEST_FILE = 2**20
_PLAIN_BYTES = bytes(range(32, 127)) + b"\r\n"
_MAY_CARRY_ON = re.compile(r" {5}|[\d ]*($|[!-%'-/:-=]|THEN|TO |STEP|AND |OR )")


def read_listing(source: str | bytes | PathLike[str]) -> Listing:
    """Read a listing's text, a file's bytes, or the file at a Path. Raises InputError if it is none."""
    if isinstance(source, str):
        return _read(source.encode(errors="replace"))
    if isinstance(source, bytes):
        return _read(source)
    try:
        with Path(source).open("rb") as file:
            return _read(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _read(data: bytes) -> Listing:
    if len(data) <= LARGEST_FILE and (entries := _plain_entries(data)):
        return type_in(entries)
    # Most files never get here, and start sooner for not importing what follows.
    from emu.listing.foreign import refuse_foreign
    from emu.listing.found import read_as_found

    refuse_foreign(data)
    if len(data) > LARGEST_FILE:
        raise InputError("it is over 1 MB, far more than any program for a 48K Apple")
    return read_as_found(data)


def _plain_entries(data: bytes) -> list[tuple[int, str]]:
    """The lines of an ASCII file with rising numbers and no hint of wrapping. Empty for any other file."""
    if data.translate(None, _PLAIN_BYTES):
        return []
    entries: list[tuple[int, str]] = []
    for row in filter(str.strip, re.split(r"[\r\n]+", data.decode())):
        entry = split_number(row)
        if not entry or _MAY_CARRY_ON.match(row) or (entries and entry[0] <= entries[-1][0]):
            return []
        entries.append(entry)
    return entries
