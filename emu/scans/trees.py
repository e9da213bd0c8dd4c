"""Answers questions about the parser's trees."""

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
from emu.scans.source import SourceLine

JUMPS = ("GOTO", "GOSUB", "RUN", "ON GOTO", "ON GOSUB", "ONERR")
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


class Step(NamedTuple):
    line: SourceLine
    statement: Statement
    action: Action


def nodes(roots: Iterable[Node]) -> Iterator[Node]:
    waiting = list(roots)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)[::-1]


def first_fault(statement: Statement) -> Fault | None:
    arguments = (argument for action in statement.actions for argument in action.arguments)
    return next((node for node in nodes(arguments) if isinstance(node, Fault)), None)


def steps(lines: Iterable[SourceLine]) -> list[Step]:
    """List every action of the statements that are well formed and can be reached."""
    return [
        Step(line, statement, action)
        for line in lines
        for statement in line.live_statements
        if not first_fault(statement)
        for action in statement.actions
    ]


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


def uses(action: Action) -> Iterator[Use]:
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
