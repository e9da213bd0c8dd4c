"""Comparisons of numbers and of strings, each made into a closure."""

import operator
from collections.abc import Callable

from emu.applesoft.floats import compare
from emu.applesoft.syntax import EQUAL, GREATER, LESS
from emu.interpreter.steps import Evaluate, Integer
from emu.interpreter.strings import Strings

Test = Callable[[], bool]

_RELATIONS: dict[int, Callable[..., bool]] = {
    GREATER: operator.gt,
    EQUAL: operator.eq,
    LESS: operator.lt,
    GREATER | EQUAL: operator.ge,
    LESS | EQUAL: operator.le,
    LESS | GREATER: operator.ne,
    LESS | EQUAL | GREATER: lambda left, right: True,
}


def of_numbers(relation: int, left: Evaluate, right: Evaluate, exact: bool) -> Test:
    """Compare two numbers. If the right one is `exact`, with no guard byte, Python's order is right."""
    holds = _RELATIONS[relation]
    return (lambda: holds(left(), right())) if exact else lambda: holds(compare(left(), right()), 0)


def of_strings(strings: Strings, relation: int, left: Integer, right: Integer) -> Test:
    """Compare two strings. The right one is used up first, since it may lie lowest in the heap."""
    holds, use = _RELATIONS[relation], strings.use

    def test() -> bool:
        descriptor = left()
        second = use(right())
        return holds(use(descriptor), second)

    return test
