"""Describes what the inspector shows, as rows of coloured text on a grid. Two equal sheets look the same."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

COLUMNS, ROWS = 85, 26
VIEW_WIDTH, SIDE_WIDTH = 37, 44  # under the Apple's screen, and beside it


class Ink(Enum):
    PLAIN = auto()
    FAINT = auto()
    HEADING = auto()
    KEYWORD = auto()
    STRING = auto()
    WARNING = auto()
    LIT = auto()  # the current statement
    CHANGED = auto()
    BREAKPOINT = auto()
    BUTTON = auto()
    PRESSED = auto()


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    ink: Ink = Ink.PLAIN
    click: Callable[[], None] | None = field(default=None, compare=False)
    right_click: Callable[[], None] | None = field(default=None, compare=False)  # if not the same

    @property
    def width(self) -> int:
        return len(self.text)


@dataclass(frozen=True, slots=True)
class Meter:
    """A meter is a bar that is filled between two fractions of its width."""

    width: int
    start: float
    end: float
    ink: Ink
    drag: Callable[[float], None] | None = field(default=None, compare=False)


Row = tuple[Span | Meter, ...]


class Page(NamedTuple):
    """A page holds rows that scroll. Only those on show are made."""

    length: int
    row: Callable[[int], Row]
    focus: range = range(0)  # the rows most worth seeing
    heading: Row = ()  # stays in place
    stride: int = 1  # so many rows belong together


class Block(NamedTuple):
    column: int
    top: int
    width: int
    rows: tuple[Row, ...]
    shown: tuple[float, float] = (0, 1)  # the part of its page, for a scroll bar
    banded: bool = False  # set off from its neighbours


Sheet = tuple[Block, ...]


def page_of(rows: Sequence[Row], heading: str = "", focus: range = range(0)) -> Page:
    return Page(len(rows), rows.__getitem__, focus, heading_row(heading))


def heading_row(text: str) -> Row:
    return (Span(clipped(text, VIEW_WIDTH), Ink.HEADING),) if text else ()


def paragraph(text: str, ink: Ink = Ink.PLAIN) -> list[Row]:
    return [(Span(row, ink),) for row in textwrap.wrap(text, VIEW_WIDTH) or [""]]


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: max(width - 2, 0)]}.."[:width]


def width_of(row: Iterable[Span | Meter]) -> int:
    return sum(part.width for part in row)


def justified(left: Row, right: Row, width: int) -> Row:
    return (*left, Span(" " * (width - width_of(left) - width_of(right))), *right)


class Scroller:
    """Remembers which rows of a page are on show."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.first = 0

    def follow(self, page: Page) -> None:
        """Bring the page's focus into sight, a little below the top."""
        focus, height = page.focus, self.height - bool(page.heading)
        if focus and not (self.first <= focus.start and focus.stop <= self.first + height):
            self.first = focus.start - max(height - len(focus), 0) // 3

    def block(self, page: Page, column: int, top: int, width: int) -> Block:
        heading = [page.heading] if page.heading else []
        height = self.height - len(heading)
        self.first = max(min(self.first, page.length - height + page.stride - 1), 0)
        self.first -= self.first % page.stride
        last = min(self.first + height, page.length)
        rows = [*heading, *map(page.row, range(self.first, last))]
        shown = (self.first / page.length, last / page.length) if page.length else (0, 1)
        return Block(column, top, width, (*rows, *[()] * (self.height - len(rows))), shown)
