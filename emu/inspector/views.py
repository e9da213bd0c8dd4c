"""Holds the views that share the space under the Apple's screen, and their tabs."""

from collections.abc import Callable
from functools import partial

from emu.errors import InputError
from emu.inspector import anatomy, latch, memory_map, values
from emu.inspector.panel import Panel, panel_page
from emu.inspector.processor import Processor
from emu.inspector.sheet import VIEW_WIDTH, Ink, Page, Row, Span, page_of, paragraph, spaced
from emu.inspector.source import Source
from emu.inspector.watch import Name, Watch
from emu.machine import Machine

_LONGEST_TITLE = 5
_LONGEST_ADDRESS = 8  # characters
_RETURN, _ESCAPE, _BACKSPACE = "\r\x1b\b"


class Views:
    """Keeps one view open. `choose_line`, `choose_value` and `choose_address` open the one that suits."""

    def __init__(
        self, machine: Machine, watch: Watch, source: Source, panel: Panel | None, step_button: Row
    ) -> None:
        self._machine, self._watch, self._source = machine, watch, source
        self.choices = 0  # goes up whenever the user asks for another page
        self._array: Name | None = None
        self._bytes: Callable[[], Page] = self._line_page
        self._typed: str | None = None  # of an address, while one is being asked for
        self._complaint = ""
        self._go_to_button = Span("Go to address", Ink.BUTTON, self.ask_for_address)
        engine, processor = machine.engine, Processor(step_button)
        self._pages: list[tuple[str, Callable[[], Page]]] = [
            ("Loops", lambda: values.frames_page(watch, source, engine.frames())),
            ("Array", lambda: values.array_page(watch, self._array, self.choose_value)),
            ("Bytes", lambda: self._bytes()),
            ("Keys", lambda: latch.latch_page(machine.bus)),
            ("RAM", lambda: memory_map.map_page(watch.memory, self.choose_address, self._go_to_button)),
            ("6502", lambda: processor.page(watch.memory, engine.registers())),
        ]
        if panel:
            title = panel.title[:_LONGEST_TITLE]
            self._pages.insert(0, (title, lambda: panel_page(panel.rows(watch.reveal), VIEW_WIDTH)))
        self._indexes = {name: index for index, (name, _) in enumerate(self._pages)}
        self._open = 0

    def page(self) -> Page:
        if self._typed is not None:
            return memory_map.address_box(self._typed, self._complaint)
        return self._pages[self._open][1]()

    def tabs(self) -> Row:
        spare = VIEW_WIDTH - sum(len(name) for name, _ in self._pages)
        tabs = (
            Span(name, Ink.PRESSED if index == self._open else Ink.BUTTON, partial(self._show, index))
            for index, (name, _) in enumerate(self._pages)
        )
        return spaced(*tabs, gap=spare // (len(self._pages) - 1))

    def show(self, name: str) -> None:
        """Open a view by the name on its tab."""
        self._show(self._indexes[name])

    def turn(self, by: int) -> None:
        self._show((self._open + by) % len(self._pages))

    def ask_for_address(self) -> None:
        self._typed, self._complaint = "", ""

    def type(self, character: str) -> bool:
        """Take a character of the address that is being asked for, and say whether one is."""
        if self._typed is None:
            return False
        if character == _ESCAPE or (character == _RETURN and not self._typed):
            self._typed = None
        elif character == _RETURN:
            try:
                self.go_to(self._typed)
            except InputError as error:
                self._typed, self._complaint = "", str(error)
        elif character == _BACKSPACE:
            self._typed = self._typed[:-1]
        elif character.isprintable():
            self._typed = (self._typed + character.upper())[:_LONGEST_ADDRESS]
        return True

    def go_to(self, address: str) -> None:
        """Show the bytes at an address such as "1024" or "$400". Raises InputError if it is none."""
        self.choose_address(memory_map.read_address(address))

    def choose_line(self, number: int) -> None:
        self._show_bytes(partial(self._line_page, number))

    def choose_value(self, name: Name, element: int | None) -> None:
        if element is None:
            self.show("Array")
            self._array = name
        else:
            self._show_bytes(partial(self._value_page, name, element))

    def choose_address(self, address: int) -> None:
        watch, button = self._watch, self._go_to_button
        self._show_bytes(lambda: memory_map.dump_page(watch.memory, address, watch.hidden(), button))

    def _show(self, index: int) -> None:
        if index == self._open:  # a second click on a tab clears the selection
            self._array, self._bytes = None, self._line_page
        self._open, self._typed = index, None
        self.choices += 1

    def _show_bytes(self, page: Callable[[], Page]) -> None:
        self.show("Bytes")
        self._bytes = page

    def _line_page(self, number: int | None = None) -> Page:
        """Show the bytes of a line, or with no number those of the line that is running."""
        current, statement = self._source.locate(self._machine.engine.position()) or (None, None)
        for index, (address, line) in enumerate(self._source.lines):
            if line.number == number or (number is None and index == current):
                lit = statement if index == current else None
                return anatomy.line_page(self._watch.memory, address, line, lit)
        return page_of(
            paragraph("Right-click a line, or click a variable, to see its bytes here.", Ink.FAINT)
        )

    def _value_page(self, name: Name, element: int) -> Page:
        item = self._watch.items.get(name)
        if item is None or element >= item.count:
            return page_of(paragraph("That variable does not exist at this moment.", Ink.FAINT))
        return anatomy.value_page(self._watch, item, element)
