"""Finds names and digits that a scanner has taken for one another, where both readings would run."""

import re
from collections.abc import Iterator

from emu.applesoft.names import name_key
from emu.applesoft.syntax import Binary, Comparison, Element, Group, Node, Number
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.trees import Step, Use, is_variable, nodes

_AS_NAME = re.compile(rb"1|0\d?")
_LETTER_FOR = {"0": "O", "1": "I"}
_LONGEST_LOOP = 12  # actions; a longer loop has other reasons to ignore its counter


def twin_slips(facts: Facts) -> Iterator[Finding]:
    yield from _misread_names(facts)
    known = facts.set | facts.needed
    for index, step in enumerate(facts.steps):
        for number, reason in _odd_digits(facts.steps, index):
            if not _AS_NAME.fullmatch(number.spelling):
                continue
            digits = number.spelling.decode()
            name = _LETTER_FOR[digits[0]] + digits[1:]
            if (name_key(name), False) in known:
                columns = step.line.columns(number.position, number.position + len(digits))
                cause = f"{reason}, so {digits} may stand for the variable {name}"
                yield step.line.warning("lookalike", columns, cause, f"write {name}")


def _misread_names(facts: Facts) -> Iterator[Finding]:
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


def _odd_digits(steps: list[Step], index: int) -> Iterator[tuple[Number, str]]:
    """Yield the numbers of an action that stand where people write variables."""
    action = steps[index].action
    items = (each for each in steps[index].statement.actions if each.verb == "PRINT" and each is not action)
    if action.verb == "PRINT" and isinstance(item := action.arguments[0], Number) and any(items):
        yield item, "a number that is written out is seldom printed among other items"
    for node in nodes(action.arguments):
        match node:
            case Number(spelling=digits) if len(digits) > 1 and digits.startswith(b"0"):
                yield node, "a number seldom starts with 0"
            case Comparison(_, Number() as left, Number()):
                yield left, "this compares two numbers that never change"
            case Group(Binary("+" | "-", Number() as left, Number())):
                yield left, "this adds or subtracts two numbers that never change"
            case Binary("*", Number(1) as left, _):
                yield left, "this multiplies by 1"
            case Element(_, subscripts) if _is_in_idle_loop_of_i(steps, index):
                ones = (each for each in nodes(subscripts) if isinstance(each, Number) and each.value == 1)
                yield from ((one, "nothing in this loop uses I") for one in ones)


def _is_in_idle_loop_of_i(steps: list[Step], index: int) -> bool:
    before = [step.action for step in steps[max(index - _LONGEST_LOOP, 0) : index]]
    after = [step.action for step in steps[index : index + _LONGEST_LOOP]]
    start = max((at for at, action in enumerate(before) if action.verb in ("FOR", "NEXT")), default=None)
    stop = next((at for at, action in enumerate(after) if action.verb in ("FOR", "NEXT")), None)
    if start is None or stop is None or (before[start].verb, after[stop].verb) != ("FOR", "NEXT"):
        return False
    body = before[start + 1 :] + after[:stop]
    uses_i = any(action.verb == "GOSUB" or any(map(_is_i, nodes(action.arguments))) for action in body)
    return _is_i(before[start].arguments[0]) and not uses_i


def _is_i(node: Node) -> bool:
    return is_variable(node, name_key("I"))
