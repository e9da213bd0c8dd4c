"""Reads a listing as it was found: text in any usual encoding and layout, or a tokenized file."""

from os import PathLike
from pathlib import Path

from emu.errors import InputError
from emu.listing.program import Listing, split_number, type_in

__all__ = ["Listing", "read_listing"]

LARGEST_FILE = 2**20
_PLAIN_BYTES = bytes(range(32, 127)) + b"\r\n"
_NO_START = (*"!\"#$%'()*+,-./:;<=", "THEN", "TO ", "STEP", "AND ", "OR ")


def read_listing(source: str | bytes | PathLike[str]) -> Listing:
    """Read a listing's text, a file's bytes, or the file at a Path. Raises InputError if it is none."""
    if isinstance(source, str):
        if source.lower().endswith((".bas", ".txt")) and "\n" not in source and not split_number(source):
            raise InputError(f"a string is a listing's own text; to read a file, pass Path({source!r})")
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
    if len(data) <= LARGEST_FILE and (rows := _plain_rows(data)):
        return type_in(rows)
    # Most files never get here, and start sooner for not importing what follows.
    from emu.listing.foreign import refuse_foreign
    from emu.listing.found import read_as_found

    refuse_foreign(data)
    if len(data) > LARGEST_FILE:
        raise InputError("it is over 1 MB, far more than any program for a 48K Apple")
    return read_as_found(data)


def _plain_rows(data: bytes) -> list[str]:
    """Return the rows of an ASCII file with rising numbers and no hint of wrapping, or else none."""
    if data.translate(None, _PLAIN_BYTES):
        return []
    rows = [row for row in data.decode().splitlines() if row.strip()]
    last = -1
    for row in rows:
        entry = split_number(row)
        if not entry or entry[0] <= last or _may_carry_on(row, entry[1]):
            return []
        last = entry[0]
    return rows


def _may_carry_on(row: str, text: str) -> bool:
    """Say whether a numbered row is indented as LIST's later rows are, or goes on as no line would."""
    return not text or row.startswith(" " * 5) or text.startswith(_NO_START)
