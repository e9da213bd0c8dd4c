"""Statements that make variables and give them values."""

from emu.applesoft import floats
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import DIRECT_MODE, set_word
from emu.applesoft.names import Kind
from emu.applesoft.syntax import Element, Fault, Node, kind_of_target
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import Context, compiles
from emu.interpreter.steps import Run


@compiles("LET")
def let(context: Context, target: Node, value: Node) -> Run:
    """LET finds the variable, then evaluates the expression, and stores its value."""
    ram, state, strings = context.rt.ram, context.rt.state, context.rt.strings
    locate, evaluate, kind = context.destination(target), context.value(value), kind_of_target(target)
    if kind is Kind.STRING:
        return lambda: strings.assign(locate(), evaluate())
    store = floats.store if kind is Kind.REAL else floats.store_integer

    def run() -> None:
        address = locate()
        state.last_value = value = evaluate()  # `quirks.leave_value`, without the call
        store(ram, address, value)

    return context.as_part_of("LET", run)


@compiles("DIM")
def dim(context: Context, target: Node) -> Run:
    if not isinstance(target, Element):
        locate = context.target(target)

        def create() -> None:
            locate()

        return create
    variables = context.rt.variables
    slot, bounds = variables.array(target.array.key), context.subscripts(target)
    return context.as_part_of("DIM", lambda: variables.dimension(slot, [bound() + 1 for bound in bounds]))


@compiles("DEF")
def define(context: Context, function: Node, parameter: Node, body: Node) -> Run:
    """DEF FN stores where its formula and its parameter are, in a variable of the function's name."""
    rt, text = context.rt, context.action.end
    locate_function = context.target(function)
    locate_parameter = context.target(parameter)
    # A fault in the body waits for a call, but one before the `=` does not.
    is_heading_bad = isinstance(body, Fault) and body is context.fault_met
    is_name_bad = isinstance(parameter, Fault) and parameter.expected == "a name without $"
    check_heading: Run = context.fault(body) if is_heading_bad else lambda: None

    def run() -> None:
        address = locate_function()
        if not is_name_bad:
            refuse_direct_mode(context.step.line)
        parameter_address = locate_parameter()
        check_heading()
        set_word(rt.ram, address + 2, parameter_address)
        set_word(rt.ram, address, text)
        rt.ram[address + 4] = rt.ram[text]

    return run


def refuse_direct_mode(line: int) -> None:
    if line >= DIRECT_MODE:
        raise BasicError(Error.ILLEGAL_DIRECT)


@compiles("CLEAR")
def clear(context: Context) -> Run:
    return lambda: context.rt.schedule(Runtime.clear)
