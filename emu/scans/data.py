"""Finds numbers in DATA that READ cannot take."""

import re
from collections.abc import Iterator

from emu.applesoft.lexer import QUOTED, masked
from emu.applesoft.syntax import is_string
from emu.applesoft.tokens import DATA
from emu.scans import likeness
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_ITEM = re.compile(r" *([^,]*?) *(?:,|$)")  # in text whose strings are masked
_NUMBER = re.compile(r"[-+]?\d*\.?\d*(E[-+]?\d*)?", re.IGNORECASE)


def missing_data(facts: Facts) -> Iterator[Finding]:
    if not any(DATA in line.body for line in facts.lines):
        for line, action in [each for each in facts.actions if each[1].verb == "START READ"][:1]:
            columns = line.columns(action.position, action.end)
            yield line.warning("data", columns, "there is no DATA to READ", "look for lost lines")


def misread_data(facts: Facts) -> Iterator[Finding]:
    are_numbers = [not is_string(action.arguments[0]) for _, action in facts.actions if action.verb == "READ"]
    for line in facts.lines if any(are_numbers) else ():
        for statement in line.statements:
            if line.symbol(statement.position) == "DATA":
                text = masked(line.text, QUOTED)
                items = _ITEM.finditer(text, line.end(statement.position), line.start(statement.end))
                yield from _slips(line, [item for item in items if item[1]], only_numbers=all(are_numbers))


def _slips(line: SourceLine, items: list[re.Match[str]], only_numbers: bool) -> Iterator[Finding]:
    others = [item for item in items if not _NUMBER.fullmatch(item[1].replace(" ", ""))]
    are_few = len(others) * 2 < len(items)
    among_numbers = are_few and all(likeness.as_number(each[1].lstrip("-+")) for each in others)
    for item in others:
        text = item[1].lstrip("-+")
        number = likeness.as_number(text, roughly=only_numbers)
        if number and (only_numbers or among_numbers or re.search(r"\d", text)):
            cause = f"{text} has {likeness.swaps(text, number)}, and READ cannot take it for a number"
            yield line.warning("lookalike", (item.end(1) - len(text), item.end(1)), cause, f"write {number}")
        elif only_numbers and are_few:
            cause = f"{line.text[slice(*item.span(1))]} is not a number, and the program READs only numbers"
            yield line.warning("data", item.span(1), cause)
    for item in items:
        if only_numbers and re.fullmatch(r"-?\d+ +\d+", item[1]):
            cause = f"READ takes {item[1]} for {item[1].replace(' ', '')}"
            yield line.warning("data", item.span(1), cause, "add a comma, or close the gap")
