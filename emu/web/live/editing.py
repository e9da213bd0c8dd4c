"""What the editor needs to know about its text: its colours, its faults, and how to mend it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from emu.applesoft.tokens import Line
from emu.errors import InputError
from emu.inspector.sheet import Ink
from emu.inspector.source import symbols
from emu.listing import Listing, Reader, read_listing
from emu.listing.escapes import line_text, scan_escaped
from emu.listing.program import split_number, typed_body
from emu.listing.tail import tail_text
from emu.text import counted
from emu.web.live.remedies import for_the_page

_MOST_FINDINGS = 200
_LONGEST_COLOURED_ROW = 1000


class Placed(NamedTuple):
    """A finding, at its place in the editor."""

    row: int
    start: int
    end: int
    line: int | None
    severity: str
    message: str


class Checked(NamedTuple):
    findings: Sequence[Placed] = ()
    tally: str = ""
    repairs: str = ""  # the label of the button that makes them, if there are any


def listing_of(text: str, lower_case: bool, read: Reader = read_listing) -> Listing:
    data = text.encode(errors="replace")
    return read(data, lower_case) if text.strip() else Listing(())


def text_of(data: bytes, lower_case: bool) -> tuple[str, Sequence[str]]:
    """Turn a listing in any form into text to edit, and return it with the loader's notes."""
    from emu.scans.damaged import read_scan, written_text

    listing = read_scan(data, lower_case)
    return written_text(listing), listing.notes


def colours(row: str) -> list[tuple[int, int, str]]:
    """Return where each coloured stretch of a row starts and ends, and its ink."""
    entry = split_number(row := row[:_LONGEST_COLOURED_ROW])
    if entry is None:
        return []
    offset = len(row) - len(entry[1])
    scanned = list(scan_escaped(entry[1]))
    inked = zip(scanned, symbols(bytes(byte for byte, _, _ in scanned)), strict=True)
    stretches = [(0, offset, "number")]
    for ink, group in groupby(inked, lambda pair: pair[1].ink):
        places = [place for place, _ in group]
        if ink is not Ink.PLAIN:
            stretches.append((offset + places[0][1], offset + places[-1][2], ink.name.lower()))
    return stretches


def report(text: str, lower_case: bool, has_disk: bool) -> Checked:
    from emu.scans import check, read_scan
    from emu.scans.report import tally

    if not text.strip():
        return Checked()
    try:
        findings = check(listing_of(text, lower_case, read_scan), has_disk)
    except InputError as error:
        refusal = Placed(0, 0, 0, None, "error", for_the_page("this cannot be loaded: ", error))
        return Checked([refusal], "1 error")
    rows = text.split("\n")
    by_text = {row.strip(): index for index, row in enumerate(rows)}
    by_number = {entry[0]: index for index, row in enumerate(rows) if (entry := split_number(row))}
    placed = []
    for finding in findings[:_MOST_FINDINGS]:
        index = by_text.get(finding.text.strip(), by_number.get(finding.line, 0))
        offset = rows[index].find(finding.text)  # not there if the loader joined it up from several rows
        start, end = (offset + finding.start, offset + finding.end) if offset >= 0 else (0, len(rows[index]))
        placed.append(
            Placed(index, start, end, finding.line, finding.severity, for_the_page(finding.message))
        )
    certain = sum(finding.repair is not None for finding in findings)
    repairs = f"Make {counted(certain, 'repair')}" if certain else ""
    return Checked(placed, tally(findings) if findings else "no faults found", repairs)


def repaired(text: str, lower_case: bool) -> str:
    from emu.scans import read_scan, repair

    return text_of(repair(listing_of(text, lower_case, read_scan)).data, lower_case)[0]


def rewritten(before: Listing, lines: Sequence[Line], tail: bytes, lower_case: bool) -> str:
    """Write out a program that was changed in the machine. An unchanged line keeps the user's spelling."""
    entries = ((row, split_number(row)) for row in before.typed)
    spellings = {Line(entry[0], typed_body(entry[1], lower_case)): row for row, entry in entries if entry}
    rows = (spellings.get(line) or line_text(line, lower_case) for line in lines)
    return "".join(f"{row}\n" for row in rows) + tail_text(tail)
