"""Reads a listing as it was found: text in any usual encoding and layout, or a tokenized file."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from emu.applesoft.tokens import CAPITALS
from emu.errors import InputError, Note
from emu.listing.program import Enter, Listing, split_number, type_in
from emu.shipped import listings, named

__all__ = ["Listing", "read_listing"]

Source = str | bytes | PathLike[str]
Reader = Callable[[Source, bool], Listing]

LARGEST_FILE = 2**20
_HANGING_INDENT = " " * 5  # as LIST gives to the rows that carry a line on
_PLAIN_BYTES = bytes(range(32, 127)) + b"\r\n"
_NO_START = ("THEN", "TO ", "STEP", "AND ", "OR ")


def read_listing(source: Source, lower_case: bool = False, *, enter: Enter | None = None) -> Listing:
    """Read a listing's text, a file's bytes, or the file at a Path. Raise InputError if it is no listing.

    A string such as "game.bas" is a path too. A shipped listing may be named by a string, or by a Path at
    which there is no file.

    With `lower_case`, strings, REM and DATA keep their case. If `enter` is given, no row is refused for its
    damage: `enter` gets the lines as they were written, and makes the listing of them.
    """
    if isinstance(source, str) and "\n" not in source:
        is_file_name = source.lower().endswith((".bas", ".txt")) and not split_number(source)
        source = Path(source) if is_file_name else named(source) or source
    if isinstance(source, str):
        source = source.encode(errors="replace")
    if isinstance(source, bytes):
        return _read(source, lower_case, enter)
    path = Path(source)
    try:
        with (path if path.is_file() else named(path) or path).open("rb") as file:
            return _read(file.read(LARGEST_FILE + 1), lower_case, enter)
    except OSError as error:
        hint = f"; for the shipped listing, give the name {path.stem}" if path.stem in listings() else ""
        raise InputError(f"cannot read {source}: {error.strerror}{hint}") from None
    except InputError as error:
        raise InputError(Note(f"{source}: ", error)) from None


def _read(data: bytes, lower_case: bool, enter: Enter | None) -> Listing:
    # Most files are plain and in capitals, and start sooner for not importing the rest.
    rows = _plain_rows(data)
    if rows:
        listing = (enter or type_in)(rows, lower_case, b"")
    else:
        from emu.listing.foreign import refuse_foreign
        from emu.listing.found import read_as_found

        refuse_foreign(data)
        if len(data) > LARGEST_FILE:
            raise InputError("it is over 1 MB, far more than any program for a 48K Apple")
        listing = read_as_found(data, lower_case, enter)
    written = "".join(listing.typed).encode("ascii", "ignore")
    if lower_case or written == written.translate(CAPITALS):
        return listing
    from emu.listing.raised_case import raised_case_notes

    return listing._replace(notes=(*listing.notes, *raised_case_notes(listing)))


def _plain_rows(data: bytes) -> list[str]:
    """Return the rows of an ASCII file with rising numbers and nothing to guess about, or else none."""
    if len(data) > LARGEST_FILE or data.translate(None, _PLAIN_BYTES):
        return []
    rows = [row for row in data.decode().splitlines() if row.strip()]
    last = -1
    for row in rows:
        entry = split_number(row)
        if not entry or entry[0] <= last or _needs_a_look(row, entry[1]):
            return []
        last = entry[0]
    return rows


def _needs_a_look(row: str, text: str) -> bool:
    """Say whether a numbered row may carry on from the one above, or may not mean just what it says."""
    starts_well = (text[:1].isalpha() or text.startswith(("?", "&"))) and not text.startswith(_NO_START)
    if not starts_well or row.startswith(_HANGING_INDENT):
        return True
    has_two_numbers = " " in row.removesuffix(text).strip()
    return has_two_numbers or "CTRL" in text.upper()
