"""How a program stops: at its end, on a break, or on an error that no ONERR handler takes."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    CURRENT_LINE,
    DIRECT_MODE,
    ERROR_CODE,
    ERROR_LINE,
    ERROR_STACK,
    ERROR_STATEMENT,
    HANDLER_LINE,
    HANDLER_TEXT,
    ONERR_ARMED,
    STATEMENT_STACK,
    STATEMENT_START,
    STOPPED_LINE,
    set_word,
    word,
)
from emu.applesoft.parser import parse_line_number
from emu.applesoft.program import find_line
from emu.applesoft.syntax import LineNumber
from emu.engine import Status
from emu.interpreter import console, prompt
from emu.interpreter.costs import CYCLES, ERROR
from emu.interpreter.runtime import Runtime
from emu.interpreter.state import Place


def end(rt: Runtime, place: Place) -> None:
    """Stop as END does. CONT will go on from `place`."""
    _remember(rt, place)
    prompt.report(rt, Status.END)


def break_in(rt: Runtime, place: Place) -> None:
    """Stop as STOP and Ctrl-C do."""
    _remember(rt, place)
    _announce(rt, "BREAK", Status.BREAK)


def _remember(rt: Runtime, place: Place) -> None:
    if place.line < DIRECT_MODE:
        set_word(rt.ram, STATEMENT_START, place.pointer)
        set_word(rt.ram, STOPPED_LINE, place.line)


def _announce(rt: Runtime, message: str, status: Status) -> None:
    place = f" IN {rt.line}" if rt.line < DIRECT_MODE else ""
    console.write(rt, f"\r{message}\a{place}".encode())
    prompt.report(rt, status)


def is_trapping(rt: Runtime) -> bool:
    return rt.ram[ONERR_ARMED] >= 128


def interrupt(rt: Runtime, place: Place) -> None:
    """Obey a Ctrl-C that was seen at `place`."""
    set_word(rt.ram, CURRENT_LINE, place.line)
    if is_trapping(rt):
        raise BasicError(Error.INTERRUPTED)
    break_in(rt, place)


def fail(rt: Runtime, raised: BasicError) -> None:
    """Deal with an error. The zero page has been published."""
    ram, state = rt.ram, rt.state
    state.tasks.clear()
    rt.bus.cycles += ERROR
    if not is_trapping(rt):
        rt.empty_stack()
        _announce(rt, str(raised), Status.ERROR)
        return
    ram[ERROR_CODE], ram[ERROR_STACK] = raised.error, ram[STATEMENT_STACK]
    set_word(ram, ERROR_LINE, rt.line)
    set_word(ram, ERROR_STATEMENT, word(ram, STATEMENT_START))
    if rt.stack.keep_leftovers(raised):
        rt.warn_inexact("the ONERR handler fails until the stack wraps round, which can crash a real Apple")
    rt.schedule(go_to, word(ram, HANDLER_TEXT), word(ram, HANDLER_LINE))


def level_at_error(rt: Runtime) -> int:
    """Say where RESUME and CALL -3288 put the stack."""
    level = rt.ram[ERROR_STACK]
    if 0 < level < rt.stack.level:
        rt.warn_inexact("undoing this error could reopen loops and GOSUBs that have closed since")
    return level


def go_to(rt: Runtime, text: int, line: int) -> None:
    """Jump to the line whose number is written at `text`, as if from `line`."""
    ram = rt.ram
    set_word(ram, CURRENT_LINE, line)
    target = parse_line_number(ram, text)
    if not isinstance(target, LineNumber):
        raise BasicError(Error.SYNTAX)
    search = find_line(ram, target.number, rt.search_start(target.number, line, text))
    rt.bus.cycles += search.lines_passed * CYCLES["line passed"]
    if not search.found:
        raise BasicError(Error.UNDEFD_STATEMENT)
    rt.next_step = rt.code[Place(search.address - 1, line)]
