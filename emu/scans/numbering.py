"""Finds slips in the line numbers, which show only in the order that the file has."""

import re
from collections.abc import Iterator, Sequence

from emu.applesoft.tokens import LAST_LINE_NUMBER
from emu.applesoft.walk import first_fault
from emu.listing.lookalikes import letters_for
from emu.listing.misread_numbers import FIRST_WORD, possible_numbers
from emu.scans import likeness
from emu.scans.failures import NO_START, is_command
from emu.scans.findings import Edit, Finding
from emu.scans.source import NO_NUMBER, SourceLine

_LOOK_AHEAD = 3  # lines, for one whose number is beyond doubt
_MOST_OFFERED = 3  # readings of one number
_DIGIT_AFTER_NUMBER = re.compile(r" *\d+ +([01])")


def mend_numbers(lines: Sequence[SourceLine]) -> tuple[list[SourceLine], list[Finding]]:
    """Give each line the number that it was meant to have, and report the slips."""
    meant: list[SourceLine] = []
    findings = []
    for index, line in enumerate(lines):
        before = meant[-1].number if meant else -1
        later = (
            each.number for each in lines[index + 1 : index + 1 + _LOOK_AHEAD] if _has_plain_number(each)
        )
        after = next(later, LAST_LINE_NUMBER + 1)
        sound = [each for each in _readings(line) if not _has_no_start(each)]
        readings = [each for each in sound if before < each.number < after]
        spaced_number = _DIGIT_AFTER_NUMBER.match(line.text) and before < line.number < after
        if readings and (_has_no_start(line) or not spaced_number):
            findings.append(_misread(line, readings))
            line = readings[0]
        elif line.number == NO_NUMBER:
            findings.append(_numberless(line, before))
            continue
        meant.append(line)
    findings += _misplaced(meant)
    return meant, findings


def _readings(line: SourceLine) -> Iterator[SourceLine]:
    """Yield what may have been meant. To Applesoft `1O0 PRINT` is line 1, and `10 1NPUT` is line 101."""
    if (found := FIRST_WORD.match(line.text)) and not found[1].isdigit():
        for number in possible_numbers(found[1]) if _is_one_word(line, found[1]) else ():
            yield SourceLine(line.written, (Edit(*found.span(1), str(number)),))
    elif found := _DIGIT_AFTER_NUMBER.match(line.text):
        for letter in letters_for(found[1]):
            yield SourceLine(line.written, (Edit(*found.span(1), letter),))


def _is_one_word(line: SourceLine, start: str) -> bool:
    """Say whether a line's start may all be its number. In `10X = 1` and `10? A` it is not."""
    return line.number == NO_NUMBER or _has_no_start(line) or likeness.as_number(start) is not None


def _has_plain_number(line: SourceLine) -> bool:
    return line.number != NO_NUMBER and not any(_readings(line))


def _numberless(line: SourceLine, before: int) -> Finding:
    place = f"the row after line {before}" if before >= 0 else "the first row"
    cause, fix = f"{place} has no line number", "give it one, or join it to the line above"
    finding = line.finding("error", "line-number", (0, len(line.text.split()[0])), cause, fix)
    return finding._replace(line=max(before, 0))


def _has_no_start(line: SourceLine) -> bool:
    """Say whether a line starts with neither a keyword nor a name and `=`."""
    fault = first_fault(line.statements[0])
    return fault is not None and not is_command(line.body[0]) and fault.expected in NO_START


def _misread(line: SourceLine, readings: list[SourceLine]) -> Finding:
    [edit] = readings[0].edits
    wrong = line.text[edit.start : edit.end]
    is_lookalike = likeness.rough_shape(wrong) == likeness.rough_shape(edit.text)
    slip = likeness.swaps(wrong, edit.text) if is_lookalike else f"{wrong} is not a number, which"
    result = "a row with no number" if line.number == NO_NUMBER else f"line {line.number}"
    cause = f"{slip} turns line {readings[0].number} into {result}"
    fix = "write " + " or ".join(reading.edits[0].text for reading in readings[:_MOST_OFFERED])
    fault, other_fault = (first_fault(each.statements[0]) for each in (line, readings[0]))
    fails = line.number == NO_NUMBER or _has_no_start(line) or (fault is not None and other_fault is None)
    finding = line.finding("error" if fails else "warning", "lookalike", edit[:2], cause, fix)
    if line.number == NO_NUMBER:
        finding = finding._replace(line=readings[0].number)
    is_certain = fails and len(readings) == 1 and likeness.shape(wrong) == likeness.shape(edit.text)
    return finding._replace(repair=edit) if is_certain else finding


def _is_lost(earlier: SourceLine, later: SourceLine) -> bool:
    return earlier.symbol(0) not in ("", "REM") and earlier.body != later.body


def _stands_out(near: list[int]) -> bool:
    """Say whether the middle one of five numbers is far from its place, and the others are in order."""
    return len(near) == 5 and near[0] < near[1] < near[3] < near[4] and not near[0] <= near[2] <= near[4]


def _misplaced(lines: list[SourceLine]) -> Iterator[Finding]:
    seen: dict[int, SourceLine] = {}
    for index, line in enumerate(lines):
        columns = line.number_columns
        near = [each.number for each in lines[max(index - 2, 0) : index + 3]]
        if line.number in seen and _is_lost(seen[line.number], line):
            cause = f"this {'replaces' if line.body else 'deletes'} an earlier line {line.number}"
            yield line.warning("line-number", columns, cause, "renumber one of them if both are wanted")
        elif not line.body and line.number not in seen:
            yield line.warning("line-number", columns, "this line has only its number", "look for its text")
        elif line.symbol(0) != "REM" and _stands_out(near):
            cause = f"this line is out of order: it comes between lines {near[1]} and {near[3]}"
            yield line.warning("line-number", columns, cause, "check its number")
        seen[line.number] = line
