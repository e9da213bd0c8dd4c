"""What the editor needs to know about its text: its colours, its faults, how to mend it, and its Python."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import NamedTuple

from emu.applesoft.tokens import Line
from emu.errors import InputError
from emu.inspector.sheet import Ink
from emu.inspector.source import symbols
from emu.listing import Listing, Reader, read_listing
from emu.listing.escapes import line_text, scan_escaped
from emu.listing.program import split_number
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


class Port(NamedTuple):
    text: str
    note: str  # what is missing from the text, or why there is none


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


def repaired(text: str, lower_case: bool) -> tuple[str, bool]:
    """Make the certain repairs, and say whether all the other rows could be left as they were."""
    from emu.scans import read_scan, repair

    damaged = listing_of(text, lower_case, read_scan)
    mended = repair(damaged).data
    pairs = zip(damaged.typed, read_scan(mended, lower_case).typed, strict=False)
    changes = {old.strip(): new for old, new in pairs if old != new}
    rows = text.split("\n")
    if not changes.keys() <= set(map(str.strip, rows)):  # the loader has joined or respelled a row
        return text_of(mended, lower_case)[0], False
    return "\n".join(changes.get(row.strip(), row) for row in rows), True


def as_python(text: str, name: str, lower_case: bool) -> Port:
    from emu.porting.translate import translate

    try:
        port = translate(listing_of(text, lower_case), name)
    except InputError as error:
        return Port("", for_the_page("There is no Python to show: ", error))
    missing = "; ".join(f"{what} in line {line}" for line, what in port.untranslated)
    return Port(port.text, missing and f"Not translated: {missing}.")


def row_of(text: str, line: int) -> int | None:
    numbers = [_number(row) for row in text.split("\n")]
    return numbers.index(line) if line in numbers else None


def with_changes(text: str, before: Sequence[Line], after: Sequence[Line], lower_case: bool) -> str:
    """Do to a text what was done to its program in the machine. No other row is touched."""
    rows = text.removesuffix("\n").split("\n") if text else []
    gone = {line.number for line in before} - {line.number for line in after}
    rows = [row for row in rows if _number(row) not in gone]
    numbers = list(map(_number, rows))
    for line in sorted(set(after) - set(before)):
        if line.number in numbers:  # the last of several is the one that counts
            rows[len(rows) - 1 - numbers[::-1].index(line.number)] = line_text(line, lower_case)
        else:
            place = _place_for(line.number, rows, numbers)
            rows.insert(place, line_text(line, lower_case))
            numbers.insert(place, line.number)
    return "".join(f"{row}\n" for row in rows)


def _number(row: str) -> int | None:
    return entry[0] if (entry := split_number(row)) else None


def _place_for(line: int, rows: list[str], numbers: list[int | None]) -> int:
    """Find where a new line goes: before the next, or after the last and any rows that carry that on."""
    numbered = [(place, number) for place, number in enumerate(numbers) if number is not None]
    last = numbered[-1][0] if numbered else len(rows)
    later = (place for place, number in numbered if number > line)
    blank = (place for place in range(last, len(rows)) if not rows[place].strip())
    return next(chain(later, blank), len(rows))
