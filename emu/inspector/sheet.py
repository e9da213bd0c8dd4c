"""Describes what the inspector shows, as rows of coloured text on a grid. Two equal sheets look the same."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

LOOKS_A_SECOND = 30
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


def paragraph(text: str, ink: Ink = Ink.PLAIN, width: int = VIEW_WIDTH) -> list[Row]:
    return [(Span(row, ink),) for row in textwrap.wrap(text, width) or [""]]


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: max(width - 2, 0)]}.."[:width]


def width_of(row: Iterable[Span | Meter]) -> int:
    return sum(part.width for part in row)


def spaced(*parts: Span | Meter, gap: int = 1) -> Row:
    return tuple(each for part in parts for each in (Span(" " * gap), part))[1:]


def justified(left: Row, right: Row, width: int) -> Row:
    return (*left, Span(" " * (width - width_of(left) - width_of(right))), *right)
