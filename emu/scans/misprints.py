"""Finds what scanners really do to code that still parses: doubled signs, `*` for `^`, specks, lower case."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from emu.applesoft.syntax import Binary, Function, Group, Node, Number
from emu.scans import words
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.trees import Step, nodes

_USUAL = 0.9  # the share of cases that makes a habit of the listing
_POWER = "this '*' may be a misread '^'", "write '^'"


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


def misprints(facts: Facts) -> Iterator[Finding]:
    codes = {line: words.bare_code(line) for line in facts.lines}
    letters = "".join(filter(str.isalpha, "".join(codes.values())))
    in_capitals = sum(map(str.isupper, letters)) >= _USUAL * len(letters)
    for kind, pattern, cause, fix in (*_MISPRINTS, _LOWER_CASE) if in_capitals else _MISPRINTS:
        for line, code in codes.items():
            for found in re.finditer(pattern, code):
                yield line.warning(kind, found.span(), cause.format(found[0]), fix)
    for step in facts.steps:
        yield from _lost_powers(step)
    yield from _lost_closing_quotes(facts)


def _lost_powers(step: Step) -> Iterator[Finding]:
    for node in nodes(step.action.arguments):
        for number in _likely_exponents(node):
            column = step.line.text.rfind("*", 0, step.line.start(number.position))
            yield step.line.warning("power", (column, column + 1), *_POWER)


def _likely_exponents(node: Node) -> list[Number]:
    """Find factors where formulas have powers: in a sum of squares, or a root such as `(1 / 3)`."""
    match node:
        case Function("SQR", (Binary("+" | "-") as total,)):
            return [two for term in _terms(total) if (two := _times_two(term))]
        case Binary("+", Binary("*", Group(Binary("-"))), Binary("*", Group(Binary("-")))):
            twos = [two for term in _terms(node) if (two := _times_two(term))]
            return twos if len(twos) > 1 else []
        case Binary("*", _, Group(Binary("/", Number(1) as one, Number()))):
            return [one]
    return []


def _terms(node: Node) -> list[Node]:
    terms = []
    while isinstance(node, Binary) and node.operator in "+-":
        terms.append(node.right)
        node = node.left
    return [node, *terms]


def _times_two(term: Node) -> Number | None:
    match term:
        case Binary("*", _, Number(2) as two):
            return two
    return None


def _lost_closing_quotes(facts: Facts) -> Iterator[Finding]:
    """Report a string left open at the end of a line, in a listing that has a habit of closing them."""
    still_open = [line for line in facts.lines if line.has_open_quote]
    closed = sum(line.text.rstrip("; ").endswith('"') and not line.has_open_quote for line in facts.lines)
    for line in still_open if closed > len(still_open) else ():
        cause = "this line has a string that is never closed, unlike the others"
        yield line.warning("quote", (len(line.text),) * 2, cause, "look for a lost or misread quote")
