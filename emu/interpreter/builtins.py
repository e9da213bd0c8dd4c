"""The built-in functions, each compiled to a closure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from emu.applesoft import floats, functions
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ACCUMULATOR,
    COLUMN,
    INPUT_BUFFER,
    RND_SEED,
    STACK_PAGE,
    VALUE_TYPE,
)
from emu.applesoft.numerals import scan_number
from emu.applesoft.syntax import Function, is_string
from emu.errors import Note, Remedy
from emu.hardware.bus import KEYBOARD, KEYBOARD_STROBE, RAM_SIZE
from emu.interpreter import costs, usr
from emu.interpreter.costs import CYCLES, numeral_cost
from emu.interpreter.runtime import Runtime
from emu.interpreter.steps import Integer
from emu.interpreter.strings import Strings

if TYPE_CHECKING:
    from emu.peripherals.draws import Draws

WITHOUT_GUARD_BYTE = {"SGN", "RND", "LEN", "ASC", "PEEK", "PDL", "POS", "FRE", "SCRN("}

_SIMPLE: dict[str, Callable[[float], float]] = {
    "SGN": lambda x: 1.0 if x > 0 else -1.0 if x else 0.0,
    "INT": floats.whole_part,
    "ABS": abs,
}
_SERIES: dict[str, Callable[[float], float]] = {
    "SQR": functions.sqr,
    "LOG": functions.log,
    "EXP": functions.exp,
    "COS": functions.cos,
    "SIN": functions.sin,
    "TAN": functions.tan,
    "ATN": functions.atn,
}


def function(rt: Runtime, node: Function, arguments: list[Callable[[], Any]]) -> Callable[[], Any]:
    """Compile a call of a built-in function, given the closures of its arguments."""
    keyword, argument = node.keyword, arguments[0]
    if calculate := _SIMPLE.get(keyword):
        return lambda: calculate(argument())
    if keyword in _SERIES:
        series = costs.charging_series(rt.bus, keyword, _SERIES[keyword])
        return lambda: series(argument())
    if keyword == "PEEK":
        return lambda: _peek(rt, argument(), node.end)
    if keyword == "SCRN(":
        row = arguments[1]
        return lambda: float(rt.screen.colour_at(argument(), row()))
    if keyword in ("LEFT$", "RIGHT$"):
        return _end_of_a_string(rt.strings, argument, arguments[1], from_the_right=keyword == "RIGHT$")
    if keyword == "MID$":
        return _middle_of_a_string(rt.strings, *arguments)
    act = (is_string(node.arguments[0]) and _OF_A_STRING.get(keyword)) or _OF_ONE_ARGUMENT[keyword]
    return lambda: act(rt, argument())


def _peek(rt: Runtime, address: int, text_pointer: int) -> float:
    if INPUT_BUFFER <= address < RAM_SIZE:
        return float(rt.ram[address])
    if address < STACK_PAGE:
        rt.publish_step(text_pointer)
    elif address < INPUT_BUFFER:
        cause = f"the program reads the 6502's stack (first at {address}), which is not kept here; "
        rt.bus.transcript.note(Note(cause, Remedy.TRY_A_ROM), once="reads the stack")
    return float(_read(rt, address))


def _read(rt: Runtime, address: int) -> int:
    """Read through the bus. A look at the keyboard may bring down a scripted Ctrl-C."""
    value = rt.bus.read(address)
    if rt.is_interrupted:
        rt.yield_now()
    return value


def _rnd(rt: Runtime, argument: float) -> float:
    draws = rt.devices.get(functions.RND_ROUTINE) if argument > 0 else None
    seed = cast("Draws", draws).take() if draws else functions.rnd(floats.load(rt.ram, RND_SEED), argument)
    if argument:
        floats.store(rt.ram, RND_SEED, seed)
        rt.bus.cycles += CYCLES["RND of a nonzero"]
    return seed


def _paddle(rt: Runtime, number: int) -> float:
    return float(rt.screen.read_paddle(number))


def _position(rt: Runtime, _: float) -> float:
    return float(rt.ram[COLUMN])


def _free_memory(rt: Runtime, _: float) -> float:
    rt.strings.collect()
    return float((rt.strings.free_bytes() + 0x8000) % 0x10000 - 0x8000)


def _free_memory_after(rt: Runtime, descriptor: int) -> float:
    rt.strings.use(descriptor)
    return _free_memory(rt, 0)


def _usr(rt: Runtime, argument: float) -> float:
    usr.write_accumulator(rt.ram, argument)
    result = _usr_result(rt)
    if not argument and not result and (rt.ram[ACCUMULATOR] or rt.ram[ACCUMULATOR + 5] >= 128):
        rt.warn_inexact("USR's routine alters a zero, whose other bytes are leftovers on a real Apple")
    return result


def _usr_of_a_string(rt: Runtime, descriptor: int) -> float:
    usr.write_descriptor(rt.ram, descriptor)
    return _usr_result(rt)


def _usr_result(rt: Runtime) -> float:
    usr.call(rt)
    if rt.ram[VALUE_TYPE] >= 128:
        raise BasicError(Error.TYPE_MISMATCH)
    return usr.read_accumulator(rt.ram)


def _length(rt: Runtime, descriptor: int) -> float:
    return float(len(rt.strings.use(descriptor)))


def _first_code(rt: Runtime, descriptor: int) -> float:
    if characters := rt.strings.use(descriptor):
        return float(characters[0])
    raise BasicError(Error.ILLEGAL_QUANTITY)


def _value(rt: Runtime, descriptor: int) -> float:
    """Read a number for VAL, which ends its string with a zero for a moment. An error leaves that there."""
    end = rt.strings.end_of(descriptor)
    text = rt.strings.use(descriptor)
    if not text:
        return 0.0
    if end == KEYBOARD:
        text += bytes([_read(rt, KEYBOARD)]) * (KEYBOARD_STROBE - KEYBOARD)
    try:
        value, length = scan_number(text + b"\0", 0)
    except BasicError:
        rt.bus.write(end, 0)
        rt.memory_changed()
        raise
    rt.bus.cycles += numeral_cost(bytes(text[:length]))
    return value


def _end_of_a_string(strings: Strings, source: Integer, count: Integer, from_the_right: bool) -> Integer:
    def evaluate() -> int:
        descriptor, wanted = source(), count()
        if not wanted:
            raise BasicError(Error.ILLEGAL_QUANTITY)
        length = strings.length(descriptor)
        wanted = min(wanted, length)
        return strings.part(descriptor, length - wanted if from_the_right else 0, wanted)

    return evaluate


def _middle_of_a_string(
    strings: Strings, source: Integer, position: Integer, count: Integer = lambda: 255
) -> Integer:
    def evaluate() -> int:
        descriptor, start, wanted = source(), position() - 1, count()
        if start < 0:
            raise BasicError(Error.ILLEGAL_QUANTITY)
        return strings.part(descriptor, start, max(min(wanted, strings.length(descriptor) - start), 0))

    return evaluate


_OF_ONE_ARGUMENT: dict[str, Callable[..., float]] = {
    "RND": _rnd,
    "PDL": _paddle,
    "POS": _position,
    "FRE": _free_memory,
    "USR": _usr,
    "LEN": _length,
    "ASC": _first_code,
    "VAL": _value,
    "CHR$": lambda rt, code: rt.strings.character(code),
    "STR$": lambda rt, value: rt.strings.make(rt.spell(value)),
}
_OF_A_STRING: dict[str, Callable[..., float]] = {"FRE": _free_memory_after, "USR": _usr_of_a_string}
