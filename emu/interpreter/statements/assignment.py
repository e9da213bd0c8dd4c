"""Statements that make variables and give them values."""

from emu.applesoft import floats
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import store
from emu.applesoft.memory import DIRECT_MODE, set_word
from emu.applesoft.names import Kind
from emu.applesoft.syntax import Element, Fault, Node, kind_of_target
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import TARGET_SUBSCRIPT, Context, compiles
from emu.interpreter.steps import Run

_VALUE = 2  # bytes of Applesoft's stack


@compiles("LET")
def let(context: Context, target: Node, value: Node, depth: int = _VALUE) -> Run:
    ram, state = context.rt.ram, context.rt.state
    locate, kind = context.target(target, TARGET_SUBSCRIPT), kind_of_target(target)
    if kind is Kind.STRING:
        context.charge("string assigned")
        assign, descriptor = context.rt.strings.assign, context.string(value, depth)

        def assign_string() -> None:
            state.last_target = address = locate()
            assign(address, descriptor())

        return assign_string
    number = context.number(value, depth)
    put = store if kind is Kind.REAL else floats.store_integer
    context.charge("integer assigned", kind is Kind.INTEGER)

    def assign_number() -> None:
        state.last_target = address = locate()
        state.last_value = result = number()
        put(ram, address, result)

    return context.leaving(4, assign_number)


@compiles("DIM")
def dim(context: Context, target: Node) -> Run:
    if not isinstance(target, Element):
        locate = context.target(target, TARGET_SUBSCRIPT)

        def create() -> None:
            locate()

        return create
    variables = context.rt.variables
    slot, bounds = variables.array(target.array.key), context.subscripts(target, TARGET_SUBSCRIPT)
    return context.leaving(6, lambda: variables.dimension(slot, [bound() + 1 for bound in bounds]))


@compiles("DEF")
def define(context: Context, function: Node, parameter: Node, body: Node) -> Run:
    rt, text = context.rt, context.action.end
    locate_function = context.target(function, TARGET_SUBSCRIPT)
    locate_parameter = context.target(parameter, TARGET_SUBSCRIPT)
    # A fault in the body waits for a call, but one before the `=` does not.
    is_heading_bad = isinstance(body, Fault) and body is context.fault_met
    check_heading: Run = context.fault(body, 0) if is_heading_bad else lambda: None

    def run() -> None:
        address = locate_function()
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
