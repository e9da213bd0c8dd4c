"""Applesoft's powers, logarithms, trigonometry and RND, built from its own arithmetic."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, frexp, ldexp

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import add, constant, divide, multiply, parts, rounded, whole_part


def _constants(text: str) -> list[float]:
    return [constant(word) for word in text.split()]


_LOG_SERIES = _constants("7F5E56CB79 80139B0B64 8076389316 8238AA3B20")
_EXP_SERIES = _constants(
    "7134583E56 74167EB31B 772FEEE385 7A1D841C2A 7C6359580A 7E75FDE7C6 8031721810 8100000000"
)
_SIN_SERIES = _constants("84E61A2D1B 862807FBF8 8799688901 872335DFE1 86A55DE728 83490FDAA2")
_ATN_SERIES = _constants(
    "76B383BDD3 791EF4A6F5 7B83FCB010 7C0C1F67CA 7CDE53CBC1 7D1464704C"
    " 7DB7EA517A 7D6330887E 7E9244993A 7E4CCC91C7 7FAAAAAA13 8100000000"
)
_ROOT_HALF, _ROOT_TWO, _LN_2, _LOG2_E = _constants("803504F334 813504F334 80317217F8 8138AA3B29")
_HALF_PI, _TWO_PI = _constants("81490FDAA2 83490FDAA2")
_RND_FACTOR, _RND_OFFSET = _constants("9835447A68 6828B14620")

POWER_ON_SEED = constant("804FC75200")
RND_ROUTINE = 0xEFAE  # its address in the ROM


def _polynomial(series: Sequence[float], x: float) -> float:
    x = rounded(x)
    total = add(series[1], multiply(series[0], x))
    for coefficient in series[2:]:
        total = add(coefficient, multiply(x, total))
    return total


def _odd_polynomial(series: Sequence[float], x: float) -> float:
    x = rounded(x)
    return multiply(x, _polynomial(series, multiply(x, x)))


def log(x: float) -> float:
    if x <= 0:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    fraction, exponent = frexp(x)
    reduced = add(1.0, -divide(_ROOT_TWO, add(_ROOT_HALF, fraction)))
    log2_fraction = add(-0.5, _odd_polynomial(_LOG_SERIES, reduced))
    return multiply(_LN_2, add(rounded(log2_fraction), float(exponent)))


def exp(x: float) -> float:
    y = multiply(_LOG2_E, x)
    if not y:
        return 1.0
    exponent, mantissa = parts(y)
    mantissa += 80
    if mantissa >> 40:
        exponent, mantissa = exponent + 1, (1 << 39) + mantissa % 256
    if exponent >= 136:
        if y > 0 or exponent > 255:
            raise BasicError(Error.OVERFLOW)
        return 0.0
    unit = ldexp(1.0 if y > 0 else -1.0, exponent - 168)
    whole = floor((mantissa & ~0xFF) * unit)
    if whole == 127:
        raise BasicError(Error.OVERFLOW)
    result = ldexp(_polynomial(_EXP_SERIES, -add(float(whole), -mantissa * unit)), whole)
    return result if whole > -128 and result >= 2.0**-128 else 0.0


@lru_cache(maxsize=1024)  # it takes two series, and programs repeat themselves
def power(base: float, exponent: float) -> float:
    if not exponent:
        return 1.0
    if not base:
        return 0.0
    exponent = rounded(exponent)
    if base < 0 and not exponent.is_integer():
        raise BasicError(Error.ILLEGAL_QUANTITY)
    size = exp(multiply(exponent, log(abs(base))))
    return -size if base < 0 and exponent % 2 else size


def sqr(x: float) -> float:
    return power(rounded(x), 0.5)


def _reduced_angle(x: float) -> tuple[float, bool]:
    """Return an angle with the same sine, in turns from -1/4 to 1/4, and whether the cosine is negative."""
    turns = rounded(divide(rounded(x), _TWO_PI))
    to_quarter = add(0.25, -add(turns, -whole_part(turns)))
    if to_quarter >= 0:
        return add(0.25, -to_quarter), False
    to_three_quarters = add(0.5, to_quarter)
    return -add(0.25, -abs(to_three_quarters)), to_three_quarters >= 0


def sin(x: float) -> float:
    return _odd_polynomial(_SIN_SERIES, _reduced_angle(x)[0])


def cos(x: float) -> float:
    return sin(add(_HALF_PI, x))


def tan(x: float) -> float:
    angle, cosine_is_negative = _reduced_angle(x)
    sine = rounded(_odd_polynomial(_SIN_SERIES, angle))
    complement = add(0.25, -abs(rounded(angle)))
    return divide(sine, _odd_polynomial(_SIN_SERIES, -complement if cosine_is_negative else complement))


def atn(x: float) -> float:
    if abs(x) < 1:
        angle = _odd_polynomial(_ATN_SERIES, abs(x))
    else:
        angle = add(_HALF_PI, -_odd_polynomial(_ATN_SERIES, divide(1.0, abs(x))))
    return -angle if x < 0 else angle


def rnd(seed: float, x: float) -> float:
    """Return RND(x), which is also the next seed."""
    if not x:
        return seed
    exponent, mantissa = parts(x if x < 0 else add(_RND_OFFSET, multiply(_RND_FACTOR, seed)))
    first, second, third, last, _ = mantissa.to_bytes(5)
    return rounded(ldexp(int.from_bytes((last, second, third, first, exponent)), -40))
