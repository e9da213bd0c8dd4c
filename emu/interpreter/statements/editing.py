"""Statements that show or change the program itself."""

from emu.applesoft import program
from emu.applesoft.memory import (
    COLUMN,
    DIRECT_MODE,
    PROGRAM,
    PROGRAM_END,
    STATEMENT_START,
    TRACING,
    VARIABLES,
    set_word,
    word,
)
from emu.applesoft.syntax import LineNumber, Node
from emu.applesoft.tokens import FIRST_TOKEN, LINE_HEADER, WORDS
from emu.engine import Status
from emu.interpreter import console, prompt, stopping
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import Context, compiles, does
from emu.interpreter.steps import Run

_RIGHT_MARGIN, _INDENT = 33, 5


@compiles("LIST", "DEL")
def with_a_range(context: Context, first: Node, last: Node) -> Run:
    rt, is_delete = context.rt, context.action.verb == "DEL"
    if not isinstance(first, LineNumber):
        return context.fault(first)
    if isinstance(last, LineNumber):
        act = _delete if is_delete else _list
        return lambda: rt.schedule(act, first.number, last.number)
    fail = context.fault(last)

    def run() -> None:
        if is_delete and word(rt.ram, VARIABLES) != word(rt.ram, PROGRAM_END):
            rt.warn_inexact("a faulty DEL after LOMEM scrambles a real Apple's variables")
        fail()

    return run


def _list(rt: Runtime, first: int, last: int) -> None:
    _list_line(rt, program.find_line(rt.ram, first).address, last or 0xFFFF)


def _list_line(rt: Runtime, address: int, last: int) -> None:
    ram = rt.ram
    if ram[address + 1] and rt.is_interrupted:
        console.take_interrupt(rt)
        stopping.interrupt(rt, rt.published_place())
        return
    console.write(rt, b"\r")
    if not ram[address + 1]:
        return
    number = word(ram, address + 2)
    if number > last:
        console.write(rt, b"\r")
        return
    console.write(rt, rt.spell(float(number)) + b" ")
    rt.schedule(_list_rest, address + LINE_HEADER)
    rt.schedule(_list_line, word(ram, address), last)


def _list_rest(rt: Runtime, position: int) -> None:
    if rt.ram[COLUMN] >= _RIGHT_MARGIN:
        console.write(rt, b"\r")
        rt.then(console.set_column, _INDENT)
    if byte := rt.ram[position]:
        rt.bus.cycles += max(byte - FIRST_TOKEN, 0) * CYCLES["keyword passed"]
        console.write(rt, f" {WORDS[byte]} ".encode() if byte in WORDS else bytes([byte]))
        rt.schedule(_list_rest, position + 1)


def _delete(rt: Runtime, first: int, last: int) -> None:
    program.delete_lines(rt.ram, first, last)
    _start_afresh(rt)


@does("NEW")
def new(rt: Runtime) -> None:
    rt.schedule(_erase)


def _erase(rt: Runtime) -> None:
    """Erase the program. One that erases itself runs off the empty program's end, and so allows CONT."""
    program.erase(rt.ram)
    _start_afresh(rt)
    if rt.line < DIRECT_MODE:
        set_word(rt.ram, STATEMENT_START, word(rt.ram, PROGRAM) - 1)


def _start_afresh(rt: Runtime) -> None:
    rt.clear()
    rt.memory_changed()
    prompt.report(rt, Status.END)


@does("TRACE")
def trace(rt: Runtime) -> None:
    rt.ram[TRACING] = 128 | rt.ram[TRACING] >> 1
    rt.yield_now()


@does("NOTRACE")
def notrace(rt: Runtime) -> None:
    rt.ram[TRACING] >>= 1
