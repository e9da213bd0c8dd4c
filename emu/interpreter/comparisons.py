"""Comparisons of numbers and of strings, each made into a closure."""

import operator
from collections.abc import Callable

from emu.applesoft import floats
from emu.applesoft.floats import compare
from emu.applesoft.syntax import EQUAL, GREATER, LESS, Function, Group, Join, Node
from emu.interpreter.runtime import Runtime

Test = Callable[[], bool]

_WITH_A_COUNT = ("CHR$", "LEFT$", "RIGHT$", "MID$")
_RELATIONS: dict[int, Callable[..., bool]] = {
    GREATER: operator.gt,
    EQUAL: operator.eq,
    LESS: operator.lt,
    GREATER | EQUAL: operator.ge,
    LESS | EQUAL: operator.le,
    LESS | GREATER: operator.ne,
    LESS | EQUAL | GREATER: lambda left, right: True,
}


def of_numbers(relation: int, left: Callable[[], float], right: Callable[[], float], exact: bool) -> Test:
    """`exact` says that the right one has no guard byte, and so that Python's order is Applesoft's."""
    holds = _RELATIONS[relation]
    return (lambda: holds(left(), right())) if exact else lambda: holds(compare(left(), right()), 0)


def of_strings(
    rt: Runtime, relation: int, left: Callable[[], int], right: Callable[[], int], node: Node
) -> Test:
    """`node` is the left operand."""
    holds, use = _RELATIONS[relation], rt.strings.use
    while isinstance(node, Group):
        node = node.inner
    if isinstance(node, Join) or (isinstance(node, Function) and node.keyword in _WITH_A_COUNT):
        left = _rounded_by_mistake(rt, left, isinstance(node, Join))

    def test() -> bool:
        descriptor = left()
        second = use(right())
        return holds(use(descriptor), second)

    return test


def _rounded_by_mistake(rt: Runtime, left: Callable[[], int], is_join: bool) -> Callable[[], int]:
    """Applesoft rounds a left operand even if it is a string, and may so add 256 to its descriptor's address.

    That is far down the stack, where it finds an empty string. The guard byte that decides it is what
    the last join, or the last number cut down to a byte, happened to leave.
    """
    strings = rt.strings

    def evaluate() -> int:
        descriptor = left()
        rounds_up = strings.last_joined >= 0x8000 if is_join else _carries(strings.last_count)
        if not (rounds_up and rt.ram[descriptor]):
            return descriptor
        if rt.state.went_deep:
            rt.doubt("a flaw in Applesoft makes this comparison read what deep nesting left on the stack")
        return descriptor + 256

    return evaluate


def _carries(count: float) -> bool:
    if count.is_integer():
        return False
    return count >= 2**-8 if count < 1 else bool(floats.parts(count)[1] >> 31 & 1)
