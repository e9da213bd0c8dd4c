"""Statements that stop a program, start it again, or take over its errors."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ERROR_LINE,
    ERROR_STATEMENT,
    HANDLER_LINE,
    HANDLER_TEXT,
    ONERR_ARMED,
    PROGRAM,
    STATEMENT_START,
    STOPPED_LINE,
    set_word,
    word,
)
from emu.applesoft.syntax import Fault, LineNumber
from emu.interpreter import stopping
from emu.interpreter.runtime import Runtime
from emu.interpreter.state import Place
from emu.interpreter.statements.compiler import Context, compiles
from emu.interpreter.steps import Run, Step


@compiles("END", "STOP")
def end(context: Context) -> Run:
    stop = stopping.end if context.action.verb == "END" else stopping.break_in
    return lambda: context.rt.schedule(stop, context.after_statement)


@compiles("CONT")
def cont(context: Context) -> Run:
    rt = context.rt

    def run() -> Step:
        rt.publish_step()
        if not rt.ram[STATEMENT_START + 1]:
            raise BasicError(Error.CANT_CONTINUE)
        return rt.code[Place(word(rt.ram, STATEMENT_START), word(rt.ram, STOPPED_LINE))]

    return run


@compiles("RUN")
def run_(context: Context, target: LineNumber | Fault | None = None) -> Run:
    return lambda: context.rt.schedule(_restart, target and target.position)


def _restart(rt: Runtime, text: int | None) -> None:
    line = (rt.line - 0x100) & 0xFFFF  # RUN takes one from the high byte, which an error's message shows
    rt.clear()
    if text:
        stopping.go_to(rt, text, line)
    else:
        rt.next_step = rt.code[Place(word(rt.ram, PROGRAM) - 1, line)]


@compiles("ONERR")
def onerr(context: Context, target: LineNumber | Fault) -> Run:
    ram, step = context.rt.ram, context.step

    def run() -> None:
        set_word(ram, HANDLER_TEXT, target.position)
        set_word(ram, HANDLER_LINE, step.line)
        ram[ONERR_ARMED] = 128 | ram[ONERR_ARMED] >> 1

    return run


@compiles("RESUME")
def resume_(context: Context) -> Run:
    rt = context.rt

    def run() -> Step:
        rt.stack.set_level(stopping.level_at_error(rt))
        return rt.code[Place(word(rt.ram, ERROR_STATEMENT), word(rt.ram, ERROR_LINE))]

    return run
