"""Gives a Python port Applesoft's random numbers, its arithmetic and its way of printing numbers."""

import os
from collections.abc import Callable, Iterator
from functools import total_ordering
from math import floor, isfinite
from pathlib import Path

from emu.applesoft import floats, functions, numerals
from emu.applesoft.errors import BasicError, Error

SEED_VARIABLE, STREAM_VARIABLE = "APPLESOFT_SEED", "APPLESOFT_RND"

_PYTHON_ERRORS = {Error.DIVISION_BY_ZERO: ZeroDivisionError, Error.OVERFLOW: OverflowError}
_SMALLEST = 2.0**-128  # that Applesoft can hold, apart from zero


class Rnd:
    """Applesoft's RND function.

    With a seed N it starts as after `X=RND(-N)`. Without one it draws the listing's numbers when
    `applesoft prove` or `compare` runs the port, and otherwise starts as a machine does when switched on.

    >>> rnd = Rnd(seed=1)
    >>> format_number(rnd(1))
    '.738207502'
    """

    def __init__(self, seed: int | None = None) -> None:
        self._shared: Iterator[str] = iter(())
        if seed is None and (path := os.environ.get(STREAM_VARIABLE)):
            seed, self._shared = 0, iter(Path(path).read_text(encoding="ascii").split())
        elif seed is None:
            seed = int(os.environ.get(SEED_VARIABLE) or 0)
        self._last = functions.POWER_ON_SEED
        self(-seed)

    def __call__(self, x: "float | Real" = 1) -> float:
        """RND(x): the next number if x is positive, the last again if it is 0, a new sequence if negative."""
        if (argument := _working(x)) > 0 and (number := next(self._shared, None)):
            self._last = floats.rounded(_working(float(number)))
        else:
            self._last = functions.rnd(self._last, argument)
        return self._last


def format_number(value: "float | Real") -> str:
    """What PRINT and STR$ make of a number.

    >>> format_number(1 / 3), format_number(2.0), format_number(1e9)
    ('.333333333', '2', '1E+09')
    """
    if not isinstance(value, Real):
        value = _applied(floats.rounded, value) if abs(_finite(value)) >= _SMALLEST else 0
    return numerals.format_number(float(value))


def _applied(operation: Callable[..., float], *operands: object) -> float:
    try:
        return operation(*operands)
    except BasicError as raised:
        raise _PYTHON_ERRORS.get(raised.error, ValueError)(str(raised)) from None


def _working(value: "float | str | Real") -> float:
    """Convert an operand. One that Applesoft cannot hold exactly, such as 0.1, is read as if typed."""
    if isinstance(value, Real):
        return value._value
    if not isinstance(value, str):
        return _applied(numerals.as_typed, _finite(value))
    return _applied(lambda: numerals.scan_number(value.upper().encode("ascii", "replace") + b"\0", 0)[0])


def _finite(value: float) -> float:
    if not isfinite(value):
        raise OverflowError(f"Applesoft has no {value}")
    return value


def _operator(operation: Callable[[float, float], float]) -> "tuple[_Method, _Method]":
    """Make the two methods for a Python operator, such as `__add__` and `__radd__`."""

    def forward(left: "float | Real", right: "float | Real") -> "Real":
        return Real._unrounded(_applied(operation, _applied(floats.rounded, _working(left)), _working(right)))

    return forward, lambda right, left: forward(left, right)


def _function(function: Callable[[float], float]) -> "Callable[[Real], Real]":
    return lambda argument: Real._unrounded(_applied(function, argument._value))


_Method = Callable[["Real", "float | Real"], "Real"]


@total_ordering
class Real:
    """A number that works out + - * / ** and the functions to the same last bit as Applesoft.

    Within a formula Applesoft carries eight extra bits, and drops them on assignment. `Real(x)` is that
    assignment, so `B = B * 1.05` is `b = Real(b * 1.05)`. `Real(text)` reads a number as VAL does.

    >>> print(Real(7) ** 2)
    49.0000001
    """

    __slots__ = ("_value",)

    def __init__(self, value: "float | str | Real" = 0) -> None:
        self._value: float = _applied(floats.rounded, _working(value))

    @classmethod
    def _unrounded(cls, value: float) -> "Real":
        real = cls.__new__(cls)
        real._value = value
        return real

    __add__, __radd__ = _operator(floats.add)
    __sub__, __rsub__ = _operator(floats.subtract)
    __mul__, __rmul__ = _operator(floats.multiply)
    __truediv__, __rtruediv__ = _operator(floats.divide)
    __pow__, __rpow__ = _operator(functions.power)

    sqr, log, exp = _function(functions.sqr), _function(functions.log), _function(functions.exp)
    sin, cos = _function(functions.sin), _function(functions.cos)
    tan, atn = _function(functions.tan), _function(functions.atn)

    def __neg__(self) -> "Real":
        return Real._unrounded(-self._value)

    def __abs__(self) -> "Real":
        return Real._unrounded(abs(self._value))

    def __floor__(self) -> int:
        """`math.floor` is INT."""
        return floor(floats.whole_part(self._value))

    def __float__(self) -> float:
        return self._value

    def __bool__(self) -> bool:
        return bool(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float | Real) and self._compare(other) == 0

    def __lt__(self, other: "float | Real") -> bool:
        return self._compare(other) < 0

    def _compare(self, other: "float | Real") -> int:
        return floats.compare(floats.rounded(self._value), _working(other))

    def __str__(self) -> str:
        return numerals.format_number(self._value)

    def __repr__(self) -> str:
        return f"Real({self})"
