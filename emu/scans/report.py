"""Writes findings as text for people."""

from collections.abc import Sequence

from emu.listing.escapes import printable
from emu.scans.findings import Finding, edited
from emu.text import counted

_WIDTH = 72
_MARGIN = "    "


def describe(finding: Finding) -> str:
    details = list(_excerpt(finding.text, finding.start, finding.end))
    if finding.fix:
        details.append(f"{'certain fix' if finding.repair else 'suggestion'}: {printable(finding.fix)}")
    heading = f"line {finding.line}: {finding.severity}: {printable(finding.cause)}\n"
    return heading + "".join(f"{_MARGIN}{detail}\n" for detail in details)


def describe_repair(finding: Finding) -> str:
    before, caret = _excerpt(finding.text, finding.start, finding.end)
    after, _ = _excerpt(edited(finding.text, filter(None, [finding.repair])), finding.start, finding.end)
    heading = f"line {finding.line}: repaired: {printable(finding.cause)}\n"
    return f"{heading}  - {before}\n  + {after}\n{_MARGIN}{caret}\n"


def tally(findings: Sequence[Finding]) -> str:
    errors = sum(finding.severity == "error" for finding in findings)
    return f"{counted(errors, 'error')} and {counted(len(findings) - errors, 'warning')}"


def _excerpt(text: str, start: int, end: int) -> tuple[str, str]:
    """Cut out as much of a line as fits around some columns, and make a row that points at them."""
    left = max(min(start - _WIDTH // 2, len(text) - _WIDTH), 0)
    lead, trail = "..." * (left > 0), "..." * (left + _WIDTH < len(text))
    width = max(min(end, left + _WIDTH) - start, 1)
    caret = " " * (len(lead) + start - left) + "^" * width
    return lead + printable(text[left : left + _WIDTH]) + trail, caret
