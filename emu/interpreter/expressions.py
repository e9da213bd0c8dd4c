"""Turns the tree of an expression into a closure that evaluates it.

`Compiler._meaning` is the evaluator. Each kind of node becomes a small function that calls those of its
children. A number's closure returns a float, and a string's returns the address of its descriptor.
"""

from collections.abc import Callable
from math import inf
from typing import Any, NoReturn

from emu.applesoft import floats, functions
from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import load, rounded, store
from emu.applesoft.memory import word
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.parser import parse_function_body, statement_end
from emu.applesoft.syntax import (
    GARBLED,
    Action,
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
    kind_of_target,
)
from emu.interpreter import builtins, comparisons, costs, operands, quirks
from emu.interpreter.runtime import Runtime
from emu.interpreter.stack import StackPlan
from emu.interpreter.steps import Evaluate, Formula, Integer, Priced
from emu.interpreter.variables import Slot

_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": floats.add,
    "-": floats.subtract,
    "*": floats.multiply,
    "/": floats.divide,
    "^": functions.power,
    "AND": lambda left, right: 1.0 if left and right else 0.0,
    "OR": lambda left, right: 1.0 if left or right else 0.0,
}


class Compiler:
    """Compiles the expressions of one action, and adds what they cost to `priced`."""

    def __init__(self, rt: Runtime, priced: Priced, action: Action, room: int | None = None) -> None:
        self.rt = rt
        self.priced = priced
        self.plan = StackPlan(rt.stack, action, rt.code.source.traps_errors, room)
        self.usr_calls = 0.0  # at most

    def value(self, node: Node) -> Callable[[], Any]:
        """Compile an expression. A number keeps its guard byte, the eight extra bits of a working value."""
        return self._accounted_for(node, self._meaning(node))

    def _meaning(self, node: Node) -> Callable[[], Any]:
        strings = self.rt.strings
        match node:
            case Number(constant):
                return lambda: constant
            case Text(position, length):
                return lambda: strings.literal(position, length)
            case Variable() | Element():
                return self._read(node)
            case Group(inner):
                return self.value(inner)
            case Unary(symbol, inner):
                operand = self.value(inner)
                return (lambda: -operand()) if symbol == "-" else (lambda: 0.0 if operand() else 1.0)
            case Binary(symbol, first, second):
                operate = costs.charging(self.rt.bus, symbol, _OPERATORS[symbol])
                left, right = self.stored(first), self.value(second)
                if isinstance(second, Number) and self.plan.is_roomy:  # which saves a call
                    constant = second.value
                    return lambda: operate(left(), constant)
                return lambda: operate(left(), right())
            case Join(first, second):
                head, tail = self.value(first), self.value(second)
                return lambda: strings.join(head(), tail())
            case Comparison():
                holds = self._comparison(node)
                return lambda: 1.0 if holds() else 0.0
            case Whole(inner, allowed):
                return operands.whole_number(self.rt, self.value(inner), allowed)
            case Function():
                return self._built_in(node)
            case UserFunction():
                return self._user_function(node)
        return self._failure(node)

    def _accounted_for(self, node: Node, evaluate: Callable[[], Any]) -> Callable[[], Any]:
        """Add all that is not meaning: the node's cost, its use of the stack, and any warning."""
        self.priced.cost += costs.of_node(node)
        return self.plan.checked(node, quirks.with_warning(self.rt, node, evaluate))

    def stored(self, node: Node) -> Evaluate:
        """Compile a number that is rounded to the 32 bits of a variable."""
        evaluate = self.value(node)
        return (lambda: rounded(evaluate())) if _has_guard_byte(node) else evaluate

    def whole(self, node: Node) -> Integer:
        """Compile an argument that must be a whole number."""
        return self.value(node) if isinstance(node, Whole) else self.fault(node)

    def condition(self, node: Node) -> Evaluate:
        """Compile an expression of which it only matters whether it is zero."""
        if isinstance(node, Comparison):
            return self._accounted_for(node, self._comparison(node))
        if is_string(node):
            return quirks.string_as_condition(self.rt.state, self.value(node))
        return self.value(node)

    def fault(self, node: Node) -> Callable[[], NoReturn]:
        """Compile a mistake that stands where no expression has begun."""
        return self.plan.marked(node, self._failure(node))

    def _failure(self, node: Node) -> Callable[[], NoReturn]:
        """Applesoft evaluates all that comes before a mistake, and only then reports it."""
        assert isinstance(node, Fault)
        earlier = [self.value(part) for part in node.after]

        def fail() -> NoReturn:
            for evaluate in earlier:
                evaluate()
            raise BasicError(node.error)

        return fail

    def target(self, node: Node) -> Integer:
        """Compile the search for a variable or an element, which creates it if need be."""
        if isinstance(node, Variable):
            return operands.created_variable(self.rt, self._slot(node))
        return self.plan.marked(node, self._element(node)) if isinstance(node, Element) else self.fault(node)

    def destination(self, node: Node) -> Integer:
        """Compile the search for a variable or an element that is about to be given a value."""
        if isinstance(node, Variable):
            return operands.assigned_variable(self.rt, self._slot(node))
        return quirks.leaving_target(self.rt.state, self.target(node))

    def subscripts(self, node: Element) -> list[Integer]:
        self.priced.cost += costs.of_subscripts(node)
        return [self.whole(part) for part in node.subscripts]

    def _slot(self, node: Variable) -> Slot:
        return self.priced.look_up(self.rt.variables.simple(node.key))

    def _element(self, node: Element) -> Integer:
        slot = self.priced.look_up(self.rt.variables.array(node.array.key))
        match node.subscripts:
            case [Whole(index, allowed)] if not self.rt.code.source.traps_errors:
                self.priced.cost += costs.of_subscripts(node) + costs.of_node(node.subscripts[0])
                return operands.element_of_a_row(self.rt, slot, self.value(index), allowed)
        return operands.element(self.rt, slot, self.subscripts(node))

    def _read(self, node: Variable | Element) -> Callable[[], Any]:
        rt, ram = self.rt, self.rt.ram
        if isinstance(node, Variable) and kind_of(node.key) is Kind.REAL:
            return operands.real_variable(rt, self._slot(node))
        locate = (
            operands.variable(rt, self._slot(node)) if isinstance(node, Variable) else self._element(node)
        )
        if is_string(node):
            return locate
        fetch = load if kind_of_target(node) is Kind.REAL else floats.load_integer
        return lambda: fetch(ram, locate())

    def _comparison(self, node: Comparison) -> comparisons.Test:
        if is_string(node.left):
            first = quirks.left_of_a_comparison(self.rt, node.left, self.value(node.left))
            return comparisons.of_strings(self.rt.strings, node.relation, first, self.value(node.right))
        left, right = self.stored(node.left), self.value(node.right)
        return comparisons.of_numbers(node.relation, left, right, exact=not _has_guard_byte(node.right))

    def _built_in(self, node: Function) -> Callable[[], Any]:
        arguments = [self.value(argument) for argument in node.arguments]
        self.usr_calls += node.keyword == "USR"
        if node.keyword == GARBLED:
            return quirks.garbled(self.rt, arguments)
        return builtins.function(self.rt, node, arguments)

    def _user_function(self, node: UserFunction) -> Evaluate:
        """A function is a variable that holds the addresses of its formula and of its parameter."""
        rt, ram, held = self.rt, self.rt.ram, self.plan.held_by_a_call(node)
        definition, argument = self.target(node.function), self.value(node.argument)
        self.usr_calls += inf if rt.code.source.calls_usr else 0

        def call() -> float:
            address, value = definition(), argument()
            if not ram[address + 3]:
                raise BasicError(Error.UNDEFD_FUNCTION)
            parameter = quirks.leave_variable(rt.state, word(ram, address + 2))
            saved = ram[parameter : parameter + 5]
            store(ram, parameter, value)
            result = rt.evaluate(_function_body(rt, word(ram, address)), held)
            ram[parameter : parameter + 5] = saved
            return result

        return call


def formula(rt: Runtime, node: Node, is_target: bool = False) -> Formula:
    """Compile an expression, or the search for a variable, that belongs to no statement."""
    compiled = Formula()
    compiler = Compiler(rt, compiled, Action("TARGET" if is_target else "VALUE", (node,), 0, 0))
    compiled.evaluate = compiler.target(node) if is_target else compiler.value(node)
    compiled.stack_needed = compiler.plan.needed
    return compiled


def _function_body(rt: Runtime, address: int) -> Formula:
    if address not in rt.code.formulas:
        rt.code.depend_on(address, statement_end(rt.ram, address) + 1)
        rt.code.formulas[address] = formula(rt, parse_function_body(rt.ram, address))
    return rt.code.formulas[address]


def _has_guard_byte(node: Node) -> bool:
    """Say whether rounding could change a value."""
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
