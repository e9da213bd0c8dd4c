"""Pieces of Python: expressions that know their precedence and type, conditions, and strings."""

import json
import re
from collections.abc import Iterable
from enum import Enum, IntEnum
from typing import NamedTuple

_LONGEST_LITERAL = 60  # a longer one is cut in pieces, which the formatter joins again where they fit


class Level(IntEnum):
    """How tightly an expression binds."""

    OR = 0
    AND = 1
    NOT = 2
    COMPARISON = 3
    BITS = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    POWER = 8
    ATOM = 9


class Type(Enum):
    INT = "int"
    FLOAT = "float"
    STR = "str"
    REAL = "Real"


class Code(NamedTuple):
    text: str
    type: Type
    level: Level = Level.ATOM

    def at(self, level: int) -> str:
        """Return the text, in brackets unless it binds at least so tightly."""
        return self.text if self.level >= level else f"({self.text})"

    @property
    def constant(self) -> int | None:
        return int(self.text) if re.fullmatch(r"-?\d+", self.text) else None

    def plus(self, amount: int) -> "Code":
        """Add a whole number to one, folding it into any that is there."""
        if self.constant is not None:
            return whole(self.constant + amount)
        start = self.at(Level.SUM)
        if self.level is Level.SUM and (found := re.fullmatch(r"(.*) ([-+]) (\d+)", self.text)):
            start, amount = found[1], amount + int(found[2] + found[3])
        if not amount and start == self.at(Level.SUM):
            return self
        return Code(start + f" {'-+'[amount > 0]} {abs(amount)}" * bool(amount), self.type, Level.SUM)


def whole(number: int) -> Code:
    return Code(str(number), Type.INT, Level.ATOM if number >= 0 else Level.SIGN)


def call(name: str, result: Type, *arguments: Code) -> Code:
    return Code(f"{name}({', '.join(each.text for each in arguments)})", result)


class Test(NamedTuple):
    """A condition, with its opposite."""

    text: str
    level: Level
    opposite_text: str
    opposite_level: Level

    @property
    def opposite(self) -> "Test":
        return Test(*self[2:], *self[:2])

    def joined(self, word: str, other: "Test") -> "Test":
        """Join two with "and" or "or"."""

        def join(word: str, *tests: Test) -> tuple[str, Level]:
            level = Level.AND if word == "and" else Level.OR
            parts = (it.text if it.level == level or it.level > Level.AND else f"({it.text})" for it in tests)
            return _chained(f" {word} ".join(parts)), level

        return Test(
            *join(word, self, other), *join("or" if word == "and" else "and", self.opposite, other.opposite)
        )


def _chained(text: str) -> str:
    """Write `1 <= a <= 5` for `a >= 1 and a <= 5`, and `a in (1, 5)` for `a == 1 or a == 5`."""
    for sign, word, within in (("==", "or", "in"), ("!=", "and", "not in")):
        test = rf'(?:{sign} (-?\d+|"\w*")|{within} \(([-\w", ]+)\))'
        if found := re.fullmatch(rf"([a-z]\w*) {test} {word} \1 {test}", text):
            return f"{found[1]} {within} ({', '.join(filter(None, found.groups()[1:]))})"
    found = re.fullmatch(r"([a-z]\w*) >(=?) (-?\w+) and \1 <(=?) (-?\w+)", text)
    return "{2} <{1} {0} <{3} {4}".format(*found.groups()) if found else text


_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}


def compared(left: str, sign: str, right: str) -> Test:
    return Test(
        f"{left} {sign} {right}", Level.COMPARISON, f"{left} {_OPPOSITES[sign]} {right}", Level.COMPARISON
    )


def truth_of(text: str, level: Level = Level.ATOM) -> Test:
    return Test(text, level, f"not {text if level >= Level.NOT else f'({text})'}", Level.NOT)


def quoted(text: str) -> str:
    """Write a string as a literal. Whatever it holds stays text."""
    return (
        json.dumps(text).replace("\\u0007", "\\a").replace("\\u00", "\\x") if "\\" not in text else repr(text)
    )


def interpolated(parts: Iterable[str | Code]) -> Code:
    """Join text and values, as an f-string where Python 3.11 allows that."""
    merged: list[str | Code] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        elif part != "":
            merged.append(part)
    values = [part for part in merged if isinstance(part, Code)]
    if len(merged) == len(values) == 1 and values[0].type is Type.STR:
        return values[0]
    if any(re.search(r"['\\#{}]", value.text) for value in values):
        strings = (quoted(it) if isinstance(it, str) else _as_string(it) for it in merged)
        return Code(" + ".join(strings), Type.STR, Level.SUM)
    pieces: list[list[str | Code]] = [[]]
    for word in (each for part in merged for each in _words(part)):
        if sum(len(it if isinstance(it, str) else it.text) for it in (*pieces[-1], word)) > _LONGEST_LITERAL:
            pieces.append([])
        pieces[-1].append(word)
    return Code(" ".join(_literal(piece) for piece in pieces if piece) or '""', Type.STR)


def _as_string(value: Code) -> str:
    return value.at(Level.PRODUCT) if value.type is Type.STR else f"str({value.text})"


def _words(part: str | Code) -> list[str] | list[Code]:
    return re.findall(r"[^ \n]{1,40}[ \n]?|[ \n]", part) if isinstance(part, str) else [part]


def _literal(piece: list[str | Code]) -> str:
    if all(isinstance(part, str) for part in piece):
        return quoted("".join(map(str, piece)))
    parts = (_escaped(it) if isinstance(it, str) else "{" + it.text.replace('"', "'") + "}" for it in piece)
    return f'f"{"".join(parts)}"'


def _escaped(text: str) -> str:
    characters = ("\\\\" if each == "\\" else quoted(each)[1:-1] for each in text)
    return "".join(characters).replace("{", "{{").replace("}", "}}")
