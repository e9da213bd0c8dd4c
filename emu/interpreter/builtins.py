"""The built-in functions, each compiled to a closure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from emu.applesoft import floats, functions
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ACCUMULATOR,
    COLUMN,
    INPUT_BUFFER,
    NONSENSE,
    RND_SEED,
    STACK_PAGE,
    VALUE_TYPE,
    set_word,
)
from emu.applesoft.numerals import scan_number
from emu.applesoft.syntax import GARBLED, Fault, Function, Node, Unary, Whole, is_string
from emu.hardware.bus import KEYBOARD, KEYBOARD_STROBE, RAM_SIZE
from emu.interpreter import machine_code
from emu.interpreter.costs import CYCLES, numeral_cost
from emu.interpreter.runtime import Runtime

if TYPE_CHECKING:
    from emu.interpreter.expressions import Compiler, Integer, Real

WITHOUT_GUARD_BYTE = {"SGN", "RND", "LEN", "ASC", "PEEK", "PDL", "POS", "FRE", "SCRN("}

_UNCHECKED = {"CHR$", "PEEK", "PDL", "LOG", "SQR", "EXP", "TAN", "RND"}
_Value = TypeVar("_Value")

# Bytes of Applesoft's stack that are taken while an argument is evaluated.
_ARGUMENT, _SOURCE, _COUNT, _SECOND_COUNT, _COORDINATE = 8, 6, 12, 14, 11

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


def warn_of_a_string(rt: Runtime, node: Function, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
    """The original does not check first, and works on what is left of some earlier number."""
    argument = node.arguments[0].operand if isinstance(node.arguments[0], Whole) else node.arguments[0]
    if node.keyword not in _UNCHECKED or not isinstance(argument, Fault) or argument.expected != "a number":
        return evaluate
    reason = f"{node.keyword} is given a string, which Applesoft would take for a stray number"
    return _doubting(rt, reason, evaluate)


def warn_of_a_sign(rt: Runtime, joined: Node, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
    """After `A$ + -1` the original has lost its place on the stack, and mostly crashes."""
    if isinstance(joined, Fault) and any(isinstance(part, Unary) for part in joined.after):
        return _doubting(rt, "a negated number is added to a string, which can crash Applesoft", evaluate)
    return evaluate


def _doubting(rt: Runtime, reason: str, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
    def run() -> _Value:
        rt.doubt(reason)
        return evaluate()

    return run


def number(compiler: "Compiler", node: Function, depth: int) -> "Real":
    rt, keyword = compiler.rt, node.keyword
    compiler.charge(keyword)
    if keyword == "SCRN(":
        x, y = (compiler.whole(part, depth + _COORDINATE) for part in node.arguments)
        return lambda: float(rt.monitor.colour_at(x(), y()))
    if keyword == "PEEK":
        address = compiler.whole(node.arguments[0], depth + _ARGUMENT)
        return lambda: _peek(rt, address(), node.end)
    argument = compiler.anything(node.arguments[0], depth + _ARGUMENT)
    if calculate := _SIMPLE.get(keyword):
        return lambda: calculate(argument())
    if keyword in _SERIES:
        return _series(rt, keyword, argument)
    compiler.may_reach_usr |= keyword == "USR"
    act = (_OF_A_STRING if is_string(node.arguments[0]) else _OF_A_NUMBER).get(keyword, _position)
    return lambda: act(rt, argument())


def _series(rt: Runtime, keyword: str, argument: "Real") -> "Real":
    bus, calculate, cost = rt.bus, _SERIES[keyword], CYCLES[f"{keyword} of a nonzero"]

    def run() -> float:
        if x := argument():
            bus.cycles += cost
        return calculate(x)

    return run


def _peek(rt: Runtime, address: int, text_pointer: int) -> float:
    if INPUT_BUFFER <= address < RAM_SIZE:
        return float(rt.ram[address])
    if address < STACK_PAGE:
        rt.publish_step(text_pointer)
    elif address < INPUT_BUFFER:
        rt.bus.transcript.note(
            f"the program reads the 6502's stack (first at {address}), which is not kept here; try --rom",
            once="reads the stack",
        )
    return float(_read(rt, address))


def _read(rt: Runtime, address: int) -> int:
    """A look at the keyboard may bring down a scripted Ctrl-C."""
    value = rt.bus.read(address)
    if rt.is_interrupted:
        rt.pause = 0
    return value


def _rnd(rt: Runtime, argument: float) -> float:
    seed = functions.rnd(floats.load(rt.ram, RND_SEED), argument)
    if argument:
        floats.store(rt.ram, RND_SEED, seed)
        rt.bus.cycles += CYCLES["RND of a nonzero"]
    return seed


def _paddle(rt: Runtime, number: int) -> float:
    return float(rt.monitor.read_paddle(number))


def _position(rt: Runtime, _: float) -> float:
    return float(rt.ram[COLUMN])


def _free_memory(rt: Runtime, _: float) -> float:
    rt.strings.collect()
    return float((rt.strings.free_bytes() + 0x8000) % 0x10000 - 0x8000)


def _free_memory_after(rt: Runtime, descriptor: int) -> float:
    rt.strings.use(descriptor)
    return _free_memory(rt, 0)


def _usr(rt: Runtime, argument: float) -> float:
    machine_code.write_accumulator(rt.ram, argument)
    result = _usr_result(rt)
    if not argument and not result and (rt.ram[ACCUMULATOR] or rt.ram[ACCUMULATOR + 5] >= 128):
        rt.doubt("USR's routine alters a zero, whose other bytes are leftovers on a real Apple")
    return result


def _usr_of_a_string(rt: Runtime, descriptor: int) -> float:
    rt.ram[VALUE_TYPE] = 255
    set_word(rt.ram, ACCUMULATOR + 3, descriptor)
    return _usr_result(rt)


def _usr_result(rt: Runtime) -> float:
    machine_code.usr(rt)
    if rt.ram[VALUE_TYPE] >= 128:
        raise BasicError(Error.TYPE_MISMATCH)
    return machine_code.read_accumulator(rt.ram)


def _length(rt: Runtime, descriptor: int) -> float:
    return float(len(rt.strings.use(descriptor)))


def _first_code(rt: Runtime, descriptor: int) -> float:
    if characters := rt.strings.use(descriptor):
        return float(characters[0])
    raise BasicError(Error.ILLEGAL_QUANTITY)


def _value(rt: Runtime, descriptor: int) -> float:
    """VAL ends its string with a zero for a moment. That fails above RAM, and an error leaves it there."""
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
    rt.bus.cycles += numeral_cost(text[:length])
    return value


_OF_A_NUMBER: dict[str, Callable[..., float]] = {
    "RND": _rnd,
    "PDL": _paddle,
    "FRE": _free_memory,
    "USR": _usr,
}
_OF_A_STRING: dict[str, Callable[..., float]] = {
    "LEN": _length,
    "ASC": _first_code,
    "VAL": _value,
    "FRE": _free_memory_after,
    "USR": _usr_of_a_string,
}


def string(compiler: "Compiler", node: Function, depth: int) -> "Integer":
    rt, ram, strings = compiler.rt, compiler.rt.ram, compiler.rt.strings
    if node.keyword == GARBLED:
        return _garbled(rt, [compiler.anything(part, depth) for part in node.arguments])
    compiler.charge(node.keyword)
    if node.keyword == "CHR$":
        code = compiler.whole(node.arguments[0], depth + _ARGUMENT)
        return lambda: strings.character(code())
    if node.keyword == "STR$":
        value = compiler.number(node.arguments[0], depth + _ARGUMENT)
        return lambda: strings.make(rt.spell(value()))
    source = compiler.string(node.arguments[0], depth + _SOURCE)
    count = compiler.whole(node.arguments[1], depth + _COUNT)
    limit = compiler.whole(node.arguments[2], depth + _SECOND_COUNT) if node.arguments[2:] else lambda: 255
    from_the_right = node.keyword == "RIGHT$"

    def an_end() -> int:
        descriptor, wanted = source(), count()
        if not wanted:
            raise BasicError(Error.ILLEGAL_QUANTITY)
        length = min(wanted, ram[descriptor])
        return strings.part(descriptor, ram[descriptor] - length if from_the_right else 0, length)

    def middle() -> int:
        descriptor, start, wanted = source(), count() - 1, limit()
        if start < 0:
            raise BasicError(Error.ILLEGAL_QUANTITY)
        return strings.part(descriptor, start, max(min(wanted, ram[descriptor] - start), 0))

    return middle if node.keyword == "MID$" else an_end


def _garbled(rt: Runtime, operands: "list[Real]") -> "Integer":
    def run() -> int:
        for operand in operands:
            operand()
        rt.doubt("an operator is given a string, which Applesoft fails to notice before a comparison")
        return NONSENSE

    return run
