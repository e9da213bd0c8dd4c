"""The helpers that differ when a port has Applesoft's own arithmetic."""

from collections.abc import Iterator

from emu.porting import Real, Rnd, format_number
from emu.porting.translate.helpers.plain import goes_on

apple_rnd = Rnd()


def number(value: float | Real) -> str:
    return format_number(value)


def val(text: str) -> Real:
    """Read as much of a string as looks like a number."""
    return Real(0) + text  # type: ignore[arg-type]


def steps(start: float | Real, limit: float | Real, step: float | Real = 1) -> Iterator[Real]:
    """Count as FOR does, which always runs once."""
    value, limit, step = Real(start), Real(limit), Real(step)
    yield value
    while goes_on(value := Real(value + step), limit, step):  # type: ignore[arg-type]
        yield value
