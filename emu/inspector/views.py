"""Holds the views that share the space under the Apple's screen, and their tabs."""

from collections.abc import Callable, Sequence
from functools import partial

from emu.inspector import anatomy, latch, memory_map, values
from emu.inspector.panel import Bar, Panel
from emu.inspector.processor import Processor
from emu.inspector.sheet import VIEW_WIDTH, Ink, Meter, Page, Row, Span, clipped, page_of, paragraph
from emu.inspector.source import Source
from emu.inspector.watch import Name, Watch
from emu.machine import Machine

_LONGEST_TITLE = 5
_LONGEST_BAR_TEXT = 12


class Views:
    """`choose_line`, `choose_value` and `choose_address` each open the view that suits."""

    def __init__(
        self, machine: Machine, watch: Watch, source: Source, panel: Panel | None, step_button: Row
    ) -> None:
        self._machine, self._watch, self._source = machine, watch, source
        self.reveal = False
        self.choices = 0  # goes up whenever the user asks for another page
        self._array: Name | None = None
        self._bytes: Callable[[], Page] = self._line_page
        engine, processor = machine.engine, Processor(step_button)
        self._pages: list[tuple[str, Callable[[], Page]]] = [
            ("Loops", lambda: values.frames_page(watch, engine.frames())),
            ("Array", lambda: values.array_page(watch, self._array, self.choose_value)),
            ("Bytes", lambda: self._bytes()),
            ("Keys", lambda: latch.latch_page(machine.bus)),
            ("RAM", lambda: memory_map.map_page(watch.memory, self.choose_address)),
            ("6502", lambda: processor.page(watch.memory, engine.registers())),
        ]
        self._own = {name: index + bool(panel) for index, (name, _) in enumerate(self._pages)}
        if panel:
            self._pages.insert(
                0, (panel.title[:_LONGEST_TITLE], lambda: _panel_page(panel.rows(self.reveal)))
            )
        self._open = 0

    def page(self) -> Page:
        return self._pages[self._open][1]()

    def tabs(self) -> Row:
        spare = VIEW_WIDTH - sum(len(name) for name, _ in self._pages)
        gap = Span(" " * (spare // (len(self._pages) - 1)))
        tabs = (
            Span(name, Ink.PRESSED if index == self._open else Ink.BUTTON, partial(self._show, index))
            for index, (name, _) in enumerate(self._pages)
        )
        return tuple(part for tab in tabs for part in (gap, tab))[1:]

    def turn(self, by: int) -> None:
        self._show((self._open + by) % len(self._pages))

    def toggle_reveal(self) -> None:
        self.reveal = not self.reveal

    def choose_line(self, number: int) -> None:
        self._show_bytes(partial(self._line_page, number))

    def choose_value(self, name: Name, element: int | None) -> None:
        if element is None:
            self._show(self._own["Array"])
            self._array = name
        else:
            self._show_bytes(partial(self._value_page, name, element))

    def choose_address(self, address: int) -> None:
        self._show_bytes(lambda: memory_map.dump_page(self._watch.memory, address, self._watch.hidden()))

    def _show(self, index: int) -> None:
        if index == self._open:  # a second click on a tab lets go of what was chosen
            self._array, self._bytes = None, self._line_page
        self._open = index
        self.choices += 1

    def _show_bytes(self, page: Callable[[], Page]) -> None:
        self._show(self._own["Bytes"])
        self._bytes = page

    def _line_page(self, number: int | None = None) -> Page:
        """Show the bytes of a line, or with no number those of the line that is running."""
        current, statement = self._source.locate(self._machine.engine.position()) or (None, None)
        for index, (address, line) in enumerate(self._source.lines):
            if line.number == number or (number is None and index == current):
                lit = statement if index == current else None
                return anatomy.line_page(self._watch.memory, address, line, lit)
        return page_of(paragraph("Right-click a line, or click a variable.", Ink.FAINT))

    def _value_page(self, name: Name, element: int) -> Page:
        item = self._watch.items.get(name)
        if item is None or element >= item.count:
            return page_of(paragraph("That variable does not exist at this moment.", Ink.FAINT))
        return anatomy.value_page(self._watch, item, element)


def _panel_page(contents: Sequence[str | Bar]) -> Page:
    bars = [content for content in contents if isinstance(content, Bar)]
    left = min(max((len(bar.label) for bar in bars), default=0), _LONGEST_BAR_TEXT)
    right = min(max((len(bar.text) for bar in bars), default=0), _LONGEST_BAR_TEXT)
    rows: list[Row] = []
    for content in contents:
        if isinstance(content, str):
            rows += paragraph(content)
            continue
        label, fraction, text, lit = content
        ink = Ink.HEADING if lit else Ink.PLAIN
        meter = Meter(VIEW_WIDTH - left - right - 2, 0, fraction, Ink.LIT if lit else Ink.KEYWORD)
        label, text = clipped(label, left).rjust(left), clipped(text, right).rjust(right)
        rows.append((Span(f"{label} ", ink), meter, Span(f" {text}", ink)))
    return page_of(rows)
