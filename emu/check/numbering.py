"""Finds slips in the line numbers, which show only in the order that the file has."""

import re
from collections.abc import Iterator, Sequence

from emu.applesoft.tokens import LAST_LINE_NUMBER
from emu.check import likeness
from emu.check.failures import NO_START, is_command
from emu.check.findings import Edit, Finding
from emu.check.source import SourceLine
from emu.check.trees import first_fault

_LETTERS_IN_NUMBER = re.compile(r" *(\d+[OIlo][\dOIlo]*) ")
_DIGIT_AFTER_NUMBER = re.compile(r" *\d+ +([01])")


def mend_numbers(lines: Sequence[SourceLine]) -> tuple[list[SourceLine], list[Finding]]:
    """Put each line in order under the number that it was meant to have, and report the slips."""
    meant: list[SourceLine] = []
    findings = []
    for index, line in enumerate(lines):
        before = meant[-1].number if meant else -1
        later = (each.number for each in lines[index + 1 : index + 4] if not any(_readings(each)))
        after = next(later, LAST_LINE_NUMBER + 1)
        readings = [
            each for each in _readings(line) if before < each.number < after and not _has_no_start(each)
        ]
        spaced_number = _DIGIT_AFTER_NUMBER.match(line.text) and before < line.number < after
        if readings and (_has_no_start(line) or not spaced_number):
            findings.append(_misread(line, readings))
            line = readings[0]
        meant.append(line)
    findings += _misplaced(meant)
    program = {line.number: line for line in meant}
    return [program[number] for number in sorted(program) if program[number].body], findings


def _readings(line: SourceLine) -> Iterator[SourceLine]:
    """Yield what may have been meant. To Applesoft `1O0 PRINT` is line 1, and `10 1NPUT` is line 101."""
    if found := _LETTERS_IN_NUMBER.match(line.text):
        yield SourceLine(line.written, (Edit(*found.span(1), likeness.shape(found[1])),))
    elif found := _DIGIT_AFTER_NUMBER.match(line.text):
        for letter in "IL" if found[1] == "1" else "O":
            yield SourceLine(line.written, (Edit(*found.span(1), letter),))


def _has_no_start(line: SourceLine) -> bool:
    """Say whether a line starts with neither a keyword nor a name and `=`."""
    fault = first_fault(line.statements[0])
    return fault is not None and not is_command(line.body[0]) and fault.expected in NO_START


def _misread(line: SourceLine, readings: list[SourceLine]) -> Finding:
    [edit] = readings[0].edits
    swaps = likeness.swaps(line.text[edit.start : edit.end], edit.text)
    cause = f"{swaps} turns line {readings[0].number} into line {line.number}"
    fix = "write " + " or ".join(reading.edits[0].text for reading in readings)
    fault, other_fault = (first_fault(each.statements[0]) for each in (line, readings[0]))
    fails = _has_no_start(line) or (fault is not None and other_fault is None)
    finding = line.finding("error" if fails else "warning", "lookalike", edit[:2], cause, fix)
    return finding._replace(repair=edit) if fails and len(readings) == 1 else finding


def _is_lost(earlier: SourceLine, later: SourceLine) -> bool:
    return earlier.symbol(0) not in ("", "REM") and earlier.body != later.body


def _stands_out(near: list[int]) -> bool:
    """Say whether the middle one of five numbers is far from its place, and the others are in order."""
    return len(near) == 5 and near[0] < near[1] < near[3] < near[4] and not near[0] <= near[2] <= near[4]


def _misplaced(lines: list[SourceLine]) -> Iterator[Finding]:
    seen: dict[int, SourceLine] = {}
    for index, line in enumerate(lines):
        columns = (0, len(line.text[: line.start(0)].rstrip()))
        near = [each.number for each in lines[max(index - 2, 0) : index + 3]]
        if line.number in seen and _is_lost(seen[line.number], line):
            cause = f"this {'replaces' if line.body else 'deletes'} an earlier line {line.number}"
            yield line.warning("line-number", columns, cause, "renumber one of them if both are wanted")
        elif line.symbol(0) != "REM" and _stands_out(near):
            cause = f"this line stands between lines {near[1]} and {near[3]}"
            yield line.warning("line-number", columns, cause, "check its number")
        seen[line.number] = line
