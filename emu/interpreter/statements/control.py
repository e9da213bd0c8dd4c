"""Statements that decide what runs next. A step returns where to jump, or None to go straight on."""

from typing import NoReturn

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import add, load, loop_limit, rounded, store
from emu.applesoft.program import find_line
from emu.applesoft.syntax import Fault, LineNumber, Node
from emu.interpreter import costs, quirks
from emu.interpreter.quirks import after_if, after_next, innermost, leave_value
from emu.interpreter.state import Place
from emu.interpreter.statements.assignment import let
from emu.interpreter.statements.compiler import Context, compiles
from emu.interpreter.steps import Run, Step


@compiles("NOTHING", "DATA", "REM")
def nothing(context: Context) -> Run:
    return lambda: None


@compiles("FAIL")
def fail(context: Context, fault: Node) -> Run:
    """A statement that is all mistake raises its error when it is reached, and not before."""
    return context.value(fault)


@compiles("IF")
def if_(context: Context, condition: Node) -> Run:
    """IF goes on to what follows THEN if its condition holds, and otherwise to the next line."""
    rt, test = context.rt, context.condition(condition)
    end_of_line = rt.ram.index(0, context.action.end)
    next_line = rt.code[Place(end_of_line, context.step.line)]
    skipping = costs.of_skipping(end_of_line - context.action.end)

    def run() -> Step | None:
        holds = test()
        after_if(rt, holds, skipping)
        return None if holds else next_line

    return run


@compiles("GOTO")
def goto(context: Context, target: Node) -> Run:
    """GOTO jumps to a line. It is looked for now, since a change to the program is compiled afresh."""
    if not isinstance(target, LineNumber):
        return context.fault(target)
    rt, bus, line = context.rt, context.rt.bus, context.step.line
    search = find_line(rt.ram, target.number, rt.search_start(target.number, line, context.action.end))
    destination, cost = rt.code[Place(search.address - 1, line)], costs.of_jump(search, target)

    def jump() -> Step:
        bus.cycles += cost
        return destination

    def missing() -> NoReturn:
        raise BasicError(Error.UNDEFD_STATEMENT)

    return jump if search.found else missing


@compiles("GOSUB")
def gosub(context: Context, target: Node) -> Run:
    """GOSUB is a GOTO that remembers where to come back to."""
    stack, jump = context.rt.stack, context.as_part_of("GOSUB", goto(context, target))
    resume = quirks.place_to_return_to(context.after_statement, target)

    def run() -> Step | None:
        stack.require_room_for_a_call()
        destination = jump()
        stack.enter_subroutine(resume)
        return destination

    return run


@compiles("RETURN", "POP")
def return_(context: Context) -> Run:
    """RETURN goes back to just after the last GOSUB. POP only forgets that GOSUB."""
    rt, jumps = context.rt, context.action.verb == "RETURN"

    def run() -> Step | None:
        resume = rt.stack.leave_subroutine(quirks.barrier_to_return(rt.state))
        resume = quirks.place_on_returning(rt, resume)
        return rt.code[resume] if jumps else None

    return run


@compiles("ON GOTO", "ON GOSUB")
def on(context: Context, selector: Node, *targets: Node) -> Run:
    """ON picks one line from a list, counting from 1. If there is no such one, it goes straight on."""
    choose = context.whole(selector)
    go = gosub if context.action.verb == "ON GOSUB" else goto
    choices = [go(context, target) for target in targets]
    fall_through = choices[-1] if isinstance(targets[-1], Fault) else lambda: None

    def run() -> Step | None:
        choice = choose()
        return choices[choice - 1]() if 0 < choice <= len(choices) else fall_through()

    return run


@compiles("FOR")
def for_(context: Context, variable: Node, start: Node, limit: Node, step: Node | None = None) -> Run:
    """FOR sets its variable and opens a loop. Only NEXT tests the limit, so the body runs at least once."""
    state, stack, body = context.rt.state, context.rt.stack, context.after_statement
    assign, locate = let(context, variable, start), context.target(variable)
    evaluate_limit = context.value(limit)
    evaluate_step = context.stored(step) if step else lambda: 1.0
    room = context.plan.needed_by_loop

    def run() -> None:
        assign()
        counter = locate()
        stack.forget_loop(counter)
        stack.require(room)
        stack.open_loop(body, counter, loop_limit(evaluate_limit()), leave_value(state, evaluate_step()))

    return run


@compiles("NEXT")
def next_(context: Context, variable: Node | None = None) -> Run:
    """NEXT adds the step to a loop's variable, and goes round again unless that has passed the limit."""
    rt, ram, code = context.rt, context.rt.ram, context.rt.code
    locate = context.target(variable) if variable else lambda: None

    def run() -> Step | None:
        _, body, counter, limit, step = innermost(rt, locate())
        value = (old := load(ram, counter)) + step
        if not (value.is_integer() and step.is_integer() and -1e9 < old < 1e9 and -1e9 < step < 1e9):
            value = rounded(add(old, step))  # only small whole numbers add as Python's do
        store(ram, counter, value)
        after_next(rt, counter, value)
        if value <= limit if step > 0.0 else value >= limit if step else value != limit:
            return code[body]
        rt.stack.close_loop()
        return None

    return run
