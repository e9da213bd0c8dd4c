"""Numbers to text and back, as PRINT, STR$, VAL and literals do it."""

from functools import lru_cache
from math import floor

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import add, compare, constant, divide, multiply, rounded
from emu.applesoft.tokens import MINUS, PLUS

_HIGH = constant("9E6E6B27FD")  # 999999999.25
_LOW = constant("9B3EBC1FFD")  # 99999999.90625
_DIGITS = range(ord("0"), ord("9") + 1)


def _tenfold(x: float) -> float:
    x = rounded(x) * 10
    if x >= 2.0**127:
        raise BasicError(Error.OVERFLOW)
    return x


def _tenth(x: float) -> float:
    return divide(rounded(x), 10.0)


def skip_spaces(text: bytes | bytearray, position: int) -> int:
    while text[position] == 32:
        position += 1
    return position


def scan_number(text: bytes | bytearray, position: int) -> tuple[float, int]:
    """Read as much as looks like a number, and return it with the position after it.

    `text` must end in something that is no part of a number, such as a zero byte.
    """
    position = skip_spaces(text, position)
    negative = text[position] == ord("-")
    if text[position] in b"+-":
        position = skip_spaces(text, position + 1)
    value, places, after_point = 0.0, 0, False
    while True:
        if text[position] in _DIGITS:
            value = add(rounded(_tenfold(value)), float(text[position] - ord("0")))
            places += after_point
        elif text[position] == ord(".") and not after_point:
            after_point = True
        else:
            break
        position = skip_spaces(text, position + 1)
    exponent = 0
    if text[position] == ord("E"):
        exponent, position = _scan_exponent(text, skip_spaces(text, position + 1))
    exponent = (exponent - places + 128) % 256 - 128
    for _ in range(abs(exponent)):
        value = _tenfold(value) if exponent > 0 else _tenth(value)
    return -value if negative else value, position


@lru_cache(maxsize=1024)
def as_typed(number: float) -> float:
    """Convert one of Python's numbers. One that does not fit, such as 0.1, is read as if typed."""
    if not number or (abs(number) >= 2.0**-128 and rounded(number) == number):
        return float(number)
    return scan_number(f"{float(number)!r}\0".upper().encode(), 0)[0]


def _scan_exponent(text: bytes | bytearray, position: int) -> tuple[int, int]:
    negative = text[position] in (ord("-"), MINUS)
    if negative or text[position] in (ord("+"), PLUS):
        position = skip_spaces(text, position + 1)
    exponent = 0
    while text[position] in _DIGITS:
        if exponent >= 10 and not negative:
            raise BasicError(Error.OVERFLOW)
        exponent = exponent * 10 + text[position] - ord("0") if exponent < 10 else 100
        position = skip_spaces(text, position + 1)
    return -exponent if negative else exponent, position


@lru_cache(maxsize=1024)  # programs print the same numbers again and again
def format_number(value: float) -> str:
    size = abs(value)
    if size < 1e9 and size.is_integer():
        return str(floor(value))
    digits, scale = _nine_digits(size)
    if -10 <= scale <= 0:
        digits = digits.zfill(-scale)
        point, suffix = len(digits) + scale, ""
    else:
        point, suffix = 1, f"E{scale + 8:+03}"
    mantissa = f"{digits[:point]}.{digits[point:]}".rstrip("0").rstrip(".")
    return ("-" if value < 0 else "") + mantissa + suffix


def _nine_digits(size: float) -> tuple[str, int]:
    """Return the digits, and the power of ten that they are to be multiplied by."""
    scale = 0
    if size < 1:
        size, scale = multiply(1e9, size), -9
    while compare(_HIGH, size) < 0:
        size, scale = _tenth(size), scale + 1
    while compare(_LOW, size) >= 0:
        size, scale = _tenfold(size), scale - 1
    return str(floor(add(0.5, size))), scale
