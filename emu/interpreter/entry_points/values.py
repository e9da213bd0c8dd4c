"""Entry points that read the text of the program, and pass numbers to and from it."""

from collections.abc import Callable

from emu.applesoft import floats
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.expression_parser import ExpressionParser
from emu.applesoft.memory import (
    ACCUMULATOR,
    ADDRESS_ARGUMENT,
    LAST_NAME,
    LAST_VARIABLE,
    TEXT_POINTER,
    VALUE_TYPE,
    set_word,
    word,
)
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.numerals import skip_spaces
from emu.applesoft.parser import statement_end
from emu.applesoft.readout import array_headers
from emu.applesoft.syntax import BYTE, Node, Variable, is_string
from emu.applesoft.tokens import COMMA
from emu.cpu.core import Registers
from emu.interpreter import hires, usr
from emu.interpreter.entry_points.parts import FOUND, Act, byte_at, nothing, returns
from emu.interpreter.expressions import formula
from emu.interpreter.machine_code import CARRY, with_byte
from emu.interpreter.runtime import NEXT_BYTE, THIS_BYTE, EntryPoint, Runtime
from emu.interpreter.state import Task

_IS_INTEGER = 18  # (INTFLG)
_ARRAY_HEADER = 5  # bytes, before the size of each dimension
_RETURNS_A_POINT = returns(
    a=byte_at(ACCUMULATOR + 4), x=byte_at(ADDRESS_ARGUMENT), y=byte_at(ADDRESS_ARGUMENT + 1)
)


def _current_byte(rt: Runtime, given: Registers) -> Registers:
    position = skip_spaces(rt.ram, word(rt.ram, TEXT_POINTER))
    set_word(rt.ram, TEXT_POINTER, position)
    return with_byte(given, rt.ram[position])


def _next_byte(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, TEXT_POINTER, skip_spaces(rt.ram, word(rt.ram, TEXT_POINTER) + 1))


def _require(rt: Runtime, byte: int) -> None:
    if rt.ram[word(rt.ram, TEXT_POINTER)] != byte:
        raise BasicError(Error.SYNTAX)
    _next_byte(rt, Registers())


def _after_requiring(rt: Runtime, given: Registers) -> Registers:
    return _current_byte(rt, given._replace(y=0))


def _evaluates(task: Callable[[Runtime], None]) -> Act:
    return lambda rt, _: rt.schedule(usr.allowing, Task(task, ()))


def _evaluate(rt: Runtime, parse: Callable[[ExpressionParser], Node], is_target: bool = False) -> float:
    parser = ExpressionParser(rt.ram, word(rt.ram, TEXT_POINTER))
    compiled = formula(rt, parse(parser), is_target)
    try:
        value = rt.evaluate(compiled)
    finally:
        compiled.release()
    set_word(rt.ram, TEXT_POINTER, parser.position)
    return value


def _evaluate_number(rt: Runtime) -> None:
    usr.write_accumulator(rt.ram, _evaluate(rt, ExpressionParser.number))


def _evaluate_anything(rt: Runtime) -> None:
    """Evaluate a number or a string. A string is left as the address of its descriptor."""
    node = ExpressionParser(rt.ram, word(rt.ram, TEXT_POINTER)).expression()
    value = _evaluate(rt, ExpressionParser.expression)
    if is_string(node):
        usr.write_descriptor(rt.ram, int(value))
    else:
        usr.write_accumulator(rt.ram, value)


def _skip_statement(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, TEXT_POINTER, statement_end(rt.ram, word(rt.ram, TEXT_POINTER)))


def _evaluate_byte(rt: Runtime) -> None:
    _leave_integer(rt, int(_evaluate(rt, lambda parser: parser.whole(BYTE))))


def _comma_and_byte(rt: Runtime) -> None:
    _require(rt, COMMA)
    _evaluate_byte(rt)


def _returns_byte(rt: Runtime, given: Registers) -> Registers:
    return _current_byte(rt, given._replace(x=rt.ram[ACCUMULATOR + 4], y=0))


def _find_variable(rt: Runtime) -> None:
    """Find a variable or an element, and say of which type it is."""
    ram, name = rt.ram, ExpressionParser(rt.ram, word(rt.ram, TEXT_POINTER)).name()
    set_word(ram, LAST_VARIABLE, int(_evaluate(rt, ExpressionParser.target, is_target=True)))
    if isinstance(name, Variable):
        ram[LAST_NAME : LAST_NAME + 2], kind = name.key.to_bytes(2), kind_of(name.key)
        ram[VALUE_TYPE], ram[_IS_INTEGER] = 255 * (kind is Kind.STRING), 128 * (kind is Kind.INTEGER)


def _leave_integer(rt: Runtime, value: int) -> None:
    rt.ram[ACCUMULATOR + 1 : ACCUMULATOR + 5] = value.to_bytes(4, signed=True)


def _to_integer(rt: Runtime, given: Registers) -> None:
    _leave_integer(rt, floats.integer(usr.read_accumulator(rt.ram)))


def _to_address(rt: Runtime, given: Registers) -> Registers:
    value = usr.read_accumulator(rt.ram)
    if abs(value) >= 0x10000:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    _leave_integer(rt, address := int(value // 1))
    set_word(rt.ram, ADDRESS_ARGUMENT, address)
    return given._replace(a=address >> 8 & 0xFF, y=address & 0xFF)


def _to_byte(rt: Runtime, given: Registers) -> None:
    if not 0 <= (value := usr.read_accumulator(rt.ram)) < 256:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    _leave_integer(rt, int(value))


def _next_and_byte(rt: Runtime) -> None:
    _next_byte(rt, Registers())
    _evaluate_byte(rt)


def _address_and_byte(rt: Runtime) -> None:
    _evaluate_number(rt)
    _to_address(rt, Registers())
    address = word(rt.ram, ADDRESS_ARGUMENT)
    _comma_and_byte(rt)
    set_word(rt.ram, ADDRESS_ARGUMENT, address)


def _subscript(rt: Runtime) -> None:
    _evaluate_number(rt)
    _to_positive_integer(rt, Registers())


def _next_and_subscript(rt: Runtime) -> None:
    _next_byte(rt, Registers())
    _subscript(rt)


def _to_positive_integer(rt: Runtime, given: Registers) -> None:
    if usr.read_accumulator(rt.ram) < 0:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    _to_integer(rt, given)


def _in_brackets(rt: Runtime) -> None:
    _require(rt, ord("("))
    _evaluate_anything(rt)
    _require(rt, ord(")"))


def _hires_point(rt: Runtime) -> None:
    x = int(_evaluate(rt, lambda parser: parser.whole(range(hires.WIDTH))))
    _require(rt, COMMA)
    _leave_integer(rt, int(_evaluate(rt, lambda parser: parser.whole(range(hires.HEIGHT)))))
    set_word(rt.ram, ADDRESS_ARGUMENT, x)


def _find_array(rt: Runtime, given: Registers) -> None:
    """Find the header of the array whose name comes next."""
    parser = ExpressionParser(rt.ram, word(rt.ram, TEXT_POINTER))
    if not isinstance(name := parser.name(), Variable):
        raise BasicError(Error.SYNTAX)
    set_word(rt.ram, TEXT_POINTER, parser.position)
    for key, extents, elements in array_headers(rt.ram):
        if key == name.key:
            set_word(rt.ram, FOUND, elements - _ARRAY_HEADER - 2 * len(extents))
            return
    raise BasicError(Error.OUT_OF_DATA)


def _is_a_letter(rt: Runtime, given: Registers) -> Registers:
    return given._replace(p=given.p & ~CARRY | CARRY * (ord("A") <= given.a <= ord("Z")))


def _gives(value: Callable[[Registers], int]) -> Act:
    return lambda rt, given: usr.write_accumulator(rt.ram, float(value(given)))


ENTRY_POINTS = {
    NEXT_BYTE: EntryPoint(_next_byte, _current_byte),
    THIS_BYTE: EntryPoint(nothing, _current_byte),
    0xDEBE: EntryPoint(lambda rt, _: _require(rt, COMMA), _after_requiring),  # (CHKCOM)
    0xDEBB: EntryPoint(lambda rt, _: _require(rt, ord("(")), _after_requiring),  # (CHKOPN)
    0xDEB8: EntryPoint(lambda rt, _: _require(rt, ord(")")), _after_requiring),  # (CHKCLS)
    0xD995: EntryPoint(_skip_statement),  # (DATA)
    0xDD7B: EntryPoint(_evaluates(_evaluate_anything)),  # (FRMEVL)
    0xDEC0: EntryPoint(lambda rt, given: _require(rt, given.a), _after_requiring),  # (SYNCHR)
    0xDD67: EntryPoint(_evaluates(_evaluate_number)),  # (FRMNUM)
    0xE6F8: EntryPoint(_evaluates(_evaluate_byte), _returns_byte),  # (GETBYT)
    0xE74C: EntryPoint(_evaluates(_comma_and_byte), _returns_byte),  # (COMBYTE)
    0xDFE3: EntryPoint(
        _evaluates(_find_variable), returns(a=byte_at(LAST_VARIABLE), y=byte_at(LAST_VARIABLE + 1))
    ),  # (PTRGET)
    0xE6F5: EntryPoint(_evaluates(_next_and_byte), _returns_byte),  # (GTBYTC)
    0xE6FB: EntryPoint(_to_byte, _returns_byte),  # (CONINT)
    0xE746: EntryPoint(_evaluates(_address_and_byte), _returns_byte),  # (GETNUM)
    0xE102: EntryPoint(_evaluates(_next_and_subscript)),  # (MAKINT)
    0xE105: EntryPoint(_evaluates(_subscript)),
    0xE108: EntryPoint(_to_positive_integer),
    0xDEB2: EntryPoint(_evaluates(_in_brackets), _after_requiring),  # (PARCHK)
    0xF6B9: EntryPoint(_evaluates(_hires_point), _RETURNS_A_POINT),  # (HFNS)
    0xF7D9: EntryPoint(_find_array),  # (GETARYPT)
    0xE07D: EntryPoint(nothing, _is_a_letter),  # (ISLETC)
    0xE752: EntryPoint(nothing, _to_address),  # (GETADR)
    0xE10C: EntryPoint(_to_integer, returns(0, y=0)),  # (AYINT)
    0xE2F2: EntryPoint(_gives(lambda given: int.from_bytes((given.a, given.y), signed=True))),  # (GIVAYF)
    0xE301: EntryPoint(_gives(lambda given: given.y)),  # (SNGFLT)
}
