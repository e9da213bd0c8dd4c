"""Statements that decide what runs next."""

from typing import NoReturn

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import add, load, loop_limit, rounded, store
from emu.applesoft.memory import (
    DIRECT_MODE,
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
from emu.applesoft.parser import statement_end
from emu.applesoft.program import find_line
from emu.applesoft.syntax import Fault, LineNumber, Node, is_string
from emu.interpreter import stopping
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import Runtime
from emu.interpreter.state import EMPTY_STACK, FOR_FRAME, GOSUB_FRAME, NO_VARIABLE, Frame, Place
from emu.interpreter.statements.assignment import let
from emu.interpreter.statements.compiler import BYTE_ARGUMENT, TARGET_SUBSCRIPT, Context, compiles
from emu.interpreter.steps import Run, Step

# The stack level that each needs, and the bytes taken while FOR evaluates its parts.
_GOSUB_NEEDS, _FOR_NEEDS = 64, 74
_START, _LIMIT, _STEP = 4, 4, 9


@compiles("NOTHING", "DATA", "REM")
def nothing(context: Context) -> Run:
    context.charge("byte skipped", context.after_statement.pointer - context.action.position)
    return lambda: None


@compiles("FAIL")
def fail(context: Context, fault: Node) -> Run:
    evaluate = context.anything(fault, 0)

    def run() -> None:
        evaluate()

    return run


@compiles("IF")
def if_(context: Context, condition: Node) -> Run:
    rt, state, bus = context.rt, context.rt.state, context.rt.bus
    end_of_line = rt.ram.index(0, context.action.end)
    next_line = rt.code[Place(end_of_line, context.step.line)]
    skipping = (end_of_line - context.action.end) * CYCLES["byte skipped"]
    if is_string(condition):
        descriptor = context.string(condition, 0)

        def test() -> float:
            """A string variable leaves the accumulator as it was."""
            descriptor()
            return state.last_value
    else:
        test = context.condition(condition, 0)

    def run() -> Step | None:
        state.last_value = holds = test()
        if holds:
            return None
        bus.cycles += skipping
        return next_line

    return run


def _jump(context: Context, target: Node) -> Run:
    """The search is made now, since any change to the program has the statement compiled afresh."""
    if not isinstance(target, LineNumber):
        return context.fault(target, 0)
    rt, bus = context.rt, context.rt.bus
    line = context.step.line
    search = find_line(rt.ram, target.number, rt.search_start(target.number, line, context.action.end))
    cost = search.lines_passed * CYCLES["line passed"] + target.digits * CYCLES["line's digit"]
    destination = rt.code[Place(search.address - 1, line)]

    def jump() -> Step:
        bus.cycles += cost
        return destination

    def missing() -> NoReturn:
        raise BasicError(Error.UNDEFD_STATEMENT)

    return jump if search.found else missing


@compiles("GOTO")
def goto(context: Context, target: Node) -> Run:
    return _jump(context, target)


def _call(context: Context, target: Node) -> Run:
    state, resume = context.rt.state, context.after_statement
    if resume.line >= DIRECT_MODE and isinstance(target, LineNumber):
        resume = resume._replace(pointer=target.position)
    jump = context.leaving(GOSUB_FRAME + 2, _jump(context, target))

    def call() -> Step | None:
        state.require(_GOSUB_NEEDS)
        destination = jump()
        state.level -= GOSUB_FRAME
        state.frames.append(Frame(state.level, resume))
        return destination

    return call


@compiles("GOSUB")
def gosub(context: Context, target: Node) -> Run:
    return _call(context, target)


@compiles("ON GOTO", "ON GOSUB")
def on(context: Context, selector: Node, *targets: Node) -> Run:
    choose = context.whole(selector, BYTE_ARGUMENT)
    go = _call if context.action.verb == "ON GOSUB" else _jump
    choices = [go(context, target) for target in targets]
    fall_through = choices[-1] if isinstance(targets[-1], Fault) else lambda: None

    def run() -> Step | None:
        choice = choose()
        return choices[choice - 1]() if 0 < choice <= len(choices) else fall_through()

    return run


@compiles("RETURN", "POP")
def return_(context: Context) -> Run:
    rt, state, code = context.rt, context.rt.state, context.rt.code
    jumps = context.action.verb == "RETURN"

    def run() -> Step | None:
        resume = state.leave_subroutine().resume
        if resume.line >= DIRECT_MODE:  # later typing may have overwritten the GOSUB, and moved its end
            resume = resume._replace(pointer=statement_end(rt.ram, resume.pointer))
            rt.publish_step()  # CONT would come back to this, the program's last statement
        return code[resume] if jumps else None

    return run


@compiles("FOR")
def for_(context: Context, variable: Node, start: Node, limit: Node, step: Node | None = None) -> Run:
    state, resume, priced = context.rt.state, context.after_statement, context.priced
    assign = let(context, variable, start, _START)
    locate = context.target(variable, TARGET_SUBSCRIPT)
    # The rest is evaluated after an older loop of this variable has been dropped.
    needed_at_first = priced.stack_needed
    evaluate_limit = context.number(limit, _LIMIT)
    evaluate_step = context.stored(step, _STEP) if step else lambda: 1.0
    needed, priced.stack_needed = max(priced.stack_needed, _FOR_NEEDS), needed_at_first

    def run() -> None:
        assign()
        address = locate()
        if (older := state.find_frame(address)) and older.variable == address:
            state.set_level(older.level_before)
        state.require(needed)
        last = loop_limit(evaluate_limit())
        state.last_value = stride = evaluate_step()
        state.level -= FOR_FRAME
        state.frames.append(Frame(state.level, resume, address, last, stride))

    return run


@compiles("NEXT")
def next_(context: Context, variable: Node | None = None) -> Run:
    rt, ram, state, frames = context.rt, context.rt.ram, context.rt.state, context.rt.state.frames
    locate = context.target(variable, TARGET_SUBSCRIPT) if variable else lambda: None
    context.charge("NEXT's variable", variable is not None)
    code, bus, lining_up = rt.code, rt.bus, CYCLES["large counter"]

    def run() -> Step | None:
        wanted = locate()
        if not frames or frames[-1].level != state.level or (wanted and wanted != frames[-1].variable):
            if frames and frames[0].level_before > EMPTY_STACK:
                rt.doubt("NEXT searches a stack that CALL -3288 has moved, with no error to undo")
            state.unwind_to(wanted)
        level, resume, address, limit, stride = frames[-1]
        if address == NO_VARIABLE:
            raise BasicError(Error.NEXT_WITHOUT_FOR)
        state.last_target = address
        state.last_value = value = rounded(add(load(ram, address), stride))
        store(ram, address, value)
        if value > 8.0:  # the step must be shifted further to be added, which sets a delay loop's pace
            bus.cycles += lining_up
        if value <= limit if stride > 0.0 else value >= limit if stride else value != limit:
            return code[resume]
        state.level = level + FOR_FRAME
        frames.pop()
        return None

    return run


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
        rt.state.set_level(stopping.level_at_error(rt))
        return rt.code[Place(word(rt.ram, ERROR_STATEMENT), word(rt.ram, ERROR_LINE))]

    return run
