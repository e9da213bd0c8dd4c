"""Handles a listing that may hold rows which cannot be loaded, as a scan often does."""

from collections.abc import Sequence

from emu.applesoft.tokens import Line
from emu.errors import InputError
from emu.listing import Source, read_listing
from emu.listing.decoding import replace_strangers, strangers_in_code
from emu.listing.escapes import listing_text, printable
from emu.listing.program import ROOM, Listing, length_fault, number_fault, split_number, type_in, typed_body
from emu.listing.tail import tail_text


def read_scan(source: Source, lower_case: bool = False) -> Listing:
    """Read as `read_listing` does, but keep a row that cannot be loaded in `typed`, for `check`."""
    return read_listing(source, lower_case, enter=type_in_damaged)


def is_loadable(row: str) -> bool:
    """Say whether the Apple can hold a line as it is written."""
    if not (entry := split_number(row)) or strangers_in_code(row):
        return False
    return not (number_fault(*entry) or length_fault(Line(entry[0], typed_body(entry[1]))))


def type_in_damaged(typed: Sequence[str], lower_case: bool, tail: bytes) -> Listing:
    """Enter the lines that can be loaded. All the rows stay in the listing's `typed`."""
    if sum(len(typed_body(row.lstrip("0123456789 "))) for row in typed) > ROOM:
        raise InputError(f"the program does not fit in 48K, which has room for {ROOM:,} bytes")
    sound = [replace_strangers(row) for row in typed if is_loadable(row)]
    return type_in(sound, lower_case, tail)._replace(typed=tuple(typed))


def written_text(listing: Listing) -> str:
    """Return text for a person to edit: one line on each row, spelled as in the file, damage and all."""
    if not listing.typed:
        return listing_text(listing.lines, listing.tail)
    return "".join(f"{printable(row)}\n" for row in listing.typed) + tail_text(listing.tail)
