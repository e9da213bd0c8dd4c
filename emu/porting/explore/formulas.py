"""Works out the values of a listing's expressions from RAM without disturbing the machine.

The results only steer the search, so Python's own arithmetic is near enough. It must be the same on every
computer, which rules out the `math` module's functions.
"""

import operator
from collections.abc import Callable
from struct import error as StructError
from typing import Any

from emu.applesoft import floats, functions, syntax
from emu.applesoft.errors import BasicError
from emu.applesoft.memory import ARRAYS, FREE_SPACE, VARIABLES, word
from emu.applesoft.model import Site
from emu.applesoft.names import ELEMENT_SIZES, Kind, kind_of
from emu.applesoft.readout import VARIABLE_SIZE, array_headers, value_at

Formula = Callable[[], Any]

# What a formula may raise, for a division by zero, say, or an array that does not exist yet.
FAILURES = (ArithmeticError, LookupError, ValueError, TypeError, StructError, BasicError)

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": functions.power,
    "INT": lambda x: x // 1,
    "ABS": abs,
    "SGN": lambda x: (x > 0) - (x < 0),
    "SQR": functions.sqr,
    "LEN": len,
    "ASC": lambda text: ord(text[0]),
    "VAL": float,
    "CHR$": lambda code: chr(int(code) & 0x7F),
    "LEFT$": lambda text, count: text[: int(count)],
    "RIGHT$": lambda text, count: text[-int(count) :],
    "MID$": lambda text, start, count=255: text[int(start) - 1 :][: int(count)],
}


def formula(node: syntax.Node, site: Site, memory: bytearray) -> Formula | None:
    """Make a function that gives an expression's present value. There is none for RND, PEEK, FN and such."""
    match node:
        case syntax.Number(value):
            return lambda: value
        case syntax.Text():
            text = site.text(node)
            return lambda: text
        case syntax.Variable(key):
            return _variable(key, memory)
        case syntax.Group(inner) | syntax.Whole(inner):
            return formula(inner, site, memory)
        case syntax.Element(array, operands):
            operation: Callable[..., Any] | None = _element(array.key, memory)
        case syntax.Unary("-", operand):
            operation, operands = operator.neg, (operand,)
        case syntax.Binary(symbol, left, right):
            operation, operands = _OPERATIONS.get(symbol), (left, right)
        case syntax.Join(left, right):
            operation, operands = operator.add, (left, right)
        case syntax.Function(keyword, operands):
            operation = _OPERATIONS.get(keyword)
        case _:
            return None
    parts = [part for operand in operands if (part := formula(operand, site, memory))]
    return _applied(operation, parts) if operation and len(parts) == len(operands) else None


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
        start, end = word(memory, VARIABLES), word(memory, ARRAYS)
        found = memory.find(name, start, end)
        while found >= 0 and (found - start) % VARIABLE_SIZE:
            found = memory.find(name, found + 1, end)
        return unset if found < 0 else read(memory, found + len(name))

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
