"""Numbers, input, DATA and loops."""

import math
import random
import re
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

DATA: tuple[Any, ...] = ()  # the port has its own


class BasicError(Exception):
    """An error that Applesoft would report."""


def fail(message: str) -> NoReturn:
    raise BasicError(message)


def untranslated(what: str, *variables: object) -> NoReturn:
    """Stand for a statement that has no translation. The variables are those that it reads."""
    sys.exit(f"\nThis needs porting by hand: {what}")


def number(value: float) -> str:
    """Write a number as Applesoft does: in nine digits, by way of a 32-bit mantissa."""
    size, scale = abs(value), 0
    if size < 1e9 and size == int(size):
        return str(int(value))
    while not 99999999.9 < size <= 999999999.25:
        fraction, exponent = math.frexp(size)
        power = 9 if size < 1 and not scale else 1 if size < 1e8 else -1
        size = math.ldexp(int(fraction * 2**32 + 0.5), exponent - 32) * 10.0**power
        scale -= power
    digits = str(int(size + 0.5))
    point, suffix = (9 + scale, "") if -10 <= scale <= 0 else (1, f"E{scale + 8:+03}")
    digits = f"{digits[:point]}.{digits[point:]}" if point >= 0 else f".0{digits}"
    return "-" * (value < 0) + digits.rstrip("0").rstrip(".") + suffix


NUMERAL = re.compile(r"([-+]?)(\d*\.?\d*)(?:E([-+]?)(\d*))?")


def val(text: str) -> float:
    """Read as much of a string as looks like a number."""
    sign, digits, power_sign, power = NUMERAL.findall(text.replace(" ", ""))[0]
    return float(f"{sign}0{digits}E{power_sign}0{power}")


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


last_draw = 0.811635137


def rnd(argument: float) -> float:
    """Draw a number. 0 repeats the last, and a negative argument starts a new series."""
    global last_draw
    if argument < 0:
        random.seed(float(argument))
        fraction, exponent = math.frexp(-float(argument))
        a, b, c, d = int(fraction * 2**32).to_bytes(4, "big")
        last_draw = int.from_bytes([d, b, c, a, exponent + 128], "big") / 2**40
    elif argument > 0:
        last_draw = random.random()
    return last_draw


def read_line(prompt: str) -> str:
    try:
        return input(prompt).upper()
    except EOFError:
        sys.exit("\nStopped at the end of input.")


def refuse_reply() -> None:
    print("?REENTER")


ITEM = re.compile(r' *(?:"([^"]*)"? *|([^,:]*))(.*)')


def ask(prompt: str, *kinds: type) -> list[Any]:
    """Read one value of each kind, with commas between them, as INPUT does."""
    values: list[Any] = []
    rest = "," + (line := read_line(prompt))
    while len(values) < len(kinds):
        if not rest.startswith(","):
            rest = "," + (line := read_line("??"))
        quoted, bare, after = ITEM.findall(rest[1:])[0]
        is_number = (
            line and '"' not in rest[: len(rest) - len(after)] and NUMERAL.fullmatch(bare.replace(" ", ""))
        )
        if after[:1] not in ",:" or not (is_number or kinds[len(values)] is str):
            refuse_reply()
            return ask(prompt, *kinds)
        values.append(quoted + bare if kinds[len(values)] is str else val(bare))
        rest = after
    if rest:
        print("?EXTRA IGNORED")
    return values


def ask_number(prompt: str = "?") -> Any:
    return ask(prompt, float)[0]


def ask_text(prompt: str = "?") -> str:
    return str(ask(prompt, str)[0])


def number_of_key(key: str) -> Any:
    return val(key) if key in "0123456789+-.E ,:" else fail("?SYNTAX ERROR")


formulas: dict[str, Any] = {}  # the present formula of each function that has several DEFs
data_read = 0


def read_item() -> Any:
    global data_read
    if data_read == len(DATA):
        fail("?OUT OF DATA ERROR")
    data_read += 1
    return DATA[data_read - 1]


def read_number() -> Any:
    item = read_item()
    if isinstance(item, str) and not NUMERAL.fullmatch(item.replace(" ", "")):
        fail(f"?SYNTAX ERROR: the DATA has {item!r} where a number is due")
    return val(item) if isinstance(item, str) else item


def restore() -> None:
    global data_read
    data_read = 0


def goes_on(value: float, limit: float, step: float) -> bool:
    """Say whether NEXT goes round again."""
    return value <= limit if step > 0 else value >= limit if step else value != limit


def steps(value: float, limit: float, step: float = 1) -> Iterator[float]:
    """Count as FOR does, which always runs once."""
    yield value
    while goes_on(value := value + step, limit, step):
        yield value


def open_loop(loops: list[tuple[str, int]], counter: str, place: int) -> None:
    """Start a FOR. That closes any open loop with the same counter, and the loops inside it."""
    counters = [name for name, _ in loops]
    if counter in counters:
        del loops[counters.index(counter) :]
    loops.append((counter, place))


def next_loop(loops: list[tuple[str, int]], counter: str = "") -> int:
    """Say which FOR a NEXT belongs to, and close the loops inside it."""
    if not any(counter in ("", name) for name, _ in loops):
        fail("?NEXT WITHOUT FOR ERROR")
    while counter not in ("", loops[-1][0]):
        loops.pop()
    return loops[-1][1]
