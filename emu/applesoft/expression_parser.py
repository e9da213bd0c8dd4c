"""The grammar of Applesoft's expressions. Every type is known from the text, so mismatches are found here."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.names import Kind, kind_of, name_key
from emu.applesoft.numerals import scan_number, skip_spaces
from emu.applesoft.syntax import (
    ADDRESS,
    BYTE,
    EQUAL,
    GARBLED,
    GREATER,
    LESS,
    SUBSCRIPT,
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
from emu.applesoft.tokens import QUOTE, TOKENS, WORDS

LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
DIGITS = frozenset("0123456789")

_SYMBOLS = [WORDS.get(byte, chr(byte)) for byte in range(256)]
for _word in TOKENS.keys() & set(map(chr, range(128))):
    _SYMBOLS[ord(_word)] = "?"  # an operator that is not a token is no operator

_RELATIONS = {">": GREATER, "=": EQUAL, "<": LESS}
_PRECEDENCE = {"OR": 1, "AND": 2, ">": 3, "=": 3, "<": 3, "+": 4, "-": 4, "*": 5, "/": 5, "^": 6}
_OF_A_NUMBER = {"SGN", "INT", "ABS", "SQR", "RND", "LOG", "EXP", "COS", "SIN", "TAN", "ATN", "STR$"}
_OF_A_STRING = {"LEN", "VAL", "ASC"}
_OF_ANYTHING = {"USR", "FRE", "POS"}
_OF_A_WHOLE = {"PDL": BYTE, "CHR$": BYTE, "PEEK": ADDRESS}
_OF_ONE_ARGUMENT = _OF_A_NUMBER | _OF_A_STRING | _OF_ANYTHING | set(_OF_A_WHOLE)
_DEEPEST_NESTING = 40  # more than the stack can ever hold


class ExpressionParser:
    """Reads tokenized text that ends in a zero. After a Fault it sees nothing more, and so unwinds."""

    def __init__(self, text: bytes | bytearray, position: int) -> None:
        self.text = text
        self.position = skip_spaces(text, position)
        self.fault: Fault | None = None
        self._nesting = 0

    @property
    def symbol(self) -> str:
        """The keyword or character that comes next."""
        return "" if self.fault else _SYMBOLS[self.text[self.position]]

    @property
    def at_end(self) -> bool:
        return self.symbol in ("\0", ":", "")

    def advance(self) -> str:
        symbol = self.symbol
        self.position = skip_spaces(self.text, self.position + 1)
        return symbol

    def accept(self, symbol: str) -> bool:
        return self.symbol == symbol and bool(self.advance())

    def fail(self, expected: str, *after: Node, error: Error = Error.SYNTAX, at: int | None = None) -> Fault:
        self.fault = Fault(error, self.position if at is None else at, expected, after)
        return self.fault

    def expect(self, symbol: str) -> None:
        """Take a symbol. If it is missing, whatever is parsed next is the Fault."""
        if not self.fault and not self.accept(symbol):
            self.fail(symbol if symbol.isalpha() else f"'{symbol}'")

    def followed_by(self, symbol: str, node: Node) -> Node:
        if self.fault or self.accept(symbol):
            return node
        return self.fail(symbol if symbol.isalpha() else f"'{symbol}'", node)

    def typed(self, node: Node, string: bool, at: int) -> Node:
        if self.fault or is_string(node) == string:
            return node
        return self.fail("a string" if string else "a number", node, error=Error.TYPE_MISMATCH, at=at)

    def number(self) -> Node:
        start = self.position
        return self.typed(self.expression(), False, start)

    def whole(self, allowed: range) -> Node:
        start = self.position
        return self.fault or Whole(self.number(), allowed, start)

    def expression(self, above: int = 0) -> Node:
        """Parse operators of a precedence above the given one, and their operands."""
        start = self.position
        left = self._operand()
        while self.symbol == "+" and is_string(left):
            self.advance()
            start = self.position
            left = Join(left, self.typed(self._operand(), True, start))
        while (precedence := _PRECEDENCE.get(self.symbol, 0)) > above:
            if self.symbol in _RELATIONS:
                left = self._comparison(left, precedence)
            elif is_string(left):
                left = self.typed(left, False, start)
            else:
                operator = self.advance()
                right = self._right_operand(precedence)
                left = self._garbled(right, left) or Binary(operator, left, right)
        return left

    def _right_operand(self, precedence: int) -> Node:
        """Parse a number. Applesoft forgets to check the type if a comparison comes next."""
        start = self.position
        operand = self.expression(precedence)
        return operand if self.symbol in _RELATIONS else self.typed(operand, False, start)

    def _garbled(self, operand: Node, *earlier: Node) -> Node | None:
        """Return what an operator makes of a string that got past that check."""
        if is_string(operand) and not self.fault:
            return Function(GARBLED, (*earlier, operand), self.position)
        return None

    def _comparison(self, left: Node, precedence: int) -> Node:
        relation = 0
        while self.symbol in _RELATIONS:
            if relation & _RELATIONS[self.symbol]:
                return self.fail("a value", left)
            relation |= _RELATIONS[self.advance()]
        if not is_string(left):
            right = self._right_operand(precedence)
            return self._garbled(right, left) or Comparison(relation, left, right)
        start = self.position
        right = self.typed(self.expression(precedence), True, start)
        if self.symbol in _RELATIONS:
            wanted = "parentheses round a comparison of strings"
            return self.fail(wanted, left, right, error=Error.TYPE_MISMATCH)
        return Comparison(relation, left, right)

    def _operand(self) -> Node:
        if self.fault:
            return self.fault
        if self._nesting == _DEEPEST_NESTING:
            return self.fail("a simpler formula", error=Error.OUT_OF_MEMORY)
        while self.accept("+"):
            pass
        self._nesting += 1
        node = self._primary()
        self._nesting -= 1
        return node

    def _primary(self) -> Node:
        symbol = self.symbol
        if symbol in DIGITS or symbol == ".":
            return self._numeral()
        if symbol in LETTERS:
            return self.target()
        if symbol == '"':
            return self.literal()
        if symbol == "(":
            self.advance()
            return Group(self.followed_by(")", self.expression()))
        if symbol in ("-", "NOT"):
            self.advance()
            operand = self._right_operand(_PRECEDENCE["^"])
            if symbol == "-" and is_string(operand):
                return operand
            return self._garbled(operand) or Unary(symbol, operand)
        if symbol == "FN":
            self.advance()
            function = self.function_name()
            if not isinstance(function, Variable):
                return function
            return UserFunction(function, self._argument(string=False))
        if symbol in _OF_ONE_ARGUMENT or symbol in ("LEFT$", "RIGHT$", "MID$", "SCRN("):
            self.advance()
            return Function(symbol, self._arguments_of(symbol), self.position)
        return self.fail("a value")

    def _numeral(self) -> Node:
        start = self.position
        try:
            value, self.position = scan_number(self.text, start)
        except BasicError as raised:
            return self.fail("a smaller number", error=raised.error)
        return Number(value, bytes(self.text[start : self.position]), start)

    def literal(self) -> Text:
        start = end = self.position + 1
        while self.text[end] not in (0, QUOTE):
            end += 1
        self.position = skip_spaces(self.text, end + (self.text[end] == QUOTE))
        return Text(start, end - start)

    def _argument(self, string: bool | None) -> Node:
        """Parse one argument in parentheses. Its type is checked after the closing one."""
        self.expect("(")
        start = self.position
        node = self.followed_by(")", self.expression())
        return node if string is None else self.typed(node, string, start)

    def _arguments_of(self, keyword: str) -> tuple[Node, ...]:
        start = self.position
        if keyword in _OF_A_WHOLE:
            return (Whole(self._argument(string=False), _OF_A_WHOLE[keyword], start),)
        if keyword in _OF_ONE_ARGUMENT:
            return (self._argument(None if keyword in _OF_ANYTHING else keyword in _OF_A_STRING),)
        if keyword == "SCRN(":
            x = self.followed_by(",", self.whole(range(48)))
            return x, self.followed_by(")", self.whole(range(48)))
        self.expect("(")
        start = self.position
        arguments = [self.typed(self.followed_by(",", self.expression()), True, start), self.whole(BYTE)]
        if keyword == "MID$" and self.accept(","):
            arguments.append(self.whole(BYTE))
        return (*arguments[:-1], self.followed_by(")", arguments[-1]))

    def name(self, integer_allowed: bool = True) -> Variable | Fault:
        if self.symbol not in LETTERS:
            return self.fault or self.fail("a variable")
        start, name = self.position, ""
        while self.symbol in LETTERS or self.symbol in DIGITS:
            name += self.advance()
        if self.symbol == "%" and not integer_allowed:
            return self.fail("a real variable")
        if self.symbol in ("$", "%"):
            name += self.advance()
        return Variable(name_key(name), name, start)

    def function_name(self) -> Node:
        variable = self.name(integer_allowed=False)
        if isinstance(variable, Fault):
            return variable
        if kind_of(variable.key) is Kind.STRING:
            self.fail("a name without $", error=Error.TYPE_MISMATCH, at=variable.position)
        return variable._replace(key=variable.key | Kind.FUNCTION.value)

    def target(self) -> Node:
        """Parse a variable or an array's element."""
        variable = self.name()
        if isinstance(variable, Fault) or not self.accept("("):
            return variable
        subscripts = [self.whole(SUBSCRIPT)]
        while self.accept(","):
            subscripts.append(self.whole(SUBSCRIPT))
        return Element(variable, (*subscripts[:-1], self.followed_by(")", subscripts[-1])))
