"""Watches the values that a statement works on, since reaching its line proves little.

A swapped operator shows only for some values: `<` differs from `<=` when the two sides are equal, and `+`
from `-` when the right side is not zero. Each such case is an outcome that a script should bring about.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from emu.applesoft.model import Site
from emu.applesoft.syntax import (
    EQUAL,
    GREATER,
    LESS,
    Binary,
    Comparison,
    Element,
    Group,
    Node,
    Number,
    Unary,
    Variable,
    children,
    is_string,
)
from emu.applesoft.walk import is_an_odd_fraction, nodes
from emu.porting.formulas import Formula, Formulas

_SIDES = frozenset({-2, 0, 2})  # the outcomes for less, equal and greater
_EDGES = _SIDES | {-1, 1}  # and for less and greater by only a little
_CHOSEN = frozenset({0})  # the outcome that is wanted for each of an ON's numbers
_NOT_ZERO = frozenset({1})  # and for an operand
_ROUNDED_APART = 3  # the outcome for sides that are equal but for Applesoft's rounding
_ROUNDING, _A_LITTLE = 1e-9, 0.001  # as shares of a number; beside a whole number, a little is 1
_ZERO = Number(0.0, b"0", 0)


@dataclass(eq=False)
class Probe:
    """Two values that are read before a statement runs, and the outcomes that should be seen for them."""

    site: Site
    left: Formula
    right: Formula
    wanted: frozenset[int]
    is_comparison: bool = True
    hindrances: tuple[Formula, ...] = ()  # each is 0 when another part of an AND or OR lets this one decide
    is_equal_in_applesoft: Formula | None = None  # where its rounding might part two equal sides
    seen: set[int] = field(default_factory=set)

    @property
    def is_open(self) -> bool:
        return not self.wanted <= self.seen

    @property
    def is_spent(self) -> bool:
        return self.wanted is _CHOSEN and not self.is_open

    def read(self) -> "Reading":
        left, right, hindrance = self.left(), self.right(), sum(each() for each in self.hindrances)
        return Reading(self, left, right, hindrance, None if hindrance else self._outcome(left, right))

    def _outcome(self, left: Any, right: Any) -> int:
        if not self.is_comparison:
            return bool(left and right)
        side: int = (left > right) - (left < right)
        if isinstance(left, str):
            return 2 * (side if self.wanted == _SIDES else abs(side))
        gap, size = abs(left - right), abs(right)
        if gap <= _ROUNDING * size:
            return 0 if not self.is_equal_in_applesoft or self.is_equal_in_applesoft() else _ROUNDED_APART
        is_near = side in self.wanted and gap <= (_A_LITTLE * size if left % 1 and right % 1 else 1)
        return side if is_near else 2 * side


class Reading(NamedTuple):
    """The values that a probe found at one moment."""

    probe: Probe
    left: Any
    right: Any
    hindrance: float
    outcome: int | None  # there is none if the rest of the condition decided it

    @property
    def distance(self) -> float:
        """How far the two sides are from being equal, and from deciding the condition."""
        return self.hindrance + _apart(self.left, self.right)


def _apart(left: Any, right: Any) -> float:
    """Measure a gap, from 0 up to 1."""
    if isinstance(left, str):
        gap: float = sum(map(str.__ne__, left, right)) + abs(len(left) - len(right))
    else:
        gap = abs(left - right)
    return gap / (gap + 1)


def probes_of(site: Site, formulas: Formulas, exact: Formulas) -> list[Probe]:
    """Make the probes for a statement's comparisons, an ON's numbers, and the operands of its sums."""
    if site.verb == "DEF":
        return []
    probes = []
    for node in (argument for action in site.actions for argument in action.arguments):
        for (relation, *sides), others in _comparisons(node, (), site.verb == "IF"):
            left, right = (formulas.of(side, site) for side in sides)
            hindrances = (_hindrance(other, truth, site, formulas) for other, truth in others)
            if left and right:
                wanted = _wanted(relation, is_string(sides[0]))
                is_equal = exact.of(Comparison(EQUAL, *sides), site) if _has_a_fraction(sides, site) else None
                wanted |= {_ROUNDED_APART} if is_equal else set()
                probes.append(
                    Probe(site, left, right, wanted, True, tuple(filter(None, hindrances)), is_equal)
                )
    if site.verb.startswith("ON ") and (choice := formulas.of(site.actions[0].arguments[0], site)):
        for number in range(len(site.jumps) + 2):
            probes.append(Probe(site, lambda: choice() // 1, float(number).__float__, _CHOSEN))
    if site.verb != "INPUT" and any(isinstance(it, Binary) and it.operator in "+-*/" for it in site.nodes()):
        names = [node for node in site.nodes() if isinstance(node, Variable | Element)]
        read = [node for node in names if not is_string(node)][site.verb in ("LET", "FOR") :]
        operands = [each for node in read if (each := formulas.of(node, site))]
        whole = [lambda: all(each() for each in operands)] * (len(operands) > 1)
        probes += [Probe(site, each, each, _NOT_ZERO, is_comparison=False) for each in (*operands, *whole)]
    return probes


_Others = tuple[tuple[Node, bool], ...]  # parts of a condition, each with the truth that it must have


def _comparisons(node: Node, others: _Others, is_tested: bool) -> Iterator[tuple[Comparison, _Others]]:
    """Yield each comparison in an expression. A number that is tested by itself is compared with 0."""
    match node:
        case Binary("AND" | "OR" as symbol, left, right):
            yield from _comparisons(left, (*others, (right, symbol == "AND")), True)
            yield from _comparisons(right, (*others, (left, symbol == "AND")), True)
        case Group(inner) | Unary("NOT", inner):
            yield from _comparisons(inner, others, is_tested)
        case _:
            if isinstance(node, Comparison) or (is_tested and not is_string(node)):
                yield node if isinstance(node, Comparison) else Comparison(EQUAL, node, _ZERO), others
            for child in children(node):
                yield from _comparisons(child, (), False)


def _hindrance(node: Node, truth: bool, site: Site, formulas: Formulas) -> Formula | None:
    """Make a function that says how far a condition is from having some truth."""
    match node:
        case Group(inner) | Unary("NOT", inner):
            return _hindrance(inner, truth == isinstance(node, Group), site, formulas)
        case Binary("AND" | "OR" as symbol, left, right):
            one, other = (_hindrance(side, truth, site, formulas) for side in (left, right))
            join: Any = sum if truth == (symbol == "AND") else min
            return (lambda: join((one(), other()))) if one and other else None
    sides = (node.left, node.right) if isinstance(node, Comparison) else (node, _ZERO)
    value, ours, theirs = (formulas.of(each, site) for each in (node, *sides))
    if not (value and ours and theirs):
        return None
    return lambda: 0 if bool(value()) == truth else 1 + _apart(ours(), theirs())


def _has_a_fraction(sides: list[Node], site: Site) -> bool:
    """Say whether a comparison calculates with a number such as .45, which Applesoft cannot hold exactly."""
    operands = (each for node in nodes(sides) if isinstance(node, Binary) for each in children(node))
    return not site.calls("RND") and any(map(is_an_odd_fraction, operands))


def _wanted(relation: int, is_text: bool) -> frozenset[int]:
    is_equality = relation in (EQUAL, LESS | GREATER)
    if is_text:
        return frozenset({0, 2}) if is_equality else _SIDES
    return _SIDES if is_equality else _EDGES
