"""What each piece of work costs a real Apple, in cycles.

`python -m difftest.fit_costs` fits the table to a ROM by least squares, and prints it in this form.
"""

from math import log10

from emu.applesoft.tokens import MINUS

KEY_POLL = 15  # one turn of a loop that waits for a key


class _Guess(dict):
    def __missing__(self, key):
        self[key] = 20
        return 20


CYCLES: dict[str, int] = _Guess()


def delay(amount: int) -> int:
    """The Monitor's delay routine, by the formula in Apple's reference manual."""
    amount = amount or 256
    return (26 + 27 * amount + 5 * amount * amount) // 2


def numeral_cost(spelling: bytes | bytearray) -> int:
    """Applesoft converts a number's digits afresh each time that it meets them."""
    mantissa, _, exponent = spelling.partition(b"E")
    whole, _, fraction = mantissa.partition(b".")
    digits = (whole + fraction).strip(b" +-").lstrip(b"0")
    power = int(b"0" + bytes(filter(b"0123456789".__contains__, exponent))[:2])
    scale = (-power if b"-" in exponent or MINUS in exponent else power) - len(fraction)
    return (
        CYCLES["numeral"]
        + len(digits[:1]) * CYCLES["first digit"]
        + len(digits[1:]) * CYCLES["further digit"]
        + _scaling_cost(scale)
    )


def printing_cost(value: float) -> int:
    """A number is scaled to nine digits before they are taken off."""
    if not value:
        return CYCLES["zero formatted"]
    size = abs(value)
    cost = CYCLES["number formatted"]
    if size < 1:
        size, cost = size * 1e9, cost + CYCLES["fraction formatted"]
    if not size.is_integer():
        cost += CYCLES["all digits formatted"]
    return cost + _scaling_cost(8 - int(log10(size) // 1))


def _scaling_cost(power: int) -> int:
    return power * CYCLES["tenfold"] if power > 0 else -power * CYCLES["tenth"]
