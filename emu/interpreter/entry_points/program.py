"""Entry points that find lines and statements, clear the program or its variables, and stop it."""

from collections.abc import Callable

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ADDRESS_ARGUMENT,
    AUTO_RUN,
    EMPTY_STACK,
    ERROR_CODE,
    PROGRAM,
    PROGRAM_END,
    TEXT_POINTER,
    VARIABLES,
    set_word,
    word,
)
from emu.applesoft.numerals import skip_spaces
from emu.applesoft.parser import statement_end
from emu.applesoft.program import find_line, relink
from emu.applesoft.tokens import LAST_LINE_NUMBER
from emu.cpu.core import Registers, after_return
from emu.interpreter import machine_code, prompt, stopping
from emu.interpreter.costs import CYCLES
from emu.interpreter.entry_points.parts import FOUND, nothing, returns
from emu.interpreter.runtime import EntryPoint, Runtime

_LEFT_BY_A_DISK_COMMAND = 10  # bytes on the stack
_RETURN_ADDRESS = 2  # the statement's own, which is all that ProDOS or a plain CALL leaves there


def _relink(rt: Runtime, given: Registers) -> None:
    """Forget the variables, mend the links between the lines, and go to the prompt."""
    relink(rt.ram, word(rt.ram, PROGRAM))
    rt.clear()
    rt.memory_changed()
    prompt.come_back(rt)


def _fail(rt: Runtime, given: Registers) -> None:
    """Raise the error whose code is in X. An ONERR handler can also be given one of DOS's."""
    error = next((error for error in Error if error == given.x), Error.SYNTAX)
    leftover = None if error == given.x else _LEFT_BY_A_DISK_COMMAND
    stopping.fail(rt, BasicError(error, _RETURN_ADDRESS if rt.stack.depth == _RETURN_ADDRESS else leftover))
    if stopping.is_trapping(rt):
        rt.ram[ERROR_CODE] = given.x


def _stop(rt: Runtime, given: Registers) -> None:
    rt.stack.depth = 0
    stopping.break_in(rt, rt.published_place())


def _read_line_number(rt: Runtime, given: Registers) -> Registers:
    ram, number, position = rt.ram, 0, word(rt.ram, TEXT_POINTER)
    while ram[position] in b"0123456789":
        number, position = 10 * number + ram[position] - ord("0"), skip_spaces(ram, position + 1)
        if number > LAST_LINE_NUMBER:
            raise BasicError(Error.SYNTAX)
    set_word(ram, ADDRESS_ARGUMENT, number)
    set_word(ram, TEXT_POINTER, position)
    return machine_code.with_byte(given, ram[position])


def _find_line(rt: Runtime, given: Registers, start: int | None = None) -> Registers:
    """Find the line whose number was read last, or the one after it. The carry says which."""
    address, found, passed = find_line(rt.ram, word(rt.ram, ADDRESS_ARGUMENT), start)
    rt.bus.cycles += passed * CYCLES["line passed"]
    set_word(rt.ram, FOUND, address)
    return given._replace(p=given.p & ~machine_code.CARRY | found)


def _go_to_line(rt: Runtime, given: Registers) -> None:
    if not _find_line(rt, given).p & machine_code.CARRY:
        raise BasicError(Error.UNDEFD_STATEMENT)
    set_word(rt.ram, TEXT_POINTER, word(rt.ram, FOUND) - 1)


def _distance(end: Callable[[bytearray, int], int]) -> EntryPoint:
    """Make an entry point that returns in Y how far the text pointer is from some end."""
    return EntryPoint(
        nothing, returns(0, y=lambda rt, _: end(rt.ram, at := word(rt.ram, TEXT_POINTER)) - at & 0xFF)
    )


def _move_on(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, TEXT_POINTER, word(rt.ram, TEXT_POINTER) + given.y)


def _to_the_start(rt: Runtime) -> None:
    set_word(rt.ram, TEXT_POINTER, word(rt.ram, PROGRAM) - 1)


def _erase(rt: Runtime, given: Registers) -> None:
    """Erase the program. Only an A of zero closes it properly, and a carry leaves the usual spare byte."""
    ram, start = rt.ram, word(rt.ram, PROGRAM)
    ram[start + given.a : start + given.a + 2] = given.a, given.a
    for pointer in (VARIABLES, PROGRAM_END):
        set_word(ram, pointer, start + 2 + (given.p & machine_code.CARRY))
    _to_the_start(rt)
    rt.clear()


def _new(rt: Runtime, given: Registers) -> None:
    rt.ram[AUTO_RUN] = 0
    _erase(rt, given._replace(a=0))


def _on_an_empty_stack(rt: Runtime, given: Registers) -> Registers:
    """Keep only the routine's own return address."""
    rt.memory_changed()
    return machine_code.handing_back(rt, given._replace(sp=EMPTY_STACK), after_return(rt.ram, given).pc)


def _clears(*acts: Callable[[Runtime], None]) -> EntryPoint:
    """Make an entry point that does these things, and returns with nothing else on the stack."""

    def act(rt: Runtime, given: Registers) -> None:
        for each in acts:
            each(rt)

    return EntryPoint(act, _on_an_empty_stack)


ENTRY_POINTS = {
    0xDA0C: EntryPoint(nothing, _read_line_number),  # (LINGET)
    0xD61A: EntryPoint(nothing, _find_line),  # (FNDLIN)
    0xD61E: EntryPoint(nothing, lambda rt, given: _find_line(rt, given, given.x << 8 | given.a)),
    0xD93E: EntryPoint(lambda rt, given: _go_to_line(rt, _read_line_number(rt, given))),  # (GOTO)
    0xD941: EntryPoint(_go_to_line),
    0xD9A3: _distance(statement_end),  # (DATAN)
    0xD9A6: _distance(lambda ram, start: ram.index(0, start)),  # (REMN)
    0xD998: EntryPoint(_move_on),  # (ADDON)
    0xD697: EntryPoint(lambda rt, _: _to_the_start(rt)),  # (STXTPT)
    0xD849: EntryPoint(lambda rt, _: rt.restore_data()),  # (RESTOR)
    0xD64B: EntryPoint(_new, _on_an_empty_stack),  # (SCRTCH)
    0xD64F: EntryPoint(_erase, _on_an_empty_stack),
    0xD665: _clears(_to_the_start, Runtime.clear),  # (SETPTRS)
    0xD66C: _clears(Runtime.clear),  # (CLEARC)
    0xD680: _clears(Runtime.restore_data, Runtime.empty_stack),
    0xD683: _clears(Runtime.empty_stack),  # (STKINI)
    0xD4F2: EntryPoint(_relink, returns=False),  # (LINKSET)
    0xD412: EntryPoint(_fail, returns=False),  # (ERROR)
    0xD86E: EntryPoint(_stop, returns=False),  # (STOP)
}
