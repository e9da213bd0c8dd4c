"""Works out the values of a listing's expressions from RAM, without disturbing the machine.

The results must be the same on every computer, which rules out the `math` module's functions.
"""

import operator
from collections.abc import Callable, Mapping
from struct import error as StructError
from typing import Any, NamedTuple

from emu.applesoft import floats, functions, numerals, syntax
from emu.applesoft.errors import BasicError
from emu.applesoft.memory import ARRAYS, FREE_SPACE, RND_SEED
from emu.applesoft.model import Program, Site
from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.readout import array_headers, find_variable, value_at
from emu.applesoft.walk import constant
from emu.peripherals.draws import Draws

Formula = Callable[[], Any]

# What a formula may raise, for a division by zero, say, or an array that does not exist yet.
FAILURES = (ArithmeticError, LookupError, ValueError, TypeError, StructError, BasicError)

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<=>": lambda left, right: (left > right) - (left < right),
    "AND": lambda left, right: float(bool(left and right)),
    "OR": lambda left, right: float(bool(left or right)),
    "NOT": lambda x: float(not x),
    "INT": lambda x: x // 1,
    "ABS": abs,
    "SGN": lambda x: float((x > 0) - (x < 0)),
    "LEN": lambda text: float(len(text)),
    "ASC": lambda text: float(ord(text[0])),
    "VAL": lambda text: numerals.scan_number(text.encode() + b"\0", 0)[0],
    "STR$": numerals.format_number,
    "CHR$": lambda code: chr(int(code) & 0x7F),
    "LEFT$": lambda text, count: text[: int(count)],
    "RIGHT$": lambda text, count: text[-int(count) :],
    "MID$": lambda text, start, count=255: text[int(start) - 1 :][: int(count)],
    "^": functions.power,
    **{name.upper(): getattr(functions, name) for name in ("sqr", "log", "exp", "sin", "cos", "tan", "atn")},
}
_RELATIONS = syntax.EQUAL, syntax.GREATER, syntax.LESS  # by the result of comparing


def _tidied(number: Any) -> Any:
    return float(f"{number:.9g}") if isinstance(number, float) else number


def _in_applesoft(operation: Callable[[float, float], float]) -> Callable[[Any, Any], Any]:
    return lambda left, right: operation(floats.rounded(left), right)


class Arithmetic(NamedTuple):
    operations: Mapping[str, Callable[..., Any]]
    read: Callable[[Any], Any] | None = None  # changes each value that comes from a constant or a variable


QUICK = Arithmetic(_OPERATIONS)  # near enough to steer a search
_EXACT = {"+": floats.add, "-": floats.subtract, "*": floats.multiply, "/": floats.divide}
_EXACT |= {"^": functions.power, "<=>": floats.compare}
APPLESOFT = Arithmetic(_OPERATIONS | {name: _in_applesoft(each) for name, each in _EXACT.items()})
# As a port with doubles has it, supposing that each number is just what it prints as.
DOUBLES = Arithmetic(_OPERATIONS | {"^": operator.pow, "SQR": lambda x: x**0.5}, _tidied)


class Formulas:
    def __init__(
        self, program: Program, draws: Draws, memory: bytearray, arithmetic: Arithmetic = QUICK
    ) -> None:
        self._draws, self._memory, (self._operations, self._read) = draws, memory, arithmetic
        self._definitions = {key: sites[0] for key, sites in program.definitions.items() if len(sites) == 1}
        self._arguments: dict[int, Formula] = {}  # of the functions that are being made into formulas
        self._site: Site | None = None
        self._places: dict[int, int] = {}  # of the draws of that site, by the id of each one's node

    def of(self, node: syntax.Node, site: Site) -> Formula | None:
        """Make a function for an expression's value as its statement begins. PEEK and such have none."""
        if site is not self._site:
            drawing = (each for each in site.nodes() if self._is_a_draw(each))
            self._site, self._places = site, {id(each): place for place, each in enumerate(drawing, 1)}
        return self._of(node, site, 1)

    def draws_of(self, site: Site) -> int:
        """Count the random numbers that a statement draws."""
        return 0 if site.verb == "DEF" else sum(map(self._is_a_draw, site.nodes()))

    def _is_a_draw(self, node: syntax.Node) -> bool:
        if isinstance(node, syntax.UserFunction):
            return bool((site := self._definitions.get(node.function.key)) and site.calls("RND"))
        return (
            isinstance(node, syntax.Function) and node.keyword == "RND" and constant(node.arguments[0]) != 0
        )

    def _of(self, node: syntax.Node, site: Site, place: int) -> Formula | None:
        place, operations, memory = self._places.get(id(node), place), self._operations, self._memory
        match node:
            case syntax.Number(value):
                return self._as_read(lambda: value)
            case syntax.Text():
                text = site.text(node)
                return lambda: text
            case syntax.Variable(key):
                return self._arguments.get(key) or self._as_read(_variable(key, memory))
            case syntax.Group(inner) | syntax.Whole(inner):
                return self._of(inner, site, place)
            case syntax.Function("RND") if self._is_a_draw(node):
                return lambda: self._draws.peek(place)
            case syntax.Function("RND"):
                return lambda: floats.load(memory, RND_SEED)
            case syntax.UserFunction(name, argument):
                return self._call(name.key, self._of(argument, site, place), place)
            case syntax.Element(array):
                operation: Callable[..., Any] | None = _element(array.key, memory)
            case syntax.Comparison(relation, left):
                order = (_OPERATIONS if syntax.is_string(left) else operations)["<=>"]

                def operation(left: Any, right: Any) -> float:
                    return float(bool(relation & _RELATIONS[order(left, right)]))

            case syntax.Unary("-"):
                operation = operator.neg
            case syntax.Join():
                operation = operator.add
            case syntax.Unary(name) | syntax.Binary(name) | syntax.Function(name):
                operation = operations.get(name)
            case _:
                return None
        operands = syntax.children(node)
        parts = [part for operand in operands if (part := self._of(operand, site, place))]
        if not operation or len(parts) < len(operands):
            return None
        return (
            self._as_read(_applied(operation, parts))
            if isinstance(node, syntax.Element)
            else _applied(operation, parts)
        )

    def _as_read(self, formula: Formula) -> Formula:
        return _applied(self._read, [formula]) if self._read else formula

    def _call(self, key: int, argument: Formula | None, place: int) -> Formula | None:
        if not argument or not (site := self._definitions.pop(key, None)):  # it may call itself
            return None
        _, parameter, body = site.actions[0].arguments
        outer = self._arguments
        self._arguments = outer | (
            {parameter.key: argument} if isinstance(parameter, syntax.Variable) else {}
        )
        formula = self._of(body, site, place)
        self._arguments, self._definitions[key] = outer, site
        return formula


def _applied(operation: Callable[..., Any], parts: list[Formula]) -> Formula:
    match parts:
        case [only]:
            return lambda: operation(only())
        case [left, right]:
            return lambda: operation(left(), right())
    return lambda: operation(*[part() for part in parts])


def _reader(kind: Kind, memory: bytearray) -> Callable[[bytearray, int], Any]:
    return floats.load if kind is Kind.REAL else lambda _, address: value_at(memory, address, kind)


def _variable(key: int, memory: bytearray) -> Formula:
    name, read = key.to_bytes(2), _reader(kind_of(key), memory)
    unset = "" if kind_of(key) is Kind.STRING else 0.0

    def value() -> Any:
        return read(memory, address) if (address := find_variable(memory, name)) else unset

    return value


def _element(key: int, memory: bytearray) -> Callable[..., Any]:
    read, size = _reader(kind_of(key), memory), ELEMENT_SIZES[kind_of(key)]
    headers = {}  # by where the arrays start and end, since each new variable moves them

    def value(*subscripts: float) -> Any:
        layout = bytes(memory[ARRAYS : FREE_SPACE + 2])
        if layout not in headers:
            headers[layout] = list(array_headers(memory, key))
        _, extents, elements = headers[layout][0]
        offset = 0
        for subscript, extent in zip(subscripts[::-1], extents[::-1], strict=True):
            offset = offset * extent + int(subscript)
        return read(memory, elements + offset * size)

    return value
