"""Decides which variables can be Python's `int`, and finds the lines where doubles may not do."""

from collections.abc import Iterator

from emu.applesoft.model import Site
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.reach import Reach
from emu.applesoft.spans import Span
from emu.applesoft.syntax import (
    Binary,
    Comparison,
    Function,
    Group,
    Node,
    Number,
    Unary,
    UserFunction,
    children,
    is_string,
)
from emu.applesoft.walk import Identity, constant, identity, is_an_odd_fraction, nodes
from emu.porting.translate.code import Type

_NINE_DIGITS = 999_999_999
_SMALL_STEP = (
    1000  # adding no more than this, a count takes over an hour of the Apple's time to pass nine digits
)
_SERIES = ("SQR", "LOG", "EXP", "SIN", "COS", "TAN", "ATN")


class Kinds:
    def __init__(self, reach: Reach, is_exact: bool) -> None:
        self.reach, self.is_exact = reach, is_exact
        self._assignments = [
            (name, site, action.arguments[1:])
            for site in reach.facts
            for action in site.actions
            if action.verb in ("LET", "FOR", "READ") and (name := identity(action.arguments[0]))
        ]
        names = {use.identity for site in reach.facts for use in site.uses()}
        draws = [(call.arguments[0], site) for site in reach.facts for call in site.calls("RND")]
        self._seeders = {site for it, site in draws if site.verb != "DEF" and reach.value(it, site).high < 0}
        self.has_apples_rnd = is_exact and bool(self._seeders)  # since the listing may count on its series
        # RND (0) gives the last number again, so then every draw must go through a helper.
        self.repeats_draws = self.has_apples_rnd or any(
            not constant(argument) and (site.verb == "DEF" or reach.value(argument, site).holds(0))
            for argument, site in draws
        )
        self.read = {use.identity for site in reach.facts for use in site.uses() if use.role == "read"}
        self._small = {name for name in names if reach.values.ever[name].is_whole}
        while large := {
            it
            for it, site, values in self._assignments
            if it in self._small and not self._stays_small(it, site, values)
        }:
            self._small -= large

    def of(self, name: Identity) -> Type:
        kind = kind_of(name[0])
        if kind is Kind.STRING:
            return Type.STR
        is_whole = self.reach.values.ever[name].is_whole
        if kind is Kind.INTEGER or name in self._small or (is_whole and not self.is_exact):
            return Type.INT
        return self.fraction

    @property
    def fraction(self) -> Type:
        return Type.REAL if self.is_exact else Type.FLOAT

    def is_small(self, node: Node, site: Site) -> bool:
        """Say whether a whole number keeps within nine digits, so that Python treats it alike."""
        match node:
            case _ if _is_within(self.reach.value(node, site), _NINE_DIGITS):
                return True
            case Group(inner) | Unary("-", inner) | Function("ABS" | "INT", (inner,)):
                return self.is_small(inner, site)
            case Binary("+" | "-", left, right):
                return self.is_small(left, site) and self.is_small(right, site)
        name = identity(node)
        return name is not None and (name in self._small or kind_of(name[0]) is Kind.INTEGER)

    def _stays_small(self, name: Identity, site: Site, values: tuple[Node, ...]) -> bool:
        if _is_within(self.reach.values.ever[name], _NINE_DIGITS):
            return True
        is_counted = site.verb != "FOR" or all(self._is_a_step(step, site) for step in values[2:])
        return bool(values) and is_counted and self._is_a_count(values[0], site)

    def _is_a_count(self, node: Node, site: Site) -> bool:
        match node:
            case Group(inner):
                return self._is_a_count(inner, site)
            case Binary("+" | "-", left, right) if not _is_within(self.reach.value(node, site), _NINE_DIGITS):
                pairs = (left, right), (right, left)
                return any(
                    self._is_a_count(one, site) and self._is_a_step(other, site) for one, other in pairs
                )
        return self.is_small(node, site)

    def _is_a_step(self, node: Node, site: Site) -> bool:
        return _is_within(self.reach.value(node, site), _SMALL_STEP)

    def doubtful_lines(self) -> list[int]:
        """List the lines that print, round down or test a number which Applesoft and doubles round apart."""
        rough: set[Identity] = set()
        for name, site, values in self._assignments * 3:
            if (
                any(self._is_rough(it, site, rough) for it in values)
                if values
                else self.of(name) is Type.FLOAT
            ):
                rough.add(name)
        sites = (
            site for site in self.reach.facts if any(self._is_rough(it, site, rough) for it in _telling(site))
        )
        return sorted({site.line for site in (*sites, *self._seeders)})

    def _is_rough(self, node: Node, site: Site, rough: set[Identity]) -> bool:
        if is_string(node) or self.reach.value(node, site).is_whole:
            return False
        match node:
            case Number():
                return is_an_odd_fraction(node)
            case Binary("/" | "^") | UserFunction():
                return True
            case Function(keyword) if keyword in _SERIES:
                return True
        return (
            identity(node) in rough
            if identity(node)
            else any(self._is_rough(it, site, rough) for it in children(node))
        )


def _telling(site: Site) -> Iterator[Node]:
    """Yield the values whose last bits can show. A random number is most unlikely to fall on an edge."""
    for action in site.actions:
        yield from action.arguments if action.verb in ("PRINT", "FOR") else ()
        for node in nodes(action.arguments):
            is_edge = isinstance(node, Comparison) or (
                isinstance(node, Function) and node.keyword in ("INT", "STR$")
            )
            if is_edge and not any(isinstance(it, Function) and it.keyword == "RND" for it in nodes([node])):
                yield from children(node)


def _is_within(values: Span, size: int) -> bool:
    return not values.pieces or (-size <= values.low and values.high <= size)
