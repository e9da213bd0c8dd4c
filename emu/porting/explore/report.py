"""Writes what exploring found, for people."""

from collections.abc import Iterator

from emu.porting.describing import describe_error, describe_reach
from emu.porting.script import Exploration
from emu.porting.subject import Subject
from emu.text import counted


def report(subject: Subject, found: Exploration, mendable: list[int]) -> str:
    """Show the listing with a mark on each line that was not reached, and then the errors and the totals."""
    return "".join(f"{row}\n" for row in _rows(subject, found, mendable))


def _rows(subject: Subject, found: Exploration, mendable: list[int]) -> Iterator[str]:
    missed = set(found.lines) - set(found.reached)
    for line in subject.listing.lines:
        mark = "!!" if line.number in missed else " ?" if line.number in found.one_sided else "  "
        yield f"{mark} {subject.source(line.number)}"
    yield ""
    if missed or found.one_sided:
        yield "!! was not reached;  ? has an IF or ON that did not go every way"
    for error in found.errors:
        yield describe_error(error, mendable)
    absurd = sum(script.absurd for script in found.scripts)
    yield f"{counted(len(found.scripts), 'script')} {describe_reach(found.lines, found.reached)}"
    if absurd:
        yield f"{counted(absurd, 'script')} with an answer that no person would give, marked as absurd"
