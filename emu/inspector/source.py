"""Shows the listing, wrapped to fit, with the current statement lit."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from emu.applesoft.lexer import QUOTED, zones
from emu.applesoft.memory import PROGRAM, word
from emu.applesoft.tokens import COLON, DATA, REM, WORDS, Line, Zone, read_lines
from emu.engine import Position
from emu.inspector.sheet import SIDE_WIDTH, Ink, Page, Row, Span, page_of, paragraph
from emu.inspector.usage import Usage

LINE_HEADER = 4  # the link and the number

_LONGEST_LINE = 255  # any more is rubbish that a POKE has linked in
_GOOD_PLACES_TO_WRAP = (":", " ", ",;=+-*/(")  # best first
_LEAST_FILL = 0.6  # of a row that ends at one of them


class Symbol(NamedTuple):
    """A symbol is one byte of a line, as it is shown."""

    text: str
    ink: Ink
    statement: int | None  # its offset in the line; None for the colon between two


def symbols(body: bytes) -> Iterator[Symbol]:
    statement = 0
    for offset, (byte, zone) in enumerate(zip(body, zones(body), strict=True)):
        if byte in WORDS:
            yield Symbol(WORDS[byte], Ink.KEYWORD if WORDS[byte][0].isalpha() else Ink.PLAIN, statement)
        elif zone is Zone.REMARK:
            yield Symbol(chr(byte), Ink.FAINT, statement)
        elif byte == COLON and zone is Zone.CODE:
            statement = offset + 1
            yield Symbol(":", Ink.FAINT, None)
        else:
            yield Symbol(chr(byte), Ink.STRING if zone in QUOTED else Ink.PLAIN, statement)


def _letters(body: bytes) -> list[Symbol]:
    """Return a symbol for each character on show. There are fewer spaces than LIST gives, to save room."""
    letters: list[Symbol] = []
    space_due = False
    for byte, symbol in zip(body, symbols(body), strict=True):
        keyword = symbol.ink is Ink.KEYWORD
        after_operand = bool(letters) and (letters[-1].text.isalnum() or letters[-1].text in ')"$%')
        if (space_due and symbol.text not in ":(") or (keyword and after_operand):
            letters.append(symbol._replace(text=" "))
        letters += [symbol._replace(text=letter) for letter in symbol.text]
        space_due = keyword and symbol.text[-1] not in "(=" and byte not in (REM, DATA)
    return letters


def _wrapped(letters: list[Symbol], width: int) -> Iterator[list[Symbol]]:
    while len(letters) > width:
        ends = (
            end
            for places in _GOOD_PLACES_TO_WRAP
            for end in range(width, int(width * _LEAST_FILL), -1)
            if letters[end - 1].text in places
        )
        end = next(ends, width)
        yield letters[:end]
        letters = letters[end:]
    yield letters


class Source:
    """Shows the program in memory. `mark` and `choose` are told the number of a line that is clicked."""

    def __init__(self, mark: Callable[[int], None], choose: Callable[[int], None]) -> None:
        self._mark, self._choose = mark, choose
        self.lines: list[tuple[int, Line]] = []  # each with its address
        self._first_rows = [0]  # of each line, and then the number of rows
        self._rows: list[list[Symbol]] = []
        self._gutter = 0
        self.usage = Usage([])

    def read(self, memory: bytes) -> None:
        lines = list(read_lines(memory, word(memory, PROGRAM)))
        if lines == self.lines:
            return
        self.lines, self._first_rows, self._rows = lines, [0], []
        self._gutter = max((len(str(line.number)) for _, line in lines), default=0)
        self.usage = Usage([line._replace(body=line.body[:_LONGEST_LINE]) for _, line in lines])
        for _, line in lines:
            self._rows += _wrapped(_letters(line.body[:_LONGEST_LINE]), SIDE_WIDTH - self._gutter - 1)
            self._first_rows.append(len(self._rows))

    def locate(self, position: Position | None) -> tuple[int, int] | None:
        """Return which of `lines` holds a statement, and its offset there.

        This goes by the address, since the line number has moved on before a GOTO or NEXT is over.
        """
        if position is None:
            return None
        index = bisect_right(self.lines, position.address, key=lambda entry: entry[0]) - 1
        if index < 0:
            return None
        address, line = self.lines[index]
        offset = position.address - address - LINE_HEADER
        return (index, offset) if 0 <= offset <= len(line.body) else None

    def line_at(self, position: Position | None) -> int | None:
        located = self.locate(position)
        return None if located is None else self.lines[located[0]][1].number

    def statement_before(self, position: Position) -> str:
        """Return the text of the statement that ends at a position, or "" if that is in no line."""
        index, end = self.locate(position) or (0, 0)
        letters = _letters(self.lines[index][1].body[: min(end, _LONGEST_LINE)]) if end else []
        return "".join(letter.text for letter in letters if letter.statement == letters[-1].statement)

    def page(self, position: Position | None, breakpoints: Container[int], recent: Container[int]) -> Page:
        if not self.lines:
            return page_of(paragraph("There is no program yet.", Ink.FAINT))
        current, statement = self.locate(position) or (None, None)

        def row(number: int) -> Row:
            index = bisect_right(self._first_rows, number) - 1
            line = self.lines[index][1].number
            span = partial(Span, click=partial(self._mark, line), right_click=partial(self._choose, line))

            def ink(letter: Symbol) -> Ink:
                return Ink.LIT if index == current and letter.statement == statement else letter.ink

            label = str(line) if number == self._first_rows[index] else ""
            warmth = Ink.HEADING if index == current else Ink.PLAIN if line in recent else Ink.FAINT
            letters = self._rows[number]
            return (
                span(label.rjust(self._gutter), Ink.BREAKPOINT if label and line in breakpoints else warmth),
                span(" "),
                *(span("".join(each.text for each in run), key) for key, run in groupby(letters, ink)),
                span(" " * (SIDE_WIDTH - self._gutter - 1 - len(letters))),
            )

        return Page(len(self._rows), row, range(0) if current is None else self._rows_of(current, statement))

    def _rows_of(self, index: int, statement: int | None) -> range:
        """Return the rows from the start of a line to the end of one of its statements."""
        rows = range(self._first_rows[index], self._first_rows[index + 1])
        holding = [row for row in rows if any(letter.statement == statement for letter in self._rows[row])]
        return range(rows.start, max(holding, default=rows.start) + 1)
