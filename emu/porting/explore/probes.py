"""Watches the values that a statement works on, since reaching its line proves little.

A swapped operator shows only for some values: `<` differs from `<=` when the two sides are equal, and `+`
from `-` when the right side is not zero. Each such case is an outcome that a script should bring about.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from emu.applesoft.model import Site
from emu.applesoft.syntax import EQUAL, GREATER, LESS, Binary, Comparison, Element, Variable, is_string
from emu.porting.explore.formulas import Formula, formula

_SIDES = frozenset({-2, 0, 2})  # the outcomes for less, equal and greater
_EDGES = _SIDES | {-1, 1}  # and for less and greater by no more than 1
_NOT_ZERO = frozenset({1})  # the outcome that is wanted of an operand


@dataclass(eq=False)
class Probe:
    """Two values that are read before a statement runs, and the outcomes that should be seen for them."""

    site: Site
    left: Formula
    right: Formula
    wanted: frozenset[int]
    is_comparison: bool = True
    seen: set[int] = field(default_factory=set)

    @property
    def is_open(self) -> bool:
        return not self.wanted <= self.seen


class Reading(NamedTuple):
    """The values that a probe found at one moment."""

    probe: Probe
    left: Any
    right: Any

    @property
    def distance(self) -> float:
        """How far the two sides are from being equal."""
        left, right = self.left, self.right
        if isinstance(left, str):
            return sum(map(str.__ne__, left, right)) + abs(len(left) - len(right))
        return float(abs(left - right))

    @property
    def outcome(self) -> int:
        probe, left, right = self
        if not probe.is_comparison:
            return bool(left and right)
        side: int = (left > right) - (left < right)
        if isinstance(left, str):
            return 2 * (side if probe.wanted == _SIDES else abs(side))
        return side if side in probe.wanted and abs(left - right) <= 1 else 2 * side


def probes_of(site: Site, memory: bytearray) -> list[Probe]:
    """Make the probes for a statement's comparisons, and for the operands of its sums."""
    if site.verb == "DEF":
        return []
    probes, has_sum = [], False
    for node in site.nodes():
        if isinstance(node, Comparison):
            left, right = formula(node.left, site, memory), formula(node.right, site, memory)
            if left and right:
                probes.append(Probe(site, left, right, _wanted(node)))
        has_sum |= isinstance(node, Binary) and node.operator in "+-*/"
    if has_sum and site.verb != "INPUT":
        names = [node for node in site.nodes() if isinstance(node, Variable | Element)]
        read = [node for node in names if not is_string(node)][site.verb in ("LET", "FOR") :]
        operands = [each for node in read if (each := formula(node, site, memory))]
        whole = [lambda: all(each() for each in operands)] * (len(operands) > 1)
        probes += [Probe(site, each, each, _NOT_ZERO, is_comparison=False) for each in (*operands, *whole)]
    return probes


def _wanted(comparison: Comparison) -> frozenset[int]:
    is_equality = comparison.relation in (EQUAL, LESS | GREATER)
    if is_string(comparison.left):
        return frozenset({0, 2}) if is_equality else _SIDES
    return _SIDES if is_equality else _EDGES
