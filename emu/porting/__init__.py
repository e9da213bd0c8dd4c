"""For ports: Applesoft's random numbers, arithmetic and way of printing numbers, and a check for tests."""

import os
from collections.abc import Callable, Sequence
from functools import total_ordering
from math import floor, isfinite
from typing import TYPE_CHECKING

from emu.applesoft import floats, functions, numerals
from emu.applesoft.errors import BasicError, Error
from emu.porting.randomness import SEED_VARIABLE

if TYPE_CHECKING:
    from emu.porting.script import Script

__all__ = ["Real", "Rnd", "assert_same_output", "format_number", "stored_scripts"]

_PYTHON_ERRORS = {Error.DIVISION_BY_ZERO: ZeroDivisionError, Error.OVERFLOW: OverflowError}


def stored_scripts(path: str | os.PathLike[str]) -> "list[Script]":
    """Read the scripts that `applesoft explore -o` has stored. Each has `keys`, `seed` and `absurd`."""
    from emu.porting.script import read_scripts

    return read_scripts(path)


def assert_same_output(
    listing: str | bytes | os.PathLike[str],
    command: Sequence[str | os.PathLike[str]],
    keys: "str | Script" = "",
    seed: int | None = None,
    exact: bool = False,
    *,
    accepted: str | os.PathLike[str] | None = None,
    share_rnd: bool = False,
    lower_case: bool = False,
) -> None:
    """Do what `applesoft compare` does, for a test. The AssertionError holds its report.

    `keys` may be one of the `stored_scripts`, which has its own seed.
    """
    # A port imports this module for its arithmetic, and should not wait for all of these.
    from emu.listing import read_listing
    from emu.porting.compare.accepted import read_accepted
    from emu.porting.compare.comparison import CUT_SHORT, compare
    from emu.porting.compare.report import report
    from emu.porting.port import Port
    from emu.porting.script import Script
    from emu.porting.subject import Subject

    __tracebackhide__ = True  # pytest then points at the caller
    if isinstance(command, str):
        raise TypeError(f"the command must be a list of words, such as {command.split()}")
    script = keys if isinstance(keys, Script) else Script(keys, seed)
    subject = Subject(read_listing(listing, lower_case), lower_case=lower_case)
    port = Port(tuple(os.fspath(word) for word in command), share_rnd=share_rnd)
    verdict = compare(subject, port, [script]).verdict(read_accepted(accepted) if accepted else [], exact)
    is_meant_to_stop = script.stop in ("error", "limit") and verdict.doubts == [CUT_SHORT]
    if verdict.differences or (verdict.doubts and not is_meant_to_stop):
        raise AssertionError(report(verdict, subject.source))


class Rnd:
    """Applesoft's RND function.

    With a seed N it starts as after `X=RND(-N)`. Without one it takes the `--seed` of the
    `applesoft compare` that runs the port, or else starts as a machine does when switched on.

    >>> rnd = Rnd(seed=1)
    >>> format_number(rnd(1))
    '.738207502'
    """

    def __init__(self, seed: int | None = None) -> None:
        if seed is None:
            seed = int(os.environ.get(SEED_VARIABLE) or 0)
        self._last = functions.POWER_ON_SEED
        self(-seed)

    def __call__(self, x: "float | Real" = 1) -> float:
        """RND(x): the next number if x is positive, the last again if it is 0, a new sequence if negative."""
        self._last = functions.rnd(self._last, _working(x))
        return self._last


def format_number(value: "float | Real") -> str:
    """What PRINT and STR$ make of a number.

    >>> format_number(1 / 3), format_number(2.0), format_number(1e9)
    ('.333333333', '2', '1E+09')
    """
    if not isinstance(value, Real) and not _is_stored(value):
        value = floats.rounded(value) if abs(value) >= 2.0**-128 else 0
    return numerals.format_number(float(value))


def _applied(operation: Callable[..., float], *operands: object) -> float:
    try:
        return operation(*operands)
    except BasicError as raised:
        raise _PYTHON_ERRORS.get(raised.error, ValueError)(str(raised)) from None


def _working(value: "float | str | Real") -> float:
    """A number that Applesoft cannot hold as it is, such as 0.1, counts as the literal that spells it."""
    if isinstance(value, Real):
        return value._value
    if not isinstance(value, str):
        if _is_stored(value):
            return float(value)
        value = repr(float(value))
    return _applied(lambda: numerals.scan_number(value.upper().encode("ascii", "replace") + b"\0", 0)[0])


def _is_stored(value: float) -> bool:
    if not isfinite(value):
        raise OverflowError(f"Applesoft has no {value}")
    return value == 0 or (abs(value) >= 2.0**-128 and _applied(floats.rounded, value) == value)


def _operator(operation: Callable[[float, float], float]) -> "tuple[_Method, _Method]":
    """A Python operator's method, and its reflection."""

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
