"""Turns the tree of an expression into a closure that evaluates it.

`depth` is how many bytes of Applesoft's stack the enclosing parts of the statement have taken.
"""

from collections.abc import Callable
from math import floor
from typing import NoReturn, TypeVar

from emu.applesoft import floats, functions
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import load, rounded, store
from emu.applesoft.memory import ABSENT, word
from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.parser import parse_function_body, statement_end
from emu.applesoft.syntax import (
    ADDRESS,
    Binary,
    Comparison,
    Element,
    Fault,
    Function,
    Group,
    Join,
    Node,
    Number,
    Text,
    Unary,
    UserFunction,
    Variable,
    Whole,
    is_string,
)
from emu.interpreter import builtins, comparisons
from emu.interpreter.costs import CYCLES, numeral_cost
from emu.interpreter.runtime import Runtime
from emu.interpreter.steps import Formula
from emu.interpreter.variables import Priced

Real = Callable[[], float]
Integer = Callable[[], int]  # a whole number, an address, or a string's descriptor
_Value = TypeVar("_Value")

# Applesoft's stack: what an expression needs at least, and what each pending part of one adds.
EXPRESSION_STACK = 63
_GROUP, _JOIN, _OPERATOR, _SUBSCRIPT, _USER_FUNCTION, _USER_ARGUMENT = 5, 2, 12, 16, 16, 9
_LEFT_BY_AN_ERROR = 9

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": floats.add,
    "-": floats.subtract,
    "*": floats.multiply,
    "/": floats.divide,
    "^": functions.power,
    "AND": lambda left, right: 1.0 if left and right else 0.0,
    "OR": lambda left, right: 1.0 if left or right else 0.0,
}


def _has_guard_byte(node: Node) -> bool:
    """Whether rounding could change the value."""
    match node:
        case Number(value):
            return floats.parts(value)[1] % 256 != 0
        case Variable() | Element() | Comparison() | Unary("NOT") | Binary("AND" | "OR"):
            return False
        case Group(inner) | Unary(_, inner):
            return _has_guard_byte(inner)
        case Function(keyword):
            return keyword not in builtins.WITHOUT_GUARD_BYTE
    return True


class Compiler:
    """Compiles the expressions of one step or formula, adding up their cost and the stack that they need."""

    def __init__(self, rt: Runtime, priced: Priced) -> None:
        self.rt = rt
        self.priced = priced
        self.may_reach_usr = False
        self.room: int | None = None  # if it is known, a part that needs more stack is compiled to fail

    def charge(self, work: str, times: int = 1) -> None:
        self.priced.cost += CYCLES[work] * times

    def _overflow(self, node: Node, depth: int) -> Callable[[], NoReturn] | None:
        """Note the stack that a part needs, and return what to do in its place if there is too little."""
        if isinstance(node, Fault) and node.expected == "'('":  # the part is never begun
            return None
        self.priced.stack_needed = max(self.priced.stack_needed, EXPRESSION_STACK + depth)
        overflows = self.room is not None and self.room < EXPRESSION_STACK + depth
        return self.rt.state.overflow if overflows else None

    def leaving(self, leftover: int, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
        """Mark errors with the bytes that they leave on the stack, which only an ONERR handler can notice."""
        if not self.rt.code.mentions("ONERR"):
            return evaluate
        state = self.rt.state

        def marking() -> _Value:
            try:
                return evaluate()
            except BasicError as raised:
                if raised.leftover is None:
                    raised.leftover = state.depth + leftover
                raise

        return marking

    def anything(self, node: Node, depth: int) -> Real:
        if isinstance(node, Whole):
            return self.whole(node, depth)
        return self.string(node, depth) if is_string(node) else self.number(node, depth)

    def fault(self, node: Node, depth: int) -> Callable[[], NoReturn]:
        assert isinstance(node, Fault)
        earlier = [self.anything(part, depth) for part in node.after]

        def fail() -> NoReturn:
            for evaluate in earlier:
                evaluate()
            raise BasicError(node.error)

        return self.leaving(depth + (_LEFT_BY_AN_ERROR if node.expected == "a value" else 2), fail)

    def number(self, node: Node, depth: int) -> Real:
        """The working value, with its guard byte."""
        if overflow := self._overflow(node, depth):
            return overflow
        match node:
            case Number(value, spelling):
                self.priced.cost += numeral_cost(spelling)
                return lambda: value
            case Variable() | Element():
                return self._read(node, depth)
            case Group(inner):
                self.charge("parentheses")
                return self.number(inner, depth + _GROUP)
            case Unary(symbol, inner):
                self.charge("unary operator")
                operand = self.number(inner, depth + _OPERATOR)
                return (lambda: -operand()) if symbol == "-" else (lambda: 0.0 if operand() else 1.0)
            case Binary():
                return self.leaving(depth + 7, self._arithmetic(node, depth))
            case Comparison():
                holds = self._comparison(node, depth)
                return lambda: 1.0 if holds() else 0.0
            case Join() | Function() if is_string(node):  # a fault inside it has hidden the mismatch
                return self.string(node, depth)
            case Function():
                return self._function(node, depth, builtins.number(self, node, depth))
            case UserFunction():
                return self.leaving(depth + 7, self._user_function(node, depth))
        return self.fault(node, depth)

    def stored(self, node: Node, depth: int) -> Real:
        """The value, rounded."""
        evaluate = self.number(node, depth)
        return (lambda: rounded(evaluate())) if _has_guard_byte(node) else evaluate

    def condition(self, node: Node, depth: int) -> Real:
        """Like `number`, for when only zero or not matters."""
        return self._comparison(node, depth) if isinstance(node, Comparison) else self.number(node, depth)

    def _read(self, node: Variable | Element, depth: int) -> Real:
        ram, state = self.rt.ram, self.rt.state
        if isinstance(node, Variable) and kind_of(node.key) is Kind.REAL:
            self.charge("variable read")
            slot = self.priced.look_up(self.rt.variables.simple(node.key))

            def read_variable() -> float:
                state.last_variable = address = slot.address
                return load(ram, address)

            return read_variable
        locate = self._source(node, depth)
        if kind_of(node.key if isinstance(node, Variable) else node.array.key) is Kind.REAL:
            return lambda: load(ram, locate())
        self.charge("integer read")
        return lambda: floats.load_integer(ram, locate())

    def _source(self, node: Variable | Element, depth: int) -> Integer:
        """Where a value is read from. Reading does not create a simple variable."""
        self.charge("variable read")
        if isinstance(node, Element):
            return self.leaving(depth + _LEFT_BY_AN_ERROR, self._element(node, depth + _SUBSCRIPT))
        state = self.rt.state
        slot = self.priced.look_up(self.rt.variables.simple(node.key))

        def locate() -> int:
            state.last_variable = address = slot.address
            return address

        return locate

    def target(self, node: Node, depth: int) -> Integer:
        """Where a value is to be put. `depth` is that of the first subscript."""
        if isinstance(node, Element):
            return self.leaving(4, self._element(node, depth))
        if not isinstance(node, Variable):
            return self.fault(node, 2)
        state, address_of = self.rt.state, self.rt.variables.address_of
        slot = self.priced.look_up(self.rt.variables.simple(node.key))

        def locate() -> int:
            state.last_variable = address = slot.address if slot.address != ABSENT else address_of(slot)
            return address

        return locate

    def subscripts(self, node: Element, depth: int) -> list[Integer]:
        self.charge("element")
        self.charge("further subscript", len(node.subscripts) - 1)
        return [self.whole(part, depth + 2 * rank) for rank, part in enumerate(node.subscripts)]

    def _element(self, node: Element, depth: int) -> Integer:
        state, element = self.rt.state, self.rt.variables.element
        slot = self.priced.look_up(self.rt.variables.array(node.array.key))
        size = ELEMENT_SIZES[kind_of(slot.key)]
        subscripts = self.subscripts(node, depth)
        first = subscripts[0]

        def locate_in_a_row() -> int:
            index = first()
            address = slot.address + index * size if index < slot.length else element(slot, [index], size)
            state.last_variable = address
            return address

        def locate() -> int:
            state.last_variable = address = element(slot, [subscript() for subscript in subscripts], size)
            return address

        return locate_in_a_row if len(subscripts) == 1 else locate

    def whole(self, node: Node, depth: int) -> Integer:
        if not isinstance(node, Whole):
            return self.fault(node, depth)
        self.charge("whole number")
        state, operand = self.rt.state, self.number(node.operand, depth)
        lowest, beyond = float(node.allowed.start), float(node.allowed.stop)

        def within_range() -> int:
            state.last_value = value = operand()
            if lowest <= value < beyond:
                return floor(value)
            raise BasicError(Error.ILLEGAL_QUANTITY)

        def address() -> int:
            state.last_value = value = operand()
            if lowest < value < beyond:
                return floor(value) & 0xFFFF
            raise BasicError(Error.ILLEGAL_QUANTITY)

        leftover = max(depth, 2)  # at least the statement's own return address
        return self.leaving(leftover, address if node.allowed == ADDRESS else within_range)

    def _arithmetic(self, node: Binary, depth: int) -> Real:
        self.charge(node.operator)
        bus, operate = self.rt.bus, _ARITHMETIC[node.operator]
        left, right = self.stored(node.left, depth), self.number(node.right, depth + _OPERATOR)
        if node.operator not in ("*", "/", "^"):
            if isinstance(node.right, Number) and self.room is None:
                constant = node.right.value
                return lambda: operate(left(), constant)
            return lambda: operate(left(), right())
        # Their cost depends most on whether an operand is zero, and on how many bytes of a multiplier are.
        nonzero_cost, long_cost = (
            CYCLES[f"{node.operator} of nonzeros"],
            CYCLES[f"{node.operator} by a fraction"],
        )

        def run() -> float:
            first, second = left(), right()
            if first and second:
                bus.cycles += nonzero_cost if (second * 16.0).is_integer() else long_cost
            return operate(first, second)

        return run

    def _comparison(self, node: Comparison, depth: int) -> comparisons.Test:
        if is_string(node.left):
            self.charge("strings compared")
            first, second = self.string(node.left, depth), self.string(node.right, depth + _OPERATOR)
            return comparisons.of_strings(self.rt, node.relation, first, second, node.left)
        self.charge("numbers compared")
        left, right = self.stored(node.left, depth), self.number(node.right, depth + _OPERATOR)
        return comparisons.of_numbers(node.relation, left, right, exact=not _has_guard_byte(node.right))

    def string(self, node: Node, depth: int) -> Integer:
        if overflow := self._overflow(node, depth):
            return overflow
        strings = self.rt.strings
        match node:
            case Text(position, length):
                self.charge("literal")
                return self.leaving(depth + 7, lambda: strings.literal(position, length))
            case Variable() | Element():
                return self._source(node, depth)
            case Group(inner):
                self.charge("parentheses")
                return self.string(inner, depth + _GROUP)
            case Join():
                self.charge("strings joined")
                left = self.string(node.left, depth)
                is_plain = isinstance(node.right, Text | Variable)
                right = self.string(node.right, depth if is_plain else depth + _JOIN)
                right = builtins.warn_of_a_sign(self.rt, node.right, right)
                return self.leaving(depth + 5, lambda: strings.join(left(), right()))
            case Function() if is_string(node):
                return self._function(node, depth, builtins.string(self, node, depth))
        # Only a fault inside it can leave a number where a string belongs.
        return self.number(node, depth)  # type: ignore[return-value]

    def _function(self, node: Function, depth: int, evaluate: Callable[[], _Value]) -> Callable[[], _Value]:
        return self.leaving(depth + _LEFT_BY_AN_ERROR, builtins.warn_of_a_string(self.rt, node, evaluate))

    def _user_function(self, node: UserFunction, depth: int) -> Real:
        rt, ram, state = self.rt, self.rt.ram, self.rt.state
        self.charge("FN")
        self.may_reach_usr |= rt.code.mentions("USR")
        definition = self.target(node.function, depth)
        argument = self.number(node.argument, depth + _USER_ARGUMENT)

        def call() -> float:
            address, value = definition(), argument()
            if not ram[address + 3]:
                raise BasicError(Error.UNDEFD_FUNCTION)
            state.last_variable = parameter = word(ram, address + 2)
            saved = ram[parameter : parameter + 5]
            store(ram, parameter, value)
            body = _function_body(rt, word(ram, address))
            state.depth += depth + _USER_FUNCTION
            state.require(body.stack_needed)
            rt.bus.cycles += body.cost
            result = body.evaluate()
            state.depth -= depth + _USER_FUNCTION
            ram[parameter : parameter + 5] = saved
            return result

        return call


def _function_body(rt: Runtime, address: int) -> Formula:
    if address not in rt.code.formulas:
        rt.code.depend_on(address, statement_end(rt.ram, address) + 1)
        formula = rt.code.formulas[address] = Formula()
        formula.evaluate = Compiler(rt, formula).number(parse_function_body(rt.ram, address), 0)
    return rt.code.formulas[address]
