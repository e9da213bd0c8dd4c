"""Shows values: all the variables, one array's elements, and the open loops and GOSUBs."""

from collections.abc import Callable, Sequence
from functools import partial

from emu.applesoft.names import Kind
from emu.applesoft.numerals import format_number
from emu.applesoft.tokens import LAST_LINE_NUMBER
from emu.engine import OpenGosub, OpenLoop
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
from emu.inspector.watch import MASK, Name, Watch, Watched

Choose = Callable[[Name, int | None], None]  # an element, or with None the whole of an array

_CELL = SIDE_WIDTH // 4
_NUMBER_WIDTH = 15  # the longest that PRINT gives
_STRING_WIDTH = 26
_USUAL_VALUE_WIDTH = 9


class VariableGrid:
    """Shows the variables. Each keeps the most room that it has needed, so that the others stay still."""

    def __init__(self, watch: Watch, choose: Choose) -> None:
        self._watch, self._choose = watch, choose
        self._cells: dict[Name, int] = {}

    def page(self) -> Page:
        rows: list[Row] = [()]
        focus = range(0)
        for item in self._watch.items.values():
            entry = self._entry(item)
            if width_of(rows[-1]) + width_of(entry) > SIDE_WIDTH:
                rows.append(())
            rows[-1] += entry
            if self._watch.is_fresh(item):
                focus = range(len(rows) - 1, len(rows))
        return page_of(rows if self._watch.items else paragraph("None yet.", Ink.FAINT), focus=focus)

    def _entry(self, item: Watched) -> Row:
        """Show one variable. An array is shown by the element that changed last."""
        element = (None if item.secret else item.last_changed) if item.extents else 0
        label, value = clipped(item.label(element), SIDE_WIDTH - _NUMBER_WIDTH - 2), ""
        if element is not None and item.kind is not Kind.FUNCTION:
            room = _STRING_WIDTH if item.kind is Kind.STRING else _NUMBER_WIDTH
            label += "="
            value = self._watch.shown(item, element, min(room, SIDE_WIDTH - 1 - len(label)))
        used = len(label) + len(value)
        cells = self._cells[item.name] = max(self._cells.get(item.name, 0), used // _CELL + 1)
        span = partial(Span, click=partial(self._choose, item.name, None if item.extents else 0))
        fresh = self._watch.is_fresh(item)
        return (
            span(label, Ink.CHANGED if fresh else Ink.KEYWORD),
            span(value, Ink.CHANGED if fresh else _value_ink(item)),
            span(" " * (cells * _CELL - used)),
        )


def _value_ink(item: Watched) -> Ink:
    return Ink.FAINT if item.secret else Ink.STRING if item.kind is Kind.STRING else Ink.PLAIN


def array_page(watch: Watch, name: Name | None, choose: Choose) -> Page:
    """Show the named array, or else the last to change. The last subscript varies fastest, as people read."""
    arrays = [item for item in watch.items.values() if item.extents]
    if not arrays:
        return page_of(paragraph("The program has no arrays yet.", Ink.FAINT))
    latest = max(arrays, key=lambda item: (not item.secret, item.changed_at or 0))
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
    heading = heading_row(f"DIM {array.label()}: {len(array.data)} bytes")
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


def frames_page(watch: Watch, frames: Sequence[OpenLoop | OpenGosub]) -> Page:
    rows: list[Row] = []
    for frame in frames:
        line = (Span(f"{frame.line:>5} " if frame.line <= LAST_LINE_NUMBER else "    ] ", Ink.FAINT),)
        if isinstance(frame, OpenGosub):
            rows.append((*line, Span("GOSUB", Ink.KEYWORD), Span(", until RETURN")))
            continue
        name, value = _counter(watch, frame)
        counter = (*line, Span("FOR ", Ink.KEYWORD), Span(f"{name}={value}"))
        bounds: Row = (Span(" TO ", Ink.KEYWORD), Span(format_number(frame.limit)))
        step: Row = (Span(" STEP ", Ink.KEYWORD), Span(format_number(frame.step))) if frame.step != 1 else ()
        rows.append(counter)
        for clause in bounds, step:
            if width_of(rows[-1] + clause) > VIEW_WIDTH:
                rows.append((Span(" " * width_of(line)),))
            rows[-1] += clause
    focus = range(len(rows) - 1, len(rows))
    return page_of(rows or paragraph("None is open.", Ink.FAINT), "Loops and GOSUBs, outermost first", focus)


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
