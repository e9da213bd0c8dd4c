"""Finds names and digits that a scanner has taken for one another, where both readings would run."""

import re
from collections.abc import Iterator

from emu.applesoft.names import name_key
from emu.applesoft.syntax import Comparison, Element, Number
from emu.applesoft.walk import Use, is_variable, nodes
from emu.listing.lookalikes import letters_for
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_AS_NAME = re.compile(rb"1|0\d?")
_I = name_key("I")
_LONGEST_LOOP = 12  # statements; so long a loop has other reasons to ignore its counter


def misread_names(facts: Facts) -> Iterator[Finding]:
    names = {use.label for _, use in facts.uses}
    for line, use in facts.uses:
        if found := _likelier_name(use, names, facts):
            meant, other = found
            cause = f"{use.variable.name} may be a misread {meant}, since the program also has {other}"
            yield line.warning("lookalike", line.name_columns(use.variable), cause, f"write {meant}")


def _likelier_name(use: Use, names: set[str], facts: Facts) -> tuple[str, str] | None:
    """Return the name that may be meant, and the one in the program that suggests it."""
    name, brackets = use.variable.name, use.label.removeprefix(use.variable.name)
    if name[1:].rstrip("$%") == "O":
        kin = (name[0] + digit + name[2:] + brackets for digit in "01")
        other = next((each for each in kin if each in names), None)
        return (name[0] + "0" + name[2:], other) if other else None
    is_idle = use.identity not in facts.set or use.identity not in facts.read
    stem, last = name.rstrip("$")[:-1], name.rstrip("$")[-1]
    if stem and last == "S" and is_idle and f"{stem}${brackets}" in names:
        return f"{stem}$", f"{stem}${brackets}"
    return None


def digits_for_variables(facts: Facts) -> Iterator[Finding]:
    """Report the numbers that stand where people write variables."""
    for line, node in facts.nodes():
        match node:
            case Number(spelling=digits) if len(digits) > 1 and digits.startswith(b"0"):
                yield from _as_variable(facts, line, node, "a number seldom starts with 0")
            case Comparison(_, Number() as left, Number()):
                yield from _as_variable(facts, line, left, "this compares two numbers that never change")


def digits_among_printed_items(facts: Facts) -> Iterator[Finding]:
    reason = "a number that is written out is seldom printed among other items"
    for line, statement in facts.statements:
        items = [action.arguments[0] for action in statement.actions if action.verb == "PRINT"]
        for item in items if len(items) > 1 else ():
            yield from _as_variable(facts, line, item, reason) if isinstance(item, Number) else ()


def ones_in_idle_loops(facts: Facts) -> Iterator[Finding]:
    """Report a subscript of 1 in a short loop that never uses its I."""
    for closing, loops in facts.flow.loops.items() if (_I, False) in facts.counters else ():
        starts = [loop for loop in loops if loop and is_variable(loop.actions[0].arguments[0], _I)]
        body = [
            site
            for loop in starts
            for site in facts.program.ahead(loop, _LONGEST_LOOP, [closing.address])[1:]
        ]
        found = [(facts.by_number[site.line], node) for site in body for node in site.nodes()]
        if len(body) + 1 >= _LONGEST_LOOP or any(is_variable(node, _I) for _, node in found):
            continue
        for line, node in found:
            for each in nodes(node.subscripts) if isinstance(node, Element) else ():
                if isinstance(each, Number) and each.value == 1:
                    yield from _as_variable(facts, line, each, "nothing in this loop uses I")


def _as_variable(facts: Facts, line: SourceLine, number: Number, reason: str) -> Iterator[Finding]:
    if _AS_NAME.fullmatch(number.spelling):
        digits = number.spelling.decode()
        name = letters_for(digits[0])[0] + digits[1:]
        if (name_key(name), False) in facts.set | facts.needed:
            columns = line.columns(number.position, number.position + len(digits))
            cause = f"{reason}, so {digits} may stand for the variable {name}"
            yield line.warning("lookalike", columns, cause, f"write {name}")
