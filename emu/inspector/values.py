"""Shows values: all the variables, one array's elements, and the open loops and GOSUBs."""

from collections.abc import Callable, Sequence
from functools import partial

from emu.applesoft.names import Kind, key_name
from emu.applesoft.numerals import format_number
from emu.applesoft.tokens import LAST_LINE_NUMBER
from emu.engine import OpenGosub, OpenLoop, Position
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.sheet import (
    SIDE_WIDTH,
    VIEW_WIDTH,
    Ink,
    Page,
    Row,
    Span,
    clipped,
    heading_row,
    justified,
    page_of,
    paragraph,
    width_of,
)
from emu.inspector.source import Source
from emu.inspector.watch import MASK, Name, Watch, Watched

Choose = Callable[[Name, int | None], None]  # an element, or with None the whole of an array

_CELL = SIDE_WIDTH // 4
_NUMBER_WIDTH = 15  # the longest that PRINT gives
_STRING_WIDTH = 26
_USUAL_VALUE_WIDTH = 9
_LINE_NUMBER_WIDTH = 5


class VariableGrid:
    """Shows the variables that are in use, and then, faintly, those that the program has left behind.

    Each keeps the most room that it has needed, so that the others stay still.
    """

    def __init__(self, watch: Watch, choose: Choose) -> None:
        self._watch, self._choose = watch, choose
        self._cells: dict[tuple[Name, int], int] = {}  # for each width of page
        self.names_ahead: set[str] | None = (
            None  # as `Usage` gives them, once the program has been seen to run
        )

    def page(self, width: int) -> Page:
        rows: list[Row] = [()]
        focus = range(0)
        for item in sorted(self._watch.items.values(), key=self._is_left_behind):
            entry = self._entry(item, width)
            if width_of(rows[-1]) + width_of(entry) > width:
                rows.append(())
            rows[-1] += entry
            if self._watch.is_fresh(item):
                focus = range(len(rows) - 1, len(rows))
        return page_of(rows if self._watch.items else paragraph("No variables yet.", Ink.FAINT), focus=focus)

    def _is_left_behind(self, item: Watched) -> bool:
        if self.names_ahead is None or self._watch.changed_within(item, CYCLES_PER_SECOND):
            return False
        return key_name(item.key) + "(" * bool(item.extents) not in self.names_ahead

    def _entry(self, item: Watched, width: int) -> Row:
        """Show one variable. An array is shown by the element that changed last."""
        element = (None if item.secret else item.last_changed) if item.extents else 0
        label, value = clipped(item.label(element), max(width - _NUMBER_WIDTH - 2, _CELL)), ""
        if element is not None and item.kind is not Kind.FUNCTION:
            room = _STRING_WIDTH if item.kind is Kind.STRING else _NUMBER_WIDTH
            label += "="
            value = self._watch.shown(item, element, min(room, width - 1 - len(label)))
        used = len(label) + len(value)
        cells = self._cells[item.name, width] = max(self._cells.get((item.name, width), 0), used // _CELL + 1)
        span = partial(Span, click=partial(self._choose, item.name, None if item.extents else 0))
        ink = Ink.CHANGED if self._watch.is_fresh(item) else Ink.FAINT if self._is_left_behind(item) else None
        return (
            span(label, ink or Ink.KEYWORD),
            span(value, ink or _value_ink(item)),
            span(" " * (cells * _CELL - used)),
        )


def _value_ink(item: Watched) -> Ink:
    return Ink.FAINT if item.secret else Ink.STRING if item.kind is Kind.STRING else Ink.PLAIN


def array_page(watch: Watch, name: Name | None, choose: Choose) -> Page:
    """Show the named array, or else the last to change. The last subscript varies fastest, as people read."""
    arrays = [item for item in watch.items.values() if item.extents]
    if not arrays:
        return page_of(paragraph("The program has no arrays yet.", Ink.FAINT))
    latest = max(arrays, key=lambda item: (not item.secret, item.changed_at or 0, item.address))
    array = watch.items.get(name, latest) if name else latest
    label_width = len(array.label())
    columns = 1 if array.kind is Kind.STRING else max(VIEW_WIDTH // (label_width + _USUAL_VALUE_WIDTH), 1)
    width = (VIEW_WIDTH + 1) // columns - 1
    fresh = watch.is_fresh(array)

    def entry(place: int) -> Row:
        element = _element_at(array, place) % array.count
        label = clipped(array.label(element), width - _USUAL_VALUE_WIDTH + 2) + "="
        value = watch.shown(array, element, width - len(label))
        span = partial(Span, click=partial(choose, array.name, element))
        lit = fresh and array.has_changed(element)
        value_ink = Ink.FAINT if value in ("0", '""') else _value_ink(array)
        return (
            span(label, Ink.CHANGED if lit else Ink.KEYWORD),
            span(value, Ink.CHANGED if lit else value_ink),
            span(" " * (width - len(label) - len(value))),
        )

    def row(number: int) -> Row:
        places = range(number * columns, min((number + 1) * columns, array.count))
        return tuple(part for place in places for part in (Span(" "), *entry(place)))[1:]

    changed = None if array.secret else array.last_changed
    focus = 0 if changed is None else _place_of(array, changed) // columns
    heading = heading_row(f"DIM {array.label()} takes {len(array.data)} bytes")
    return Page(-(-array.count // columns), row, range(focus, focus + 1), heading)


def _place_of(array: Watched, element: int) -> int:
    place = 0
    for subscript, extent in zip(array.subscripts(element), array.extents, strict=True):
        place = place * extent + subscript
    return place


def _element_at(array: Watched, place: int) -> int:
    element = 0
    for extent in reversed(array.extents):
        place, subscript = divmod(place, extent)
        element = element * extent + subscript
    return element


def frames_page(watch: Watch, source: Source, frames: Sequence[OpenLoop | OpenGosub]) -> Page:
    """Show each open FOR as it is written, with how far it has counted, and each open GOSUB."""
    rows: list[Row] = []
    width = VIEW_WIDTH - _LINE_NUMBER_WIDTH - 1
    for frame in frames:
        if isinstance(frame, OpenGosub):
            words = paragraph("GOSUB, waiting for its RETURN", Ink.KEYWORD, width)
        else:
            name, value = _counter(watch, frame)
            written = source.statement_before(Position(frame.line, frame.end)) or f"FOR {name}"
            steps = f", in steps of {format_number(frame.step)}" * (frame.step != 1)
            count = f"{name} is now {value}. It counts to {format_number(frame.limit)}{steps}."
            words = paragraph(written, Ink.KEYWORD, width) + paragraph(count, width=width)
        labels = [str(frame.line) if frame.line <= LAST_LINE_NUMBER else "]"]
        rows += [
            (Span(f"{label:>{_LINE_NUMBER_WIDTH}} ", Ink.FAINT), *row)
            for label, row in zip(labels + [""] * len(words), words, strict=False)
        ]
    focus = range(len(rows) - 1, len(rows))
    nothing = paragraph("No loop or GOSUB is under way.", Ink.FAINT)
    return page_of(rows or nothing, "Loops and GOSUBs, outermost first", focus)


def frames_row(watch: Watch, frames: Sequence[OpenLoop | OpenGosub], right: Row) -> Row:
    """Name the innermost loops and GOSUBs on one row, as far as there is room before `right`."""
    names = [f"FOR {_counter(watch, f)[0]}" if isinstance(f, OpenLoop) else "GOSUB" for f in frames]
    text, room = " > ".join(names), SIDE_WIDTH - width_of(right) - 1
    return justified((Span(text if len(text) <= room else f"..{text[2 - room :]}"),), right, SIDE_WIDTH)


def _counter(watch: Watch, loop: OpenLoop) -> tuple[str, str]:
    for item in watch.items.values():
        if item.address == loop.variable:
            return item.label(), watch.shown(item, 0, _NUMBER_WIDTH)
    return MASK, MASK
