"""Sets of numbers, as a few intervals, and what Applesoft's arithmetic makes of them.

Every result holds all the values that could come about, and may hold more.
"""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil, copysign, floor, inf, nextafter, ulp
from typing import NamedTuple

from emu.applesoft import floats, functions
from emu.applesoft.errors import BasicError
from emu.applesoft.syntax import EQUAL, GREATER, LESS

LARGEST = 2.0**127 - 2.0**95
_MOST_PIECES = 16

Piece = tuple[float, float]  # its lowest and its highest


class Span(NamedTuple):
    pieces: tuple[Piece, ...]  # in order, and apart
    is_whole: bool

    @property
    def low(self) -> float:
        return self.pieces[0][0]

    @property
    def high(self) -> float:
        return self.pieces[-1][1]

    @property
    def only(self) -> float | None:
        """Its one value, if it has just one."""
        return self.low if self.pieces and self.low == self.high else None

    def holds(self, value: float) -> bool:
        return any(low <= value <= high for low, high in self.pieces)

    def parts(self) -> tuple[Piece, ...]:
        """Return its pieces, or each value by itself if there are few."""
        if not self.is_whole or sum(high - low + 1 for low, high in self.pieces) > _MOST_PIECES:
            return self.pieces
        values = (float(n) for low, high in self.pieces for n in range(int(low), int(high) + 1))
        return tuple((value, value) for value in values)


def span(pieces: Iterable[Piece], is_whole: bool = False) -> Span:
    merged: list[Piece] = []
    for low, high in sorted(pieces):
        if is_whole:
            low, high = float(ceil(low)), float(floor(high))
        if low > high:
            continue
        if merged and low <= merged[-1][1] + is_whole:
            low, high = merged[-1][0], max(high, merged.pop()[1])
        merged.append((low, high))
    while len(merged) > _MOST_PIECES:
        at = min(range(1, len(merged)), key=lambda at: merged[at][0] - merged[at - 1][1])
        merged[at - 1 : at + 1] = [(merged[at - 1][0], merged[at][1])]
    if not is_whole and all(low == high and low.is_integer() for low, high in merged):
        return span(merged, is_whole=True)
    return Span(tuple(merged), is_whole)


def exactly(*values: float) -> Span:
    return span((float(value), float(value)) for value in values)


def between(low: float, high: float, is_whole: bool = False) -> Span:
    return span([(float(low), float(high))], is_whole)


ANY, ZERO, BYTE = between(-LARGEST, LARGEST), exactly(0), between(0, 255, is_whole=True)
_POSITIVE = between(0, LARGEST)
# RND can come closer to 1, about once in 270 million draws. Then INT (RND (1) * 6 + 1) may be 7.
_RANDOM = between(0, 1 - 2.0**-28)
_RESULTS = {"RND": _RANDOM, "SQR": _POSITIVE, "EXP": _POSITIVE, "FRE": between(-32768, 32767, is_whole=True)}
_RESULTS |= dict.fromkeys(["LEN", "ASC", "PEEK", "PDL", "POS", "SCRN("], BYTE)
_RESULTS |= dict.fromkeys(["SIN", "COS"], between(-1.001, 1.001))

_Operation = Callable[[float, float], float]
_OPERATIONS: dict[str, tuple[_Operation, _Operation]] = {
    "+": (floats.add, operator.add),
    "-": (floats.subtract, operator.sub),
    "*": (floats.multiply, operator.mul),
    "/": (floats.divide, operator.truediv),
    "^": (functions.power, lambda base, _: base),
}


@lru_cache(maxsize=1 << 14)
def union(one: Span, other: Span) -> Span:
    return span(one.pieces + other.pieces, one.is_whole and other.is_whole)


@lru_cache(maxsize=1 << 14)
def overlap(one: Span, other: Span) -> Span:
    pieces = ((max(a, c), min(b, d)) for a, b in one.pieces for c, d in other.pieces)
    return span(pieces, one.is_whole or other.is_whole)


def widened(old: Span, new: Span) -> Span:
    """Guess how far a span that keeps growing will go."""
    low = new.low if new.low == old.low else 0 if new.low >= 0 else -LARGEST
    return between(low, new.high if new.high == old.high else LARGEST, new.is_whole)


@lru_cache(maxsize=1 << 14)
def stored(values: Span) -> Span:
    return _mapped(floats.rounded, values, values.is_whole)


@lru_cache(maxsize=1 << 14)
def calculated(symbol: str, left: Span, right: Span) -> Span:
    if symbol == "/" and right.holds(0):
        right = satisfying(right, LESS | GREATER, ZERO)
    if symbol == "^" and (left.only is None or right.only is None):
        return _POSITIVE if left.low >= 0 or right.only == 2 else ANY
    pieces = []
    for ours in stored(left).parts():
        for theirs in right.parts():
            corners = [_applied(symbol, x, y) for x in {*ours} for y in {*theirs}]
            pieces.append((min(corners), max(corners)))
    return span(pieces, left.is_whole and right.is_whole and symbol in "+-*") if pieces else ANY


def result_of(keyword: str, argument: Span) -> Span:
    """Apply a function, or the minus sign."""
    if keyword == "-":
        return span(((-high, -low) for low, high in argument.pieces), argument.is_whole)
    if keyword == "ABS":
        return overlap(union(argument, result_of("-", argument)), _POSITIVE)
    if keyword == "INT":
        return _mapped(floats.whole_part, argument, is_whole=True)
    if keyword == "SGN":
        signs = ((-1, LESS), (0, EQUAL), (1, GREATER))
        return exactly(*(sign for sign, relation in signs if satisfying(argument, relation, ZERO).pieces))
    return _RESULTS.get(keyword, ANY)


@lru_cache(maxsize=1 << 14)
def satisfying(ours: Span, relation: int, theirs: Span) -> Span:
    """Keep those of our values that may be less than, equal to or greater than one of theirs."""
    allowed = list(theirs.pieces) if relation & EQUAL else []
    if relation & LESS and theirs.pieces:
        allowed.append((-LARGEST, _below(theirs.high)))
    if relation & GREATER and theirs.pieces:
        allowed.append((-_below(-theirs.low), LARGEST))
    return overlap(ours, span(allowed, theirs.is_whole and relation == EQUAL))


def _below(value: float) -> float:
    """Return the next lower number that Applesoft can store."""
    return value - ulp(nextafter(value, -inf)) * 2.0**21 if value else -(2.0**-128)


def _mapped(rising: Callable[[float], float], values: Span, is_whole: bool) -> Span:
    return span(((rising(low), rising(high)) for low, high in values.pieces), is_whole)


def _applied(symbol: str, left: float, right: float) -> float:
    exact, rough = _OPERATIONS[symbol]
    try:
        return max(-LARGEST, min(exact(left, right), LARGEST))
    except BasicError:
        return copysign(LARGEST, rough(left, right))
