"""Splits a text file into rows, and takes off what an editor, a terminal or a printed page added to them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from emu.listing.decoding import plain_characters
from emu.listing.fragments import as_meant, ending, is_prose, starts_statement
from emu.listing.program import split_number

_COMMENT = re.compile(r"\s*(#|'|//|REM\b)", re.IGNORECASE)
_COMMAND = re.compile(
    r"\s*((RUN|LIST|DEL)[\d ,-]*|NEW|HOME|TEXT|FP|CATALOG|PR# ?\d|(RUN|SAVE|LOAD|LOCK) [A-Z][\w .,]*)\s*$",
    re.IGNORECASE,
)
_ROW_NUMBER = re.compile(r" *(\d{1,6})(?: *[|│:.)] ?| |$)")
_PAGE_NUMBER = re.compile(r"[-\s]*(PAGE *)?\d{1,4}( OF \d+)?[-\s]*", re.IGNORECASE)
HABIT = 0.8  # the share of its rows that makes something a habit of the file
FEWEST_LINES = 0.1  # the share of numbered rows that are sound lines, in even a badly damaged program
_PADDED = 0.85  # the share of rows that end in a space, in a copied screen
_FEWEST_PADDED = 4  # rows
_MOST_ROWS_OF_WORDS = 30  # far more than the 255 characters of a line are ever wrapped into
_LONGEST_WORD = 14  # characters; a longer run without a space is code


class Row(NamedTuple):
    position: int  # in the file, from 1
    text: str
    blanks_before: int = 0
    prompt: int = 0  # the width of the prompt that stood before the text
    written: str = ""  # the row as the file has it
    misread_number: str = ""  # what the file has in place of the number that `text` starts with

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def is_numbered(self) -> bool:
        return "0" <= self.text.lstrip(" ")[:1] <= "9"

    @property
    def is_aside(self) -> bool:
        """Say whether it looks like a comment, or like a command typed before or after the program."""
        return bool(_COMMENT.match(self.text) or _COMMAND.match(self.text))

    @property
    def is_line(self) -> bool:
        """Say whether it looks like the start of a sound line."""
        entry = split_number(as_meant(self.text))
        return entry is not None and starts_statement(entry[1]) and not re.match(r" *\d+ *:", self.text)

    @property
    def number(self) -> int:
        """Return the line number that it seems to start with, or -1."""
        entry = split_number(as_meant(self.text))
        return entry[0] if entry else -1


def plain_rows(texts: Iterable[tuple[int, str]]) -> list[Row]:
    """Make a row in plain characters of each text that is not blank. Each comes after its position."""
    rows = []
    blanks = 0
    carried = ""  # a form feed on a blank row belongs to the next row
    for position, written in texts:
        text = plain_characters(written)
        if not text.strip():
            blanks, carried = blanks + 1, "\f" if "\f" in text else carried
            continue
        end = len(text) - len(text.lstrip("0123456789 \t\f\v"))
        margin = re.sub(r"[\f\v]", "", text[:end]).expandtabs()
        rows.append(Row(position, margin + text[end:], blanks, written=carried + written))
        blanks, carried = 0, ""
    padded = len(rows) >= _FEWEST_PADDED and sum(row.text.endswith(" ") for row in rows) > _PADDED * len(rows)
    if padded and not all(row.is_numbered for row in rows):  # as a copied screen is
        rows = [row._replace(text=row.text.rstrip()) for row in rows]
    return rows


def single_spaced(rows: list[Row]) -> list[Row]:
    """Forget one blank row between each two rows, if nearly all have one."""
    if sum(row.blanks_before > 0 for row in rows) > HABIT * len(rows) - 1:
        return [row._replace(blanks_before=max(row.blanks_before - 1, 0)) for row in rows]
    return rows


def without_row_numbers(rows: list[Row]) -> list[Row] | None:
    """Take off the numbers that an editor or `cat -n` puts before every row, or return None."""
    counts = [found for row in rows if (found := _ROW_NUMBER.match(row.text))]
    if not rows or len(counts) < len(rows) or (len(rows) == 1 and "\t" not in rows[0].written):
        return None
    if any(int(found[1]) != count for count, found in enumerate(counts, int(counts[0][1]))):
        return None
    rests = [row._replace(text=row.text[found.end() :]) for row, found in zip(rows, counts, strict=True)]
    rests = [row for row in rests if row.text.strip()]
    lines = {row.number for row in rests if row.is_line}
    if len(lines) < max(min(len(rows), 2), len(rests) * FEWEST_LINES):
        return None
    margin = min(row.indent for row in rests)
    return [row._replace(text=row.text[margin:]) for row in rests]


def without_page_furniture(rows: list[Row]) -> list[Row]:
    """Leave out page numbers and running heads, which would otherwise delete or replace a line."""
    ends = [Row(0, "")]
    return [
        row
        for above, row, below in zip([*ends, *rows], rows, [*rows[1:], *ends], strict=False)
        if not _is_page_furniture(above, row, below)
    ]


def _is_page_furniture(above: Row, row: Row, below: Row) -> bool:
    at_page_break = "\f" in row.written + below.written
    set_apart = row.blanks_before > 0 or below.blanks_before > 0
    if _PAGE_NUMBER.fullmatch(row.text):
        return (at_page_break or row.blanks_before > 0) and not ending(above.text).unfinished
    return at_page_break and set_apart and not row.is_line and is_prose(row.text)


def without_long_prose(rows: list[Row]) -> list[Row]:
    """Leave out prose that is too far below any line to be part of it, which spares the joiner its work."""
    kept = []
    distance = 0
    for row in rows:
        distance = 0 if row.is_line else distance + 1
        if distance <= _MOST_ROWS_OF_WORDS or row.is_numbered or not is_prose(row.text):
            kept.append(row)
    return kept


def with_lone_numbers_attached(rows: list[Row]) -> list[Row]:
    """Rejoin each line number that stands alone on the row above its statement."""
    attached: list[Row] = []
    for row in rows:
        if attached and attached[-1].text.strip().isdigit() and _lost_its_number(row, attached):
            attached[-1] = attached[-1]._replace(text=f"{attached[-1].text} {row.text.lstrip()}")
        else:
            attached.append(row)
    return attached


def _lost_its_number(row: Row, before: list[Row]) -> bool:
    """Wrapping parts a number from a long run without a space, and a scanner makes a paragraph of it."""
    if not starts_statement(row.text) or "\f" in before[-1].written + row.written:
        return False
    if not row.blanks_before and len(row.text.split()[0]) > _LONGEST_WORD:
        return True
    ends_the_line_above = len(before) > 1 and ending(before[-2].text).unfinished
    return before[-1].blanks_before > 0 and not (ends_the_line_above or row.is_aside or is_prose(row.text))
