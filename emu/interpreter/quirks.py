"""The original's flaws: those that are imitated, and the warnings about those that are not.

Most come from three scratch cells that it reads without having set them:

- `last_value`, its accumulator. `IF A$ THEN` tests whatever is left there.
- `last_target`, the address last assigned to. RETURN mistakes it for a loop's variable.
- `last_variable`, the address last looked up. Programs PEEK it to find their own variables.
"""

from collections.abc import Callable
from typing import TypeVar

from emu.applesoft import floats
from emu.applesoft.memory import DIRECT_MODE, EMPTY_STACK, NONSENSE
from emu.applesoft.parser import statement_end
from emu.applesoft.syntax import Fault, Function, Group, Join, LineNumber, Node, Unary, Whole
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import Runtime
from emu.interpreter.stack import NO_VARIABLE, Frame
from emu.interpreter.state import Place, State
from emu.interpreter.steps import Evaluate, Integer

_Value = TypeVar("_Value")

_TAKE_A_STRING_UNCHECKED = {"CHR$", "PEEK", "PDL", "LOG", "SQR", "EXP", "TAN", "RND"}
_WITH_A_COUNT = ("CHR$", "LEFT$", "RIGHT$", "MID$")


def leave_value(state: State, value: float) -> float:
    """Leave a value in the accumulator, and return it."""
    state.last_value = value
    return value


def leave_variable(state: State, address: int) -> int:
    """Leave an address as the last one looked up, and return it."""
    state.last_variable = address
    return address


def leave_wait_masks(state: State, mask: int, flipped: int) -> None:
    """WAIT keeps its masks where the address last assigned to belongs."""
    state.last_target = flipped << 8 | mask


def leaving_target(state: State, locate: Integer) -> Integer:
    """Have the address that `locate` finds left as the last one assigned to."""

    def locate_and_leave() -> int:
        state.last_target = address = locate()
        return address

    return locate_and_leave


def string_as_condition(state: State, descriptor: Integer) -> Evaluate:
    """`IF A$` tests the accumulator, which reading a string variable leaves as it was."""

    def test() -> float:
        descriptor()
        return state.last_value

    return test


def after_if(rt: Runtime, holds: float, skipping_cost: int) -> None:
    """Leave the condition's value behind, and pay for passing over the rest of the line if it is false."""
    rt.state.last_value = holds
    if not holds:
        rt.bus.cycles += skipping_cost


def innermost(rt: Runtime, variable: int | None) -> Frame:
    """Find the loop that a NEXT belongs to, and drop any inside it."""
    stack = rt.stack
    if stack.frames:
        loop = stack.frames[-1]
        if loop.level == stack.level and loop.variable == (variable or loop.variable) != NO_VARIABLE:
            return loop
        if stack.frames[0].level_before > EMPTY_STACK:
            rt.warn_inexact("NEXT searches a stack that CALL -3288 has moved, with no error to undo")
    return stack.unwind_to(variable)


def after_next(rt: Runtime, variable: int, value: float) -> None:
    """Leave the counter behind. A large one takes longer to add to, which sets a delay loop's pace."""
    state = rt.state
    state.last_target, state.last_value = variable, value
    if value > 8.0:
        rt.bus.cycles += CYCLES["large counter"]


def barrier_to_return(state: State) -> int | None:
    """RETURN's search stops at a loop too, if its variable ends the page of memory last assigned to."""
    return state.last_target | 0xFF if state.last_target >> 8 else None


def place_to_return_to(after_statement: Place, target: Node) -> Place:
    """A typed GOSUB remembers where its line number is, since later typing may move the statement's end."""
    if after_statement.line >= DIRECT_MODE and isinstance(target, LineNumber):
        return after_statement._replace(pointer=target.position)
    return after_statement


def place_on_returning(rt: Runtime, resume: Place) -> Place:
    """Find the end of a typed GOSUB as the line now stands."""
    if resume.line < DIRECT_MODE:
        return resume
    rt.publish_step()  # CONT would come back to this, the program's last statement
    return resume._replace(pointer=statement_end(rt.ram, resume.pointer))


def left_of_a_comparison(rt: Runtime, node: Node, descriptor: Integer) -> Integer:
    """Applesoft rounds a left operand even if it is a string, and may so add 256 to its descriptor's address.

    That is far down the stack, where it finds an empty string. The guard byte that decides it is what
    the last join, or the last number cut down to a byte, happened to leave.
    """
    while isinstance(node, Group):
        node = node.inner
    is_join, strings = isinstance(node, Join), rt.strings
    if not is_join and not (isinstance(node, Function) and node.keyword in _WITH_A_COUNT):
        return descriptor

    def rounded_by_mistake() -> int:
        address = descriptor()
        rounds_up = strings.last_joined >= 0x8000 if is_join else _carries(strings.last_count)
        if not (rounds_up and rt.ram[address]):
            return address
        if rt.stack.went_deep:
            rt.warn_inexact(
                "a flaw in Applesoft makes this comparison read what deep nesting left on the stack"
            )
        return address + 256

    return rounded_by_mistake


def _carries(count: float) -> bool:
    if count.is_integer():
        return False
    return count >= 2**-8 if count < 1 else bool(floats.parts(count)[1] >> 31 & 1)


def garbled(rt: Runtime, operands: list[Evaluate]) -> Integer:
    """Arithmetic on a string goes unnoticed just before a comparison, and gives a string of stray bytes."""

    def evaluate() -> int:
        for operand in operands:
            operand()
        rt.warn_inexact("an operator is given a string, which Applesoft fails to notice before a comparison")
        return NONSENSE

    return evaluate


def with_warning(rt: Runtime, node: Node, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
    """Have an expression warn the user first, if the original would make something else of it."""
    reason = _reason_to_warn(node)
    if reason is None:
        return evaluate

    def warn_first() -> _Value:
        rt.warn_inexact(reason)
        return evaluate()

    return warn_first


def _reason_to_warn(node: Node) -> str | None:
    match node:
        case Function(keyword, (Whole(Fault(expected="a number")) | Fault(expected="a number"),)):
            if keyword in _TAKE_A_STRING_UNCHECKED:
                return f"{keyword} is given a string, which Applesoft would take for a stray number"
        case Join(right=Fault(after=parts)) if any(isinstance(part, Unary) for part in parts):
            return "a negated number is added to a string, which can crash Applesoft"
    return None


def require_a_temporary(rt: Runtime, length: int) -> None:
    """PRINT makes a string of a number, and so fails if three strings are pending."""
    rt.strings.use(rt.strings.temporary(length, 0))
