"""The help pages, set as screens of Apple text."""

import textwrap
from collections.abc import Iterable, Sequence

from emu.hardware.text_page import COLUMNS, ROWS
from emu.video.frame import Frame

_BODY_ROWS = ROWS - 3  # under a heading and a blank row, and over a footer
_NORMAL, _INVERSE = 0x80, 0x00


def keys_page(keys: Iterable[tuple[str, str]]) -> str:
    return "\n".join(["Keys", *(f"{key:<8}{meaning}" for key, meaning in keys)])


def help_frames(pages: Sequence[str]) -> list[Frame]:
    """Set pages, each a heading and then rows, as screens. What does not fit goes on to another screen."""
    screens = []
    for page in pages:
        heading, _, body = page.strip("\n").partition("\n")
        rows = [row for line in body.strip("\n").split("\n") for row in textwrap.wrap(line, COLUMNS) or [""]]
        screens += [(heading, rows[start : start + _BODY_ROWS]) for start in range(0, len(rows), _BODY_ROWS)]
    return [_frame(heading, rows, number, len(screens)) for number, (heading, rows) in enumerate(screens, 1)]


def _frame(heading: str, rows: list[str], number: int, count: int) -> Frame:
    footer = "Any key: back" if number == count else f"Page {number} of {count}   Space: more   Esc: back"
    body = b"".join(_codes(row, _NORMAL) for row in ["", *rows, *[""] * (_BODY_ROWS - len(rows))])
    return Frame(
        _codes(heading.strip().center(COLUMNS), _INVERSE) + body + _codes(footer.center(COLUMNS), _INVERSE)
    )


def _codes(row: str, style: int) -> bytes:
    letters = row.upper().ljust(COLUMNS)[:COLUMNS].encode("ascii", "replace")
    return bytes(letter % 64 | style for letter in letters)
