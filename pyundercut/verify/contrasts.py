"""Describes, for people, the things on which a listing and a port differ."""

from collections.abc import Iterator
from typing import NamedTuple

from emu.applesoft import format_number, packed
from emu.hardware import COLUMNS, ROWS, screen_rows


class Contrast(NamedTuple):
    """A contrast is one thing on which the two sides differ."""

    what: str
    listing: str
    port: str

    def __str__(self) -> str:
        sides = (f"  {side:<9}{text}" for side, text in (("listing", self.listing), ("port", self.port)))
        return "\n".join([self.what, *(side.replace("\n", "\n" + " " * 11) for side in sides)])


def side_contrasts(what: str, listing: tuple[float, float], port: tuple[int, int]) -> Iterator[Contrast]:
    for side, theirs, ours in zip(("human", "computer"), listing, port, strict=True):
        if theirs != ours:
            yield Contrast(f"the {side}'s {what}", str(theirs), str(ours))


def weight_text(weight: float) -> str:
    """Show a weight with its five bytes, because two weights that print alike may still differ."""
    return f"{format_number(weight):<11} bytes {packed(weight).hex(' ').upper()}"


def row_contrasts(listing: bytes, port: bytes) -> Iterator[Contrast]:
    for row in range(ROWS):
        theirs, ours = (page[row * COLUMNS : (row + 1) * COLUMNS] for page in (listing, port))
        if theirs != ours:
            yield Contrast(f"row {row + 1} of the screen", _row_text(theirs), _row_text(ours))


def _row_text(codes: bytes) -> str:
    """Show the row between bars, then whatever in it is inverse or flashing."""
    text = screen_rows(codes)[0].ljust(COLUMNS)
    shown = f"|{text}|"
    for top_bits, style in enumerate(("inverse", "flashing")):
        if marked := "".join(glyph for glyph, code in zip(text, codes, strict=True) if code >> 6 == top_bits):
            shown += f" {style} {marked!r}"
    return shown
