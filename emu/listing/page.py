"""Picks the rows of a text file that may belong to the program, before any are joined into lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from emu.errors import InputError
from emu.listing import fragments
from emu.listing.blocks import FENCE, fenced_program
from emu.listing.dialogue import PROMPT, read_dialogue
from emu.listing.escapes import ESCAPE
from emu.listing.misread_numbers import with_numbers_mended
from emu.listing.program import split_number
from emu.listing.rows import (
    FEWEST_LINES,
    Row,
    plain_rows,
    single_spaced,
    with_lone_numbers_attached,
    without_long_prose,
    without_page_furniture,
    without_row_numbers,
)
from emu.listing.web_page import is_web_page, web_page_rows

MOST_ROWS = 20_000
LONGEST_ROW = 10_000
_ENOUGH_TO_COUNT = 8  # numbered rows
_COLOUR = r"\x1b\[[\d;]*m"


@dataclass
class Page:
    rows: list[Row]
    notes: list[str]
    left_out: list[Row] = field(default_factory=list)
    commands: list[Row] = field(default_factory=list)  # typed at the prompt
    listed: bool = False  # it shows a LIST command

    def keep(self, rows: list[Row]) -> None:
        """Go on with these rows, and remember the others, unless they are only fences and prompts."""
        kept = {row.position for row in rows}
        dropped = (row for row in self.rows if row.position not in kept)
        self.left_out += [row for row in dropped if not (FENCE.match(row.text) or PROMPT.match(row.text))]
        self.rows = rows


def _take_off_row_numbers(page: Page) -> None:
    if uncounted := without_row_numbers(page.rows):
        page.notes.append("left out the editor's number at the start of each row")
        page.rows = uncounted


def _attach_lone_numbers(page: Page) -> None:
    page.rows = with_lone_numbers_attached(page.rows)


def _follow_the_session(page: Page) -> None:
    rows, page.commands, page.listed = read_dialogue(page.rows)
    page.keep(rows)
    page.left_out += [row for row in page.commands if row.text.strip() and not row.is_aside]


# They run in this order. `python -m benchmarks.scans --passes` measures them.
PASSES: dict[str, Callable[[Page], None]] = {
    "editor's row numbers": _take_off_row_numbers,
    "fenced blocks": lambda page: page.keep(fenced_program(page.rows, page.notes)),
    "double spacing": lambda page: page.keep(single_spaced(page.rows)),
    "lone line numbers": _attach_lone_numbers,
    "page numbers": lambda page: page.keep(without_page_furniture(page.rows)),
    "session at the prompt": _follow_the_session,
    "long prose": lambda page: page.keep(without_long_prose(page.rows)),
    "misread line numbers": lambda page: page.keep(list(with_numbers_mended(page.rows))),
}


def read_page(text: str, notes: list[str]) -> Page:
    """Sort a file's rows, and raise InputError if there is no program among them."""
    page = Page(_rows(text), notes)
    for run in PASSES.values():
        run(page)
    if not _holds_a_program(page.rows):
        raise InputError("it holds no numbered line of Applesoft")
    return page


def _rows(text: str) -> list[Row]:
    if re.search(f"(?m)^{_COLOUR}", text):  # copied from a terminal; a program's own would be in quotes
        text = re.sub(_COLOUR, "", text)
    texts = web_page_rows(text) if is_web_page(text) else list(enumerate(text.split("\n"), 1))
    if sum(bool(row.strip()) for _, row in texts) > MOST_ROWS:
        raise InputError(f"it has over {MOST_ROWS:,} rows, and a program so long does not fit in 48K")
    for position, row in texts:
        if len(row) > LONGEST_ROW:
            raise InputError(f"row {position} of the file is too long to be a line: {len(row):,} characters")
    if not (rows := plain_rows(texts)):
        raise InputError("it is empty")
    return rows


def _holds_a_program(rows: list[Row]) -> bool:
    """Tell a program from a table or noise, which has many numbered rows and hardly a sound line."""
    texts = [entry[1] for row in rows if (entry := split_number(row.text))]
    escaped = [row for row in rows if row.is_numbered and ESCAPE.search(row.text)]
    sound = escaped + [row for row in rows if row.is_line]
    if len(texts) >= _ENOUGH_TO_COUNT:
        code = escaped + [row for row in sound if not _is_numbered_prose(row)]
        return len(code) > len(texts) * FEWEST_LINES
    if sound or 0 < len(texts) == len(rows):
        return True
    return len(rows) < _ENOUGH_TO_COUNT and any(
        text[:1].isalpha() and not fragments.is_prose(text) for text in texts
    )


def _is_numbered_prose(row: Row) -> bool:
    """Recognise a sentence that starts as a line might, such as "100 for each of them"."""
    text = row.text.lstrip("0123456789 ")
    return not text.upper().startswith("REM") and fragments.is_prose(text)
