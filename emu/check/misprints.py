"""Finds what scanners really do to code that still parses: doubled signs, `*` for `^`, specks, lower case."""

import re
from collections.abc import Iterator

from emu.applesoft.syntax import Binary, Function, Group, Node, Number
from emu.check import words
from emu.check.facts import Facts
from emu.check.findings import Finding
from emu.check.trees import Step, nodes

_DOUBLED_SIGN = re.compile(r"--|\+ *\+|;;|\+4\+(?=\d)")
_SPLIT_NUMBER = re.compile(r"(?<![\w.])\d[\d.]* +\d+\b")
_STRAY_POINT = re.compile(r"(?<![\w.])\d+\.(?![\dE])|(?<=PRINT)\.(?=\")|(?<=\")\.(?!\d)")
_DIGIT_AFTER_STRING = re.compile(r'(?<=")[345](?![\d.*/+-])')
_LOWER_CASE_NAME = re.compile(r"[A-Za-z0-9]*[a-z][A-Za-z0-9]*")
_USUAL = 0.9  # the share of cases that makes a habit of the listing


def misprints(facts: Facts) -> Iterator[Finding]:
    codes = {line: words.bare_code(line) for line in facts.lines}
    letters = "".join(filter(str.isalpha, "".join(codes.values())))
    in_capitals = sum(map(str.isupper, letters)) >= _USUAL * len(letters)
    for line, code in codes.items():
        for found in _DOUBLED_SIGN.finditer(code):
            yield line.warning("doubled", found.span(), "a sign may have been read twice", "take one out")
        for found in _SPLIT_NUMBER.finditer(code):
            cause = f"Applesoft ignores the space, and reads {found[0].replace(' ', '')}"
            yield line.warning("speck", found.span(), cause, "look for a lost or misread sign")
        for found in _STRAY_POINT.finditer(code):
            yield line.warning("speck", found.span(), "this '.' may be a speck or a misread sign")
        for found in re.finditer("~", code):
            yield line.warning("lookalike", found.span(), "Applesoft takes '~' for '^'", "write '-' or '^'")
        for found in _DIGIT_AFTER_STRING.finditer(code):
            yield line.warning(
                "lookalike", found.span(), f"this {found[0]} may be a misread ';'", "write ';'"
            )
        for found in _LOWER_CASE_NAME.finditer(code) if in_capitals else ():
            cause = f"{found[0]} has lower case, in a listing that is otherwise in capitals"
            yield line.warning("lookalike", found.span(), cause, "look for l in place of 1, or o of 0")
    for step in facts.steps:
        yield from _lost_powers(step)
    yield from _lost_closing_quotes(facts)


def _lost_powers(step: Step) -> Iterator[Finding]:
    for node in nodes(step.action.arguments):
        for number in _likely_exponents(node):
            column = step.line.text.rfind("*", 0, step.line.start(number.position))
            yield step.line.warning(
                "power", (column, column + 1), "this '*' may be a misread '^'", "write '^'"
            )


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
