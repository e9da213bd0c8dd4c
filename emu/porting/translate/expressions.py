"""Writes Applesoft's expressions as Python."""

from collections.abc import Iterator

from emu.applesoft import floats, syntax
from emu.applesoft.model import Site
from emu.applesoft.numerals import as_typed
from emu.applesoft.spans import ANY, Span, exactly
from emu.applesoft.syntax import (
    Binary,
    Comparison,
    Element,
    Function,
    Group,
    Node,
    Number,
    Unary,
    UserFunction,
    Variable,
    Whole,
)
from emu.applesoft.tokens import detokenize
from emu.applesoft.walk import Identity, constant, identity, nodes
from emu.porting.translate.code import (
    Code,
    Level,
    Test,
    Type,
    call,
    compared,
    interpolated,
    quoted,
    truth_of,
    whole,
)
from emu.porting.translate.kinds import Kinds
from emu.porting.translate.names import Names

_SIGNS = {1: ">", 2: "==", 3: ">=", 4: "<", 5: "!=", 6: "<="}
_MATHS = {"SQR": "sqrt", "LOG": "log", "EXP": "exp", "SIN": "sin", "COS": "cos", "TAN": "tan", "ATN": "atan"}
_KEY_COUNTER = "time.monotonic_ns() // 1000 % 256"
_PEEKS = {36: "screen.column", 37: "screen.row", 49152: "keyboard()", 49168: "clear_key()", 222: "trap.code"}
_PEEKS |= {218: "trap.line % 256", 219: "trap.line // 256", 78: _KEY_COUNTER, 79: _KEY_COUNTER}


class UntranslatableError(Exception):
    """A statement needs something that a port cannot have. The message says what."""


class Expressions:
    """Translates the expressions of one statement."""

    def __init__(self, site: Site, kinds: Kinds, names: Names, parameter: Identity | None = None) -> None:
        """In the formula of a DEF, nothing is known about the `parameter` or any other value."""
        self._site, self._kinds, self._names, self._parameter = site, kinds, names, parameter
        self._reach, self.is_exact = kinds.reach, kinds.is_exact
        self._is_strict = bool(self._reach.flow.handlers)  # the program may count on its errors

    def span(self, node: Node) -> Span:
        if self._is_known:
            return self._reach.value(node, self._site)
        return ANY if (number := constant(node)) is None else exactly(number)

    def address(self, node: Node) -> int | None:
        only = self.span(node).only
        return None if only is None else int(only) % 0x10000

    def has_effects(self, node: Node) -> bool:
        """Say whether working something out draws a random number or reads the keyboard."""
        inside = nodes([node, *(body for _, body in definitions_used([node], self._kinds))])
        return any(isinstance(each, Function) and each.keyword in ("RND", "PEEK") for each in inside)

    def value(self, node: Node) -> Code:
        match node:
            case Number():
                return self._number(node)
            case syntax.Text() | syntax.Join():
                return interpolated(self.pieces(node))
            case Variable():
                name = node.key, False
                return Code(
                    self._names[name],
                    self._kinds.fraction if name == self._parameter else self._kinds.of(name),
                )
            case Element(array, subscripts):
                indexes = "".join(f"[{self.index(each).text}]" for each in subscripts)
                return Code(self._names[array.key, True] + indexes, self._kinds.of((array.key, True)))
            case Group(inner):
                return self.value(inner)
            case Whole(inner):
                return self.floor(inner)
            case Unary("-", inner):
                operand = self.value(inner)
                return Code(f"-{operand.at(Level.POWER)}", operand.type, Level.SIGN)
            case Comparison() | Unary("NOT") | Binary("AND" | "OR"):
                return Code(f"int({self.test(node, is_bool=True).text})", Type.INT)
            case Binary():
                return self._arithmetic(node)
            case UserFunction(function, argument):
                free = (self.value(each) for each in free_variables(function.key, self._kinds))
                given = self.value(argument)
                given = call("Real", Type.REAL, given) if self.is_exact else given
                return call(self._names[function.key, False], self._kinds.fraction, given, *free)
            case Function():
                return self._function(node)
        raise UntranslatableError("a mistake")

    def stored(self, node: Node, kind: Type) -> Code:
        """Translate a value that is assigned to a variable of some type."""
        if kind is Type.INT:
            return self.floor(node)
        code = self.value(node)
        is_rounded = code.type is Type.REAL and (identity(node) or code.text == "Real(random.random())")
        return call("Real", kind, code) if kind is Type.REAL and not is_rounded else code

    def real(self, node: Node) -> Code:
        return self._real(self.value(node))

    def floor(self, node: Node) -> Code:
        if dice := self._dice(node):
            return dice
        if (number := constant(node)) is not None and abs(number) < 1e9:
            return whole(int(number // 1))
        inner = _bare(node)
        if isinstance(inner, Binary) and inner.operator == "/":
            left, right = self.value(inner.left), self.value(inner.right)
            is_safe = not self.is_exact or all(map(self._is_small, (inner.left, inner.right)))
            if left.type is right.type is Type.INT and is_safe:
                return Code(f"{left.at(Level.PRODUCT)} // {right.at(Level.SIGN)}", Type.INT, Level.PRODUCT)
        code = self.value(node)
        if code.type is Type.INT:
            return code
        is_plain = not self.is_exact and (self.span(node).is_whole or self.span(node).low >= 0)
        return call(
            "int" if is_plain else "math.floor",
            Type.INT,
            code if code.type is not Type.FLOAT else self._real(code),
        )

    def index(self, node: Node, least: int = 0) -> Code:
        """Translate a subscript or a count. Applesoft stops if it is negative, so `int` is as good as INT."""
        code = self.floor(node.operand if isinstance(node, Whole) else node)
        if self._is_strict and self.span(node).low < least:
            return call("unsigned", Type.INT, code, *[whole(least)] * bool(least))
        is_floored = not self.is_exact and code.level is Level.ATOM and code.text.startswith("math.floor(")
        return Code("int" + code.text.removeprefix("math.floor"), Type.INT) if is_floored else code

    def test(self, node: Node, is_bool: bool = False) -> Test:
        """Translate a condition. With `is_bool`, its value is True or False and nothing else."""
        match node:
            case Group(inner):
                return self.test(inner, is_bool)
            case Unary("NOT", inner):
                return self.test(inner, is_bool).opposite
            case Binary("AND" | "OR" as word, left, right) if self.has_effects(right) or self._is_strict:
                both = ", ".join(
                    self.test(side).text for side in (left, right)
                )  # Applesoft works out both sides
                return truth_of(f"{'all' if word == 'AND' else 'any'}([{both}])")
            case Binary("AND" | "OR" as word, left, right):
                return self.test(left, is_bool).joined(word.lower(), self.test(right, is_bool))
            case Comparison(relation, left, right) if relation in _SIGNS:
                ours, theirs = self.value(left), self.value(right)
                if {ours.type, theirs.type} & {Type.REAL, Type.FLOAT}:
                    ours = self._real(ours, is_rounded=True)
                return compared(ours.at(Level.BITS), _SIGNS[relation], theirs.at(Level.BITS))
            case Comparison(_, left, right):
                return truth_of(f"bool([{self.value(left).text}, {self.value(right).text}])")
        if syntax.is_string(node):
            raise UntranslatableError("IF on a string")
        code = self.value(node)
        return compared(code.at(Level.BITS), "!=", "0") if is_bool else truth_of(code.text, code.level)

    def pieces(self, node: Node) -> Iterator[str | Code]:
        """Yield the parts of a string, or of a number as PRINT writes it."""
        match node:
            case syntax.Text():
                yield self._site.text(node)
            case syntax.Join(left, right):
                yield from (*self.pieces(left), *self.pieces(right))
            case Function("CHR$", (code,)) if (number := constant(code)) is not None and 0 <= number < 256:
                yield chr(int(number))
            case Number(number) if number.is_integer() and number < 1e9:
                yield str(int(number))
            case Function("STR$", (inner,)) | Group(inner):
                yield from self.pieces(inner)
            case _:
                value = self.value(node)
                is_plain = value.type is Type.STR or (value.type is Type.INT and self._is_small(node))
                yield (
                    value
                    if is_plain
                    else self._real(value)
                    if self.is_exact
                    else call("number", Type.STR, value)
                )

    @property
    def _is_known(self) -> bool:
        return self._parameter is None

    def _is_small(self, node: Node) -> bool:
        return self._kinds.is_small(node, self._site) if self._is_known else constant(node) is not None

    def _is_a_draw(self, node: Node) -> bool:
        """Say whether this is an RND that needs no helper."""
        if not (isinstance(node, Function) and node.keyword == "RND") or self._kinds.repeats_draws:
            return False
        return self.span(node.arguments[0]).low > 0 and not self.has_effects(node.arguments[0])

    def _number(self, node: Number) -> Code:
        if node.value.is_integer() and node.value < 2**31:
            return whole(int(node.value))
        spelling = detokenize(node.spelling).replace(" ", "")
        number = float(f"0{spelling}0" if spelling[-1] in "E+-" else f"0{spelling}")
        if self.is_exact and as_typed(number) != node.value:
            return Code(f"val({quoted(spelling)})", Type.REAL)
        return Code(repr(number), Type.FLOAT)

    def _real(self, code: Code, is_rounded: bool = False) -> Code:
        """Make a number a Real, if the port has any. A constant keeps its extra bits unless `is_rounded`."""
        if not self.is_exact or code.type is Type.REAL:
            return code
        if code.type is Type.FLOAT and not is_rounded:
            number = as_typed(float(code.text.replace("(", "").replace(")", "").replace("--", "")))
            if number != floats.rounded(number):
                return Code(f"Real(0) + {code.text}", Type.REAL, Level.SUM)
        return call("Real", Type.REAL, code)

    def _arithmetic(self, node: Binary) -> Code:
        if dice := self._dice(node, is_floored=False):
            return dice
        symbol, left, right = node.operator, self.value(node.left), self.value(node.right)
        is_whole = left.type is right.type is Type.INT and symbol in "+-*"
        is_whole = is_whole and (not self.is_exact or self._is_small(node))
        if not is_whole and right.type is not Type.REAL:
            left = self._real(left, is_rounded=True)
        kind = Type.INT if is_whole else self._kinds.fraction
        if symbol == "^":
            is_real = left.type is Type.FLOAT and (constant(node.left) or 0) > 0
            if not (self.is_exact or is_real) and (right.constant is None or right.constant < 0):
                return call("math.pow", kind, left, right)
            return Code(f"{left.at(Level.ATOM)} ** {right.at(Level.SIGN)}", kind, Level.POWER)
        level = Level.SUM if symbol in "+-" else Level.PRODUCT
        return Code(f"{left.at(level)} {symbol} {right.at(level + 1)}", kind, level)

    def _dice(self, node: Node, is_floored: bool = True, offset: int = 0) -> Code | None:
        """Recognise INT (N * RND (1)) + K, in any of its usual forms."""
        match _bare(node):
            case Function("INT", (inner,)):
                return self._dice(inner, True, offset)
            case Binary("+" | "-" as symbol, left, right):
                for rest, number in (
                    (left, constant(right)),
                    (right, constant(left) if symbol == "+" else None),
                ):
                    if number is not None and number.is_integer():
                        return self._dice(
                            rest, is_floored, offset + int(number if symbol == "+" else -number)
                        )
            case Binary("*", left, right) if is_floored:
                for draw, count in ((_bare(left), right), (_bare(right), left)):
                    if (
                        self._is_a_draw(draw)
                        and self._is_small(count)
                        and self.span(count).low > 0
                        and not self.has_effects(count)
                    ):
                        if (sides := self.value(count)).type is not Type.INT:
                            return None
                        if not offset:
                            return call("random.randrange", Type.INT, sides)
                        return call("random.randint", Type.INT, whole(offset), sides.plus(offset - 1))
        return None

    def _function(self, node: Function) -> Code:
        keyword, (first, *others), fraction = node.keyword, node.arguments, self._kinds.fraction
        match keyword:
            case "INT":
                return self.floor(first)
            case "RND":
                is_a_draw, helper = (
                    self._is_a_draw(node),
                    "apple_rnd" if self._kinds.has_apples_rnd else "rnd",
                )
                draw = (
                    Code("random.random()", Type.INT)
                    if is_a_draw
                    else call(helper, Type.INT, self.value(first))
                )
                return self._real(draw)._replace(type=fraction)
            case "STR$":
                return interpolated(self.pieces(first))
            case "PEEK" if (address := self.address(first)) in _PEEKS:
                return Code(text := _PEEKS[address], Type.INT, Level.PRODUCT if " " in text else Level.ATOM)
            case "POS":
                return Code("screen.column", Type.INT)
            case "CHR$" if 32 <= (constant(first) or 0) < 127:
                return interpolated(self.pieces(node))
            case "CHR$":
                return call("chr", Type.STR, self.index(first))
            case "LEFT$" | "RIGHT$" | "MID$":
                return Code(f"{self.value(first).at(Level.ATOM)}[{self._slice(keyword, *others)}]", Type.STR)
        if keyword not in (*_MATHS, "ABS", "SGN", "LEN", "ASC", "VAL"):
            raise UntranslatableError(
                self._site.spelling(node) if keyword != syntax.GARBLED else "arithmetic on a string"
            )
        argument = self.value(first)
        if keyword in _MATHS and self.is_exact:
            return Code(f"{self._real(argument).at(Level.ATOM)}.{keyword.lower()}()", fraction)
        if keyword == "ABS":
            argument = self._real(argument) if argument.type is Type.FLOAT else argument
        if keyword == "ASC":
            is_one = (
                isinstance(first, Function)
                and first.keyword == "MID$"
                and [*map(constant, first.arguments[2:])] == [1]
            )
            if is_one and isinstance(first, Function):
                string, place = (
                    self.value(first.arguments[0]),
                    self.index(first.arguments[1], least=1).plus(-1),
                )
            else:
                string, place = argument, whole(0)
            argument = Code(f"{string.at(Level.ATOM)}[{place.text}]", Type.STR)
        results = {"ABS": ("abs", argument.type), "SGN": ("sign", Type.INT), "VAL": ("val", fraction)}
        results |= {"LEN": ("len", Type.INT), "ASC": ("ord", Type.INT)}
        return call(*results.get(keyword) or (f"math.{_MATHS[keyword]}", fraction), argument)

    def _slice(self, keyword: str, first: Node, count: Node | None = None) -> str:
        place = self.index(first, least=1)
        if keyword != "MID$":
            return f":{place.text}" if keyword == "LEFT$" else f"-{place.at(Level.POWER)}:"
        start = "" if place.constant == 1 else place.plus(-1).text
        if not count:
            return f"{start}:"
        length = self.index(count)
        if length.constant is None or self.has_effects(first):
            return f"{start}:][:{length.text}" if start else f":{length.text}"
        return f"{start}:{place.plus(length.constant - 1).text}"


def _bare(node: Node) -> Node:
    return _bare(node.inner) if isinstance(node, Group) else node


def definitions_used(roots: list[Node], kinds: Kinds) -> list[tuple[Node, Node]]:
    """List the parameter and the formula of each DEF that some expressions may come to."""
    found: list[tuple[Node, Node]] = []
    for root in (waiting := roots[:]):
        for key in (each.function.key for each in nodes([root]) if isinstance(each, UserFunction)):
            for _, parameter, body in (
                site.actions[0].arguments for site in kinds.reach.program.definitions.get(key, ())
            ):
                if not any(body is known for _, known in found):
                    found.append((parameter, body))
                    waiting.append(body)
    return found


def free_variables(key: int, kinds: Kinds, callers: frozenset[int] = frozenset()) -> list[Variable]:
    """List the simple variables that a function reads besides its parameter. They are passed to it too."""
    found: dict[int, Variable] = {}
    for site in kinds.reach.program.definitions.get(key, ()) if key not in callers else ():
        _, parameter, body = site.actions[0].arguments
        for node in nodes([body]):
            inner = (
                free_variables(node.function.key, kinds, callers | {key})
                if isinstance(node, UserFunction)
                else [node]
            )
            found |= {
                it.key: it for it in inner if isinstance(it, Variable) and identity(it) != identity(parameter)
            }
    return list(found.values())
