"""Finds what scanners really do to code that still parses: doubled signs, specks and lower case."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from emu.applesoft.syntax import GARBLED, Function
from emu.scans.facts import Facts
from emu.scans.findings import Finding

_USUAL = 0.9  # the share of cases that makes a habit of the listing


class _Misprint(NamedTuple):
    kind: str
    pattern: str  # in code whose strings are masked with quotes
    cause: str  # in which {} is what was found
    fix: str = ""


_MISPRINTS = (
    _Misprint("doubled", r"--|\+ *\+|;;|\+4\+(?=\d)", "a sign may have been read twice", "take one out"),
    _Misprint(
        "speck", r"(?<![\w.])\d[\d.]* +\d+\b", "Applesoft reads {} as one number", "look for a lost sign"
    ),
    _Misprint(
        "speck", r'(?<![\w.])\d+\.(?![\dE])|(?<=PRINT)\.(?=")|(?<=")\.(?!\d)', "this '.' may be a speck"
    ),
    _Misprint("lookalike", "~", "Applesoft takes '~' for '^'", "write '-' or '^'"),
    _Misprint("lookalike", r'(?<=")[345](?![\d.*/+-])', "this {} may be a misread ';'", "write ';'"),
)
_LOWER_CASE = _Misprint(
    "lookalike",
    r"\b[A-Z0-9]*[a-z][A-Za-z0-9]*",
    "{} has lower case, in a listing that is otherwise in capitals",
    "look for l in place of 1, or o in place of 0",
)


def stray_marks(facts: Facts) -> Iterator[Finding]:
    for misprint in _MISPRINTS:
        yield from _search(facts, misprint)


def lower_case(facts: Facts) -> Iterator[Finding]:
    letters = [each for line in facts.lines for each in line.bare_code if each.isalpha()]
    if sum(map(str.isupper, letters)) >= _USUAL * len(letters):
        yield from _search(facts, _LOWER_CASE)


def _search(facts: Facts, misprint: _Misprint) -> Iterator[Finding]:
    for line in facts.lines:
        for found in re.finditer(misprint.pattern, line.bare_code):
            yield line.warning(misprint.kind, found.span(), misprint.cause.format(found[0]), misprint.fix)


def garbled_comparisons(facts: Facts) -> Iterator[Finding]:
    """Report arithmetic on a string that Applesoft fails to notice, and makes nonsense of."""
    for line, node in facts.nodes():
        if isinstance(node, Function) and node.keyword == GARBLED:
            cause = "the operator takes the string before the comparison does, which gives nonsense"
            fix = 'put the comparison in brackets, as in NOT (A$ = "Y")'
            yield line.warning("type-mismatch", line.columns(node.end, node.end + 1), cause, fix)


def unclosed_strings(facts: Facts) -> Iterator[Finding]:
    """Report a string left open at the end of a line, in a listing that has a habit of closing them."""
    still_open = [line for line in facts.lines if line.has_open_quote]
    closed = sum(line.text.rstrip("; ").endswith('"') and not line.has_open_quote for line in facts.lines)
    for line in still_open if closed > len(still_open) else ():
        cause = "this line has a string that is never closed, unlike the others"
        yield line.warning("quote", (len(line.text),) * 2, cause, "look for a lost or misread quote")
