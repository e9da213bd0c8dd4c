"""The grammar of Applesoft's statements: tokens to the trees of `syntax`."""

from collections.abc import Callable

from emu.applesoft.errors import Error
from emu.applesoft.expression_parser import DIGITS, ExpressionParser
from emu.applesoft.syntax import ADDRESS, BYTE, Action, Fault, LineNumber, Node, Statement, is_string
from emu.applesoft.tokens import COLON, FIRST_TOKEN, KEYWORDS, LAST_LINE_NUMBER, QUOTE, TOKENS

_LORES = range(48)
_HIRES_POINT = (range(280), ",", range(192))

# Statements that are a keyword and then whole numbers in these ranges, between these symbols.
_PATTERNS: dict[str, tuple[range | str, ...]] = {
    **dict.fromkeys(["GR", "TEXT", "HGR", "HGR2", "HOME", "TRACE", "NOTRACE", "RESTORE"], ()),
    **dict.fromkeys(["NORMAL", "INVERSE", "FLASH"], ()),
    **dict.fromkeys(["PR#", "IN#", "HTAB", "ROT=", "SCALE=", "COLOR=", "SPEED="], (BYTE,)),
    **dict.fromkeys(["CALL", "HIMEM:", "LOMEM:"], (ADDRESS,)),
    **dict.fromkeys(["HLIN", "VLIN"], (_LORES, ",", _LORES, "AT", _LORES)),
    "PLOT": (_LORES, ",", _LORES),
    "HCOLOR=": (range(8),),
    "VTAB": (range(1, 25),),
    "POKE": (ADDRESS, ",", BYTE),
}
_STATEMENT_KEYWORDS = frozenset(KEYWORDS[: TOKENS["TAB("] - FIRST_TOKEN])
CASSETTE_KEYWORDS = ("LOAD", "SAVE", "STORE", "RECALL", "SHLOAD")
_THE_END = "the end of the statement"


def statement_end(text: bytes | bytearray, position: int) -> int:
    """Find the next colon outside quotes, or the end of the line."""
    quoted = False
    while text[position] and (quoted or text[position] != COLON):
        quoted ^= text[position] == QUOTE
        position += 1
    return position


def parse_statement(text: bytes | bytearray, position: int) -> Statement:
    """Parse the statement that starts at `position` in tokenized text that ends in a zero."""
    parser = _StatementParser(text, position)
    parser.statement()
    end = max(statement_end(text, position), parser.position)
    return Statement(tuple(parser.actions), position, parser.position, end, parser.fault)


def parse_line(body: bytes) -> list[Statement]:
    """Parse a whole line, going on after each fault. Text left over after a statement becomes a FAIL."""
    text = body + b"\0"
    statements, position = [], 0
    while position < len(text):
        statement = parse_statement(text, position)
        if statement.stop != statement.end and not any(map(_has_fault, statement.actions)):
            leftover = Fault(Error.SYNTAX, statement.stop, _THE_END)
            failure = Action("FAIL", (leftover,), statement.stop, statement.stop)
            statement = statement._replace(actions=(*statement.actions, failure))
        statements.append(statement)
        position = statement.end + 1
    return statements


def _has_fault(part: object) -> bool:
    return isinstance(part, Fault) or (isinstance(part, tuple) and any(map(_has_fault, part)))


def parse_function_body(text: bytes | bytearray, position: int) -> Node:
    """Parse the formula of a DEF FN, which Applesoft does not look at until the function is called."""
    parser = ExpressionParser(text, position)
    body = parser.number()
    return body if parser.at_end else parser.fail(_THE_END, body)


def parse_line_number(text: bytes | bytearray, position: int) -> Node:
    return _StatementParser(text, position).line_number()


class _StatementParser(ExpressionParser):
    def __init__(self, text: bytes | bytearray, position: int) -> None:
        super().__init__(text, position)
        self.actions: list[Action] = []
        self._action_start = self.position

    def emit(self, verb: str, *arguments: Node) -> None:
        self.actions.append(Action(verb, arguments, self._action_start, self.position))
        self._action_start = self.position

    def statement(self) -> None:
        if self.at_end:
            return
        if self.symbol not in _STATEMENT_KEYWORDS:
            self._let("LET")
            return
        keyword = self.advance()
        if keyword in _PATTERNS:
            self.emit(keyword, *self._pattern(_PATTERNS[keyword]))
        else:
            _RULES[keyword](self, keyword)

    def _pattern(self, pattern: tuple[range | str, ...]) -> list[Node]:
        arguments = []
        for part in pattern:
            if isinstance(part, str):
                self.expect(part)
            else:
                arguments.append(self.whole(part))
        return arguments

    def _skip_statement(self) -> None:
        self.position = statement_end(self.text, self.position)

    def _skip_line(self) -> None:
        self.position = self.text.index(0, self.position)

    def line_number(self) -> Node:
        """Parse a line number. Only leading digits count, and none at all means line 0."""
        start, digits = self.position, ""
        while self.symbol in DIGITS:
            digits += self.advance()
        number = int(digits or "0")
        if number > LAST_LINE_NUMBER:
            return self.fail(f"a line number up to {LAST_LINE_NUMBER}", at=start)
        return self.fault or LineNumber(number, start, len(digits))

    def _alone(self, keyword: str) -> None:
        """Parse a keyword that does nothing at all unless it stands alone."""
        if self.at_end:
            self.emit(keyword)

    def _ignoring_the_rest(self, keyword: str) -> None:
        self.emit(keyword)
        self._skip_statement()

    def _remark(self, keyword: str) -> None:
        self._skip_line()
        self.emit(keyword)

    def _let(self, keyword: str) -> None:
        target = self.target()
        self.emit(keyword, target, self._assigned_value(target))

    def _assigned_value(self, target: Node) -> Node:
        self.expect("=")
        start = self.position
        return self.typed(self.expression(), is_string(target), start)

    def _for(self, keyword: str) -> None:
        variable = self.name(integer_allowed=False)
        arguments = [variable, self._assigned_value(variable)]
        self.expect("TO")
        if is_string(variable) and not self.fault:
            self.fail("a real variable", error=Error.TYPE_MISMATCH, at=variable.position)
        arguments.append(self.number())
        if self.accept("STEP"):
            arguments.append(self.number())
        self.emit(keyword, *arguments)

    def _next(self, keyword: str) -> None:
        if self.at_end:
            self.emit(keyword)
        else:
            self._targets(keyword)

    def _targets(self, verb: str) -> None:
        self.emit(verb, self.target())
        while self.accept(","):
            self.emit(verb, self.target())

    def _input(self, keyword: str) -> None:
        if self.symbol == '"':
            self.emit(keyword, self.followed_by(";", self.literal()))
        else:
            self.emit(keyword)
        if not self.fault:
            self._items("REPLY", "END INPUT")

    def _read(self, keyword: str) -> None:
        self.emit(f"START {keyword}")
        self._items(keyword, f"END {keyword}")

    def _items(self, verb: str, closing_verb: str) -> None:
        self._targets_to_the_end(verb)
        if not self.fault:
            self.emit(closing_verb)

    def _targets_to_the_end(self, verb: str) -> None:
        """Parse variables, and fail on stray text here. Other statements leave it to fail as the next one."""
        self._targets(verb)
        if not self.at_end:
            self.emit("FAIL", self.fail(_THE_END))

    def _print(self, keyword: str) -> None:
        ends_line = True
        while not self.at_end:
            ends_line = False
            if self.accept(","):
                self.emit("COMMA")
            elif self.symbol in ("TAB(", "SPC("):
                self.emit(self.advance(), self.followed_by(")", self.whole(BYTE)))
            elif not self.accept(";"):
                self.emit(keyword, self.expression())
                ends_line = not self.fault
        if ends_line:
            self.emit("NEWLINE")

    def _if(self, keyword: str) -> None:
        condition = self.expression()
        self.emit(keyword, condition if self.symbol == "GOTO" else self.followed_by("THEN", condition))
        if self.symbol in DIGITS:
            self._jump("GOTO")
        else:
            self.statement()

    def _jump(self, keyword: str) -> None:
        self.emit(keyword, self.line_number())
        self._skip_statement()

    def _run(self, keyword: str) -> None:
        if self.at_end:
            self.emit(keyword)
        else:
            self._jump(keyword)

    def _on(self, keyword: str) -> None:
        selector = self.whole(BYTE)
        if self.symbol not in ("GOTO", "GOSUB"):
            self.emit("FAIL", selector if self.fault else self.fail("GOTO or GOSUB", selector))
            return
        verb = f"{keyword} {self.advance()}"
        lines = [self.line_number()]
        while self.accept(","):
            lines.append(self.line_number())
        self.emit(verb, selector, *lines)

    def _onerr(self, keyword: str) -> None:
        self.expect("GOTO")
        if self.fault:
            self.emit("FAIL", self.fault)
        else:
            self.emit(keyword, self.line_number())
            self._skip_line()

    def _def(self, keyword: str) -> None:
        self.expect("FN")
        function = self.function_name()
        self.expect("(")
        parameter = self.name(integer_allowed=False)
        self.typed(parameter, False, parameter.position)
        self.expect(")")
        self.expect("=")
        self.emit(keyword, function, parameter, self.fault or parse_function_body(self.text, self.position))
        self._skip_statement()

    def _list(self, keyword: str) -> None:
        first = last = self.line_number()
        is_open = False
        if self.accept("-") or self.accept(","):
            is_open, last = self.symbol not in DIGITS, self.line_number()
        if self.at_end or is_open:
            self.emit(keyword, first, last)

    def _del(self, keyword: str) -> None:
        if self.symbol not in DIGITS:
            self.fail("a line number")
        first = self.line_number()
        self.expect(",")
        self.emit(keyword, first, self.line_number())

    def _wait(self, keyword: str) -> None:
        arguments = self._pattern(_PATTERNS["POKE"])
        self.emit(keyword, *arguments, *([] if self.at_end else self._pattern((",", BYTE))))

    def _hplot(self, keyword: str) -> None:
        if self.symbol != "TO":
            self.emit(keyword, *self._pattern(_HIRES_POINT))
        while self.accept("TO"):
            self.emit("HPLOT TO", *self._pattern(_HIRES_POINT))

    def _draw(self, keyword: str) -> None:
        shape = self.whole(BYTE)
        self.emit(keyword, shape, *(self._pattern(_HIRES_POINT) if self.accept("AT") else []))


_RULES: dict[str, Callable[[_StatementParser, str], None]] = {
    **dict.fromkeys(["END", "STOP", "RETURN", "POP", "CONT", "CLEAR", "NEW"], _StatementParser._alone),
    **dict.fromkeys(["DATA", "RESUME", "&", *CASSETTE_KEYWORDS], _StatementParser._ignoring_the_rest),
    **dict.fromkeys(["READ", "GET"], _StatementParser._read),
    **dict.fromkeys(["GOTO", "GOSUB"], _StatementParser._jump),
    **dict.fromkeys(["DRAW", "XDRAW"], _StatementParser._draw),
    "DIM": _StatementParser._targets_to_the_end,
    "REM": _StatementParser._remark,
    "LET": _StatementParser._let,
    "FOR": _StatementParser._for,
    "NEXT": _StatementParser._next,
    "INPUT": _StatementParser._input,
    "PRINT": _StatementParser._print,
    "IF": _StatementParser._if,
    "RUN": _StatementParser._run,
    "ON": _StatementParser._on,
    "ONERR": _StatementParser._onerr,
    "DEF": _StatementParser._def,
    "LIST": _StatementParser._list,
    "DEL": _StatementParser._del,
    "WAIT": _StatementParser._wait,
    "HPLOT": _StatementParser._hplot,
}
