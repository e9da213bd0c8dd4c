"""Finds what keeps a line from being loaded at all: a stray character, its length, or its number."""

from collections.abc import Iterator, Sequence

from emu.applesoft.tokens import Line
from emu.listing.decoding import strangers_in_code
from emu.listing.program import LONGEST_BODY, length_fault, number_fault
from emu.scans import likeness
from emu.scans.findings import Finding
from emu.scans.source import SourceLine


def unloadable(lines: Sequence[SourceLine], errors: Sequence[Finding]) -> Iterator[Finding]:
    """Report such damage in the lines as written, unless one of the errors already covers it."""
    covered = {(error.text, column) for error in errors for column in range(error.start, error.end)}
    for line in lines:
        for column in strangers_in_code(line.text):
            if (line.written, line.written_column(column)) not in covered:
                number = likeness.as_number(line.text[column], roughly=True)
                cause = f"the Apple has no key for {line.text[column]}"
                fix = f"write {number}" if number else "compare the line with the page"
                yield line.finding("error", "stray-character", (column, column + 1), cause, fix)
        if fault := number_fault(line.number, line.text[line.start(0) :]):
            yield line.finding("error", "line-number", line.number_columns, fault, "check its digits")
        if fault := length_fault(Line(line.number, line.body)):
            fix = "look for a line that was joined to it because its number is lost, or split it in two"
            yield line.finding("error", "too-long", line.columns(LONGEST_BODY, len(line.body)), fault, fix)
