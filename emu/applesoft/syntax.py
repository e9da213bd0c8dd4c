"""The tree that the parser makes of a statement, for the interpreter to run and the checker to read.

Applesoft does everything that comes before a mistake, so bad syntax is no exception here: it is a Fault
in the tree, at the point where evaluation would meet it. Positions are indexes into the parsed bytes.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from emu.applesoft.errors import Error
from emu.applesoft.names import Kind, kind_of

if not TYPE_CHECKING:  # until it is defined below; in quotes, it would add a twentieth to the time to start
    Node = object

GREATER, EQUAL, LESS = 1, 2, 4
GARBLED = "GARBLED$"  # the keyword of a Function that stands for arithmetic on a string, as in NOT A$ = "Y"


class Number(NamedTuple):
    value: float
    spelling: bytes
    position: int


class Text(NamedTuple):
    """A string literal, without its quotes."""

    position: int
    length: int


class LineNumber(NamedTuple):
    number: int
    position: int
    digits: int


class Variable(NamedTuple):
    key: int
    name: str  # as written
    position: int


class Element(NamedTuple):
    array: Variable
    subscripts: tuple[Node, ...]


class Group(NamedTuple):
    """Parentheses."""

    inner: Node


class Unary(NamedTuple):
    operator: str
    operand: Node


class Binary(NamedTuple):
    operator: str
    left: Node
    right: Node


class Join(NamedTuple):
    """`+` between strings."""

    left: Node
    right: Node


class Comparison(NamedTuple):
    relation: int  # GREATER, EQUAL and LESS, ORed
    left: Node
    right: Node


class Function(NamedTuple):
    keyword: str
    arguments: tuple[Node, ...]
    end: int


class UserFunction(NamedTuple):
    function: Variable
    argument: Node


class Whole(NamedTuple):
    """A number that is rounded down, and is an ILLEGAL QUANTITY outside `allowed`."""

    operand: Node
    allowed: range
    position: int


class Fault(NamedTuple):
    """An error, raised once the nodes in `after` have been evaluated. Nothing beyond it is parsed."""

    error: Error
    position: int
    expected: str  # for people: "a number", "')'"
    after: tuple[Node, ...] = ()


Node: TypeAlias = (
    Number
    | Text
    | LineNumber
    | Variable
    | Element
    | Group
    | Unary
    | Binary
    | Join
    | Comparison
    | Function
    | UserFunction
    | Whole
    | Fault
)

BYTE = range(256)
SUBSCRIPT = range(32768)
ADDRESS = range(-65536, 65536)


class Action(NamedTuple):
    """One thing that a statement does. Most statements are one action, whose verb is the keyword.

    The others, with their arguments:

    - LET (target, value), whether or not the word is there
    - PRINT (value), TAB( and SPC( (count), COMMA, NEWLINE: one for each item of a PRINT
    - IF (condition), then the actions after THEN. A bare line number there is a GOTO
    - FOR (variable, start, limit[, step])
    - NEXT ([variable]) and DIM (target): one for each name
    - START READ, then READ (target) for each name, then END READ; GET likewise
    - INPUT ([prompt]), then REPLY (target) for each name, then END INPUT
    - ON GOTO and ON GOSUB (selector, line...); ONERR (line)
    - DEF (function, parameter, body)
    - HPLOT (x, y), and HPLOT TO (x, y) for each TO
    - FAIL (fault)

    A Fault can stand in for any argument, and those after it are then Faults too, or missing.
    """

    verb: str
    arguments: tuple[Node, ...]
    position: int
    end: int


class Statement(NamedTuple):
    actions: tuple[Action, ...]
    position: int
    stop: int  # where Applesoft looks for the next colon or zero; anything else there is a SYNTAX error
    end: int  # the colon or zero that ends it
    fault: Fault | None = None  # where parsing stopped. One in the body of a DEF does not count


def is_string(node: Node) -> bool:
    match node:
        case Text() | Join():
            return True
        case Variable(key) | Element(Variable(key)):
            return kind_of(key) is Kind.STRING
        case Group(inner):
            return is_string(inner)
        case Function(keyword):
            return keyword.endswith("$")
    return False


def kind_of_target(node: Node) -> Kind:
    match node:
        case Variable(key) | Element(Variable(key)):
            return kind_of(key)
    return Kind.REAL


def children(node: Node) -> tuple[Node, ...]:
    """Return the nodes that are evaluated for this one, in order."""
    match node:
        case Element(_, nodes) | Function(_, nodes) | Fault(after=nodes):
            return nodes
        case Group(inner) | Unary(_, inner) | UserFunction(_, inner) | Whole(inner):
            return (inner,)
        case Binary(_, left, right) | Comparison(_, left, right) | Join(left, right):
            return left, right
    return ()
