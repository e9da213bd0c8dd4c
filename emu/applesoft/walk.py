"""Walks the parser's trees, to say what a statement reads, sets and jumps to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from emu.applesoft.syntax import (
    Action,
    Element,
    Fault,
    Group,
    LineNumber,
    Node,
    Number,
    Statement,
    Unary,
    UserFunction,
    Variable,
    Whole,
    children,
)

JUMPS = ("GOTO", "GOSUB", "RUN", "ON GOTO", "ON GOSUB", "ONERR")
LEAVES_THE_LINE = ("GOTO", "RETURN", "END", "RUN", "RESUME")  # not even CONT runs what follows these
SETS_ITS_FIRST = ("LET", "FOR", "READ", "GET", "REPLY")

Identity = tuple[int, bool]  # a name's key, and whether it is an array's


class Use(NamedTuple):
    """Records one appearance of a variable, an array or a function."""

    variable: Variable
    subscripts: int
    role: str  # "read", "set", or "named" as by DIM and NEXT
    verb: str

    @property
    def identity(self) -> Identity:
        return self.variable.key, self.subscripts > 0

    @property
    def label(self) -> str:
        return self.variable.name + "()" * bool(self.subscripts)


def nodes(roots: Iterable[Node]) -> Iterator[Node]:
    """Yield each node and all that are below it, from left to right."""
    waiting = list(roots)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)[::-1]


def identity(node: Node) -> Identity | None:
    match node:
        case Variable(key) | Element(Variable(key)):
            return key, isinstance(node, Element)
    return None


def first_fault(statement: Statement) -> Fault | None:
    arguments = (argument for action in statement.actions for argument in action.arguments)
    return next((node for node in nodes(arguments) if isinstance(node, Fault)), None)


def is_variable(node: Node, key: int) -> bool:
    return isinstance(node, Variable) and node.key == key


def targets(action: Action) -> list[int]:
    """List the numbers of the lines that an action may go to."""
    numbers = [node.number for node in action.arguments if isinstance(node, LineNumber)]
    return numbers if action.verb in JUMPS else []


def constant(node: Node) -> float | None:
    """Return the value of a number that is written out, with or without a sign and brackets."""
    match node:
        case Number(value):
            return value
        case Group(inner) | Whole(inner):
            return constant(inner)
        case Unary("-", inner) if (magnitude := constant(inner)) is not None:
            return -magnitude
    return None


def is_an_odd_fraction(node: Node) -> bool:
    """Say whether this is a number such as .45, which Applesoft and doubles round differently."""
    return isinstance(node, Number) and bool(node.value * 256 % 1)


def is_never_true(action: Action) -> bool:
    """Say whether this is `IF 0`, which programmers use to switch off the rest of a line."""
    return action.verb == "IF" and constant(action.arguments[0]) == 0


def uses(action: Action) -> Iterator[Use]:
    """Yield each appearance of a variable, an array or a function in an action."""
    verb = action.verb
    targets = 2 if verb == "DEF" else 1 if verb in (*SETS_ITS_FIRST, "DIM", "NEXT") else 0
    for index, argument in enumerate(action.arguments):
        for node in nodes([argument]):
            role = "read"
            if node is argument and index < targets:
                role = "named" if verb in ("DIM", "NEXT") else "set"
            if isinstance(node, Variable):
                yield Use(node, 0, role, verb)
            elif isinstance(node, Element):
                yield Use(node.array, len(node.subscripts), role, verb)
            elif isinstance(node, UserFunction):
                yield Use(node.function, 0, role, verb)
