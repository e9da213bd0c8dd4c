"""Finds the damage in a listing without running it, and repairs what is certain.

The grammar is the interpreter's own. Each error is tried against small edits until the parser accepts one,
and the warnings are then sought in the program as those edits leave it, so that one slip is reported once.
"""

from typing import NamedTuple

from emu.applesoft.tokens import Line
from emu.errors import InputError
from emu.listing import Listing, read_listing
from emu.listing.escapes import line_text, listing_text
from emu.listing.program import within_limits
from emu.scans.damaged import is_loadable, read_scan, type_in_damaged, written_text
from emu.scans.facts import Facts
from emu.scans.findings import Edit, Finding, edited
from emu.scans.mending import Mender
from emu.scans.numbering import mend_numbers
from emu.scans.passes import RULES
from emu.scans.source import SourceLine
from emu.scans.unloadable import unloadable

__all__ = ["Finding", "Repaired", "check", "read_scan", "repair"]


class Repaired(NamedTuple):
    data: bytes  # a file that holds the program
    made: list[Finding]
    left: list[Finding]


def check(listing: Listing, has_disk: bool = False) -> list[Finding]:
    """Find every error and likely slip, in the order of the program.

    Disk commands get no warning with `has_disk`, or in a listing that came off a disk.
    """
    written, findings = mend_numbers([SourceLine(row) for row in _rows(listing)])
    program = {line.number: line for line in written}
    lines = [program[number] for number in sorted(program) if program[number].body]
    mended, errors = _mend(lines, as_written := Facts(lines))
    if mended != lines:  # the fixes bring to light names and functions, which settle other fixes
        mended, errors = _mend(lines, Facts(mended))
    misnumbered = any(finding.severity == "error" for finding in findings)
    if (
        errors
        and not misnumbered
        and as_written.flow.reachable_lines.isdisjoint(error.line for error in errors)
    ):
        # The program is sound as it runs, and may LIST or PEEK the lines that it never comes to.
        errors = [error._replace(repair=None) for error in errors]
    facts = Facts(mended, has_disk or listing.from_disk)
    findings += [*errors, *unloadable(written, errors)]
    reported: set[str] = set()
    for group in RULES:
        findings += [each for rule in group.values() for each in rule(facts) if each.text not in reported]
        reported = {finding.text for finding in findings}
    return sorted(_without_repeats(findings), key=lambda finding: (finding.line, finding.start))


def repair(listing: Listing) -> Repaired:
    """Make the certain repairs, which touch only statements that would fail."""
    findings = check(listing)
    made = [finding for finding in findings if finding.repair]
    if made:
        listing = _edited(listing, made)
        findings = check(listing)
    return Repaired(_saved(listing), made, findings)


def _edited(listing: Listing, made: list[Finding]) -> Listing:
    edits: dict[str, list[Edit]] = {}
    for finding in made:
        edits.setdefault(finding.text, []).extend(filter(None, [finding.repair]))
    rows = [edited(row, edits.get(row, [])) for row in _rows(listing)]
    if listing.typed:
        return type_in_damaged(rows, listing.lower_case, listing.tail)
    lines = (Line(line.number, line.body) for line in map(SourceLine, rows))
    return listing._replace(lines=within_limits(lines, listing.tail))


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """Keep the first finding for each place in a line, and for each name in it that hides a keyword."""
    kept: dict[tuple[str, int | str], Finding] = {}
    for each in findings:
        by_name = each.kind == "hidden-keyword" and not each.repair
        kept.setdefault((each.text, each.text[each.start : each.end] if by_name else each.start), each)
    return list(kept.values())


def _rows(listing: Listing) -> list[str]:
    return list(listing.typed) or [line_text(line) for line in listing.lines]


def _mend(lines: list[SourceLine], facts: Facts) -> tuple[list[SourceLine], list[Finding]]:
    results = list(map(Mender(facts).mend, lines))
    return [line for line, _ in results], [finding for _, findings in results for finding in findings]


def _saved(listing: Listing) -> bytes:
    """Write the text nearest to the original that loads back to the same program, or else its tokens."""
    as_typed = written_text(listing)
    if not all(map(is_loadable, listing.typed)):
        return as_typed.encode()  # any other form would lose the damaged rows
    for text in (as_typed, listing_text(listing.lines, listing.tail)):
        try:
            if read_listing(text.encode(), listing.lower_case).image == listing.image:
                return text.encode()
        except InputError:
            continue
    return listing.image
