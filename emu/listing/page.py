"""Picks the rows of a text file that may belong to the program, before any are joined into lines."""

import re
from typing import NamedTuple

from emu.errors import InputError
from emu.listing import fragments
from emu.listing.blocks import FENCE, fenced_program
from emu.listing.dialogue import PROMPT, read_dialogue
from emu.listing.escapes import ESCAPE
from emu.listing.misread_numbers import with_numbers_mended
from emu.listing.program import split_number
from emu.listing.rows import (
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


class Page(NamedTuple):
    rows: list[Row]
    left_out: list[Row]
    commands: list[Row]  # typed at the prompt
    listed: bool  # it shows a LIST command


def read_page(text: str, notes: list[str]) -> Page:
    """Sort a file's rows, and raise InputError if there is no program among them."""
    rows = _rows(text)
    if uncounted := without_row_numbers(rows):
        notes.append("left out the editor's number at the start of each row")
        rows = uncounted
    fenced = single_spaced(fenced_program(rows, notes))
    attached = with_lone_numbers_attached(fenced)
    dialogue = read_dialogue(without_page_furniture(attached))
    kept = list(with_numbers_mended(without_long_prose(dialogue.rows)))
    if not _holds_a_program(kept):
        raise InputError("it holds no numbered line of Applesoft")
    dropped = _missing(rows, fenced) + _missing(attached, kept)
    left_out = [row for row in dropped if not (FENCE.match(row.text) or PROMPT.match(row.text))]
    left_out += [row for row in dialogue.commands if row.text.strip() and not row.is_aside]
    return Page(kept, left_out, dialogue.commands, dialogue.listed)


def _missing(before: list[Row], after: list[Row]) -> list[Row]:
    kept = {row.position for row in after}
    return [row for row in before if row.position not in kept]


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
        return len(code) > len(texts) / 10
    if sound or 0 < len(texts) == len(rows):
        return True
    return len(rows) < _ENOUGH_TO_COUNT and any(
        text[:1].isalpha() and not fragments.is_prose(text) for text in texts
    )


def _is_numbered_prose(row: Row) -> bool:
    """Recognise a sentence that starts as a line might, such as "100 for each of them"."""
    text = row.text.lstrip("0123456789 ")
    return not text.upper().startswith("REM") and fragments.is_prose(text)
