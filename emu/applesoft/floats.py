"""Applesoft's 40-bit arithmetic, to the last bit. docs/reference/numbers.md gives the rules.

A number is a Python float, which holds any of Applesoft's exactly. A *stored* number has a 32-bit
mantissa. A *working* number, the result of any operation, has eight more bits, the guard byte.
Each operator takes a stored number on its left and a working one on its right, so `+` and `*` do not commute.
"""

from collections.abc import Callable
from math import floor, fmod, frexp, ldexp, ulp
from struct import Struct

from emu.applesoft.errors import BasicError, Error

_TOO_BIG = 2.0**127
_SMALLEST = 2.0**-128
_TWO_31, _TWO_32, _TWO_40 = 2.0**31, 2.0**32, 2.0**40
SIGN_BIT = 1 << 31
_ROUNDS_UP = 1 - 2.0**-33  # to the next power of two

_layout, _integer_layout = Struct(">BI"), Struct(">h")
read_parts: Callable[[bytes | bytearray, int], tuple[int, ...]] = _layout.unpack_from
_write = _layout.pack_into
SCALES = [0.0] + [2.0 ** (exponent - 160) for exponent in range(1, 256)]


def load(memory: bytes | bytearray, address: int = 0) -> float:
    """Read a number's five bytes: an exponent, then a mantissa whose top bit has made way for the sign."""
    exponent, mantissa = read_parts(memory, address)
    return (mantissa + SIGN_BIT if mantissa < SIGN_BIT else -mantissa) * SCALES[exponent]


def store(memory: bytearray, address: int, value: float) -> None:
    """Round a number into five bytes."""
    fraction, exponent = frexp(value)
    if not -_ROUNDS_UP < fraction < _ROUNDS_UP:
        fraction, exponent = frexp(rounded(value))
    if fraction > 0.0:
        _write(memory, address, exponent + 128, floor(fraction * _TWO_32 + (0.5 - _TWO_31)))
    elif fraction:
        _write(memory, address, exponent + 128, floor(0.5 - fraction * _TWO_32))
    else:
        _write(memory, address, 0, 0)


def packed(value: float) -> bytes:
    cell = bytearray(5)
    store(cell, 0, value)
    return bytes(cell)


def constant(hexadecimal: str) -> float:
    return load(bytes.fromhex(hexadecimal))


def parts(value: float) -> tuple[int, int]:
    """Return the exponent byte and the 40-bit mantissa."""
    fraction, exponent = frexp(abs(value))
    return (exponent + 128 if value else 0), floor(fraction * _TWO_40)


def rounded(value: float) -> float:
    """Drop the guard byte, with ties going away from zero."""
    # A nudge far below the guard byte breaks ties; Veltkamp's splitting then keeps the nearest 32 bits.
    value *= 1 + 2.0**-45
    spread = value * (1 + 2.0**21)
    value = spread - (spread - value)
    if -_TOO_BIG < value < _TOO_BIG:
        return value
    raise BasicError(Error.OVERFLOW)


def add(left: float, right: float) -> float:
    total = left + right
    if right.is_integer() and left.is_integer() and -2e9 < left < 2e9 and -2e9 < right < 2e9:
        return total
    if left == 0.0 or right == 0.0:
        return total
    # `unit` is the 40th bit of the larger operand, 13 above a double's last. The other loses what lies below.
    left_unit, unit = ulp(left) * 2.0**13, ulp(right) * 2.0**13
    if left_unit > unit:
        unit = left_unit
        total = left + (right - fmod(right, unit))
    elif left_unit < unit:
        total = right + (left - fmod(left, unit))
    elif left * right > 0.0:
        total += unit if left > 0.0 else -unit
    size = total if total > 0.0 else -total
    if size >= unit * _TWO_40:
        if size >= _TOO_BIG:
            raise BasicError(Error.OVERFLOW)
        return total - fmod(total, unit + unit)
    return total if size >= unit * 256.0 and size >= _SMALLEST else 0.0


def subtract(left: float, right: float) -> float:
    return add(left, -right)


def multiply(left: float, right: float) -> float:
    product = left * right
    if not product or (
        right.is_integer() and left.is_integer() and -1e7 < right < 1e7 and -4e9 < product < 4e9
    ):
        return product
    # The units are the 32nd bit of the left operand and the 40th of the right, and of the product.
    left_unit, right_unit = ulp(left) * 2.0**21, ulp(right) * 2.0**13
    unit = left_unit * right_unit * 2.0**32
    if unit > 2.0 ** (127 - 40):
        raise BasicError(Error.OVERFLOW)
    multiplicand = floor((left if left > 0.0 else -left) / left_unit)
    multiplier = floor((right if right > 0.0 else -right) / right_unit)
    if multiplier & 0xFF0000 or not multiplier & 0xFFFF:
        size = unit * (multiplicand * multiplier >> 32)
    else:
        size = unit * _product_with_the_bug(multiplicand, multiplier)
    if size < _SMALLEST:
        return 0.0
    return size if product > 0.0 else -size


def _product_with_the_bug(multiplicand: int, multiplier: int) -> int:
    """Multiply as Applesoft does: two zero bytes in a row shift the partial product one bit too far."""
    *low_bytes, top = multiplier.to_bytes(5, "little")
    partial, previous = 0, 1
    for byte in low_bytes:
        partial = (partial + byte * multiplicand) >> (8 if byte or previous else 9)
        previous = byte
    return partial + top * multiplicand


def divide(left: float, right: float) -> float:
    if not right:
        raise BasicError(Error.DIVISION_BY_ZERO)
    right_fraction, right_exponent = frexp(abs(rounded(right)))
    left_fraction, left_exponent = frexp(abs(left))
    exponent = left_exponent - right_exponent + 129
    if not left:
        return 0.0
    if exponent > 255:
        raise BasicError(Error.OVERFLOW)
    size = ldexp((floor(left_fraction * _TWO_32) << 33) // floor(right_fraction * _TWO_32), exponent - 162)
    if size < _SMALLEST:
        return 0.0
    return size if left * right > 0.0 or exponent == 1 else -size


def compare(left: float, right: float) -> int:
    """Return -1, 0 or 1 as `left` is less than, equal to or greater than `right`."""
    gap = left - right
    if not gap:
        return 0
    if abs(gap) * 2.0**22 < abs(left):
        (left_exponent, left_mantissa), (right_exponent, right_mantissa) = parts(left), parts(right)
        if left_exponent == right_exponent and left_mantissa >> 16 == right_mantissa >> 16:
            # Only the last byte is rounded, and its carry is lost.
            difference = (left_mantissa >> 8) - ((right_mantissa + 128) >> 8)
            if difference in (0, -256):
                return 0
            gap = difference * left
    return 1 if gap > 0.0 else -1


def whole_part(value: float) -> float:
    """Round down, as INT does."""
    return value // 1.0 if abs(value) < _TWO_31 else value


_ALMOST_LOWEST_INTEGER = constant("9080000020")


def integer(value: float) -> int:
    """Return the floor of a number that must fit 16 signed bits."""
    if abs(value) < 32768.0:
        return floor(value)
    if compare(_ALMOST_LOWEST_INTEGER, value) == 0:
        return 32767
    raise BasicError(Error.ILLEGAL_QUANTITY)


def load_integer(memory: bytes | bytearray, address: int) -> float:
    return float(_integer_layout.unpack_from(memory, address)[0])


def store_integer(memory: bytearray, address: int, value: float) -> None:
    is_plain = value.is_integer() and -32768.0 < value < 32768.0
    _integer_layout.pack_into(memory, address, floor(value) if is_plain else assigned_integer(value))


def assigned_integer(value: float) -> int:
    """Return what a `%` variable receives.

    Rounding leaves a doubled guard byte behind, which the floor sees.
    """
    stored = rounded(value)
    leftover = ldexp(parts(value)[1] * 2 % 256, frexp(stored)[1] - 40)
    return integer(stored + leftover if stored > 0 else stored - leftover)


def loop_limit(value: float) -> float:
    """Round a limit as FOR does, which lets a carry out of the mantissa land in the sign."""
    limit = rounded(value)
    return -limit / 2 if value > 0 and frexp(limit)[1] > frexp(value)[1] else limit
