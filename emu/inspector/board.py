"""Puts the inspector together: it gathers the parts, and says what each key and click does."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from emu.engine import Position
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector import controls
from emu.inspector.latch import latch_row
from emu.inspector.layout import FULL, PROJECTOR, Layout
from emu.inspector.panel import Panel, panel_page
from emu.inspector.scrolling import Scroller
from emu.inspector.sheet import SIDE_WIDTH, Ink, Meter, Page, Row, Sheet, Span, page_of
from emu.inspector.source import Source
from emu.inspector.transport import Transport
from emu.inspector.values import VariableGrid, frames_row
from emu.inspector.views import Views
from emu.inspector.watch import Watch
from emu.machine import Machine

HELP = """\
The inspector
F5        Pause, or run
F6        Slow motion, at three speeds
F7  PgUp  Back one statement
F8  PgDn  Forward one statement
Ctrl-F7   Step over a whole GOSUB
Ctrl-F8   Forward one 6502 instruction
Shift-F7  Back one second
Shift-F8  Forward one second
Home End  Go to the start, or to now
Tab       Show the next view
Ctrl-F6   Go to an address in memory
Shift-F5  Projector layout, on or off
Shift-F6  Reveal secrets, or hide them

Click a line to make the program stop
there. Right-click it to see its bytes.
Click a variable to look inside it."""

_GLOW = CYCLES_PER_SECOND // 2  # for which a change stays lit at full speed
_BEYOND_RAM = bytes(0x4200)  # zeros in place of the ROM, for any pointer that leads there


class Board:
    """A front end drives the machine through `transport`, and shows `look` LOOKS_A_SECOND times a second.

    One that lays out and scrolls the parts for itself shows `parts` instead.
    """

    def __init__(self, machine: Machine, panel: Panel | None = None) -> None:
        self._machine = machine
        self._panel = panel
        self.transport = transport = Transport(machine)
        self.large = False  # whether the layout is the projector's
        self.reveal = False
        self._watch = Watch(panel.secrets if panel else ())
        self._source = Source(transport.toggle_breakpoint, lambda line: self.views.choose_line(line))
        step_button = (self._button("Ctrl-F8", "Ctrl-F8 One instruction"),)
        self.views: Views = Views(machine, self._watch, self._source, panel, step_button)
        self._grid = VariableGrid(self._watch, self.views.choose_value)
        self._scrollers: defaultdict[str, Scroller] = defaultdict(Scroller)
        self._choices_seen = 0
        self._was_at_full_speed = False
        self._sheet: Sheet = ()
        self._dragged: tuple[Meter, int] | None = None  # with its column
        self._moves: dict[str, Callable[[], None]] = {
            "F5": transport.pause_or_run,
            "F6": transport.change_speed,
            "F7": transport.step_back,
            "F8": transport.step,
            "PageUp": transport.step_back,  # these two are what a presenter's clicker sends
            "PageDown": transport.step,
            "Ctrl-F7": transport.step_over,
            "Ctrl-F8": transport.step_instruction,
            "Shift-F7": transport.second_back,
            "Shift-F8": transport.second_on,
            "Home": partial(self._seek, 0),
            "End": partial(self._seek, 1),
        }
        self._other_keys: dict[str, Callable[[], None]] = {
            "Tab": partial(self._turn_view, 1),
            "Shift-Tab": partial(self._turn_view, -1),
            "Ctrl-F6": self._ask_for_address,
            "Shift-F5": self._toggle_layout,
            "Shift-F6": self._toggle_reveal,
        }

    @property
    def layout(self) -> Layout:
        return PROJECTOR if self.large else FULL

    def parts(self) -> dict[str, Page]:
        """Return each part of the layout by its name. This reads a copy of RAM, and so flips no switch."""
        machine, transport = self._machine, self.transport
        position = None if controls.at_monitor_prompt(machine, transport) else machine.engine.position()
        line = self._read_memory(position)
        rows = {
            "controls": controls.buttons_row(transport, self._button),
            "history": controls.history_row(transport, self._button, self._seek, self._switches()),
            "state": controls.state_row(machine, transport, line),
        }
        if self.large:
            pages = {"beside": self._beside_the_screen()}
        else:
            rows["frames"] = frames_row(self._watch, machine.engine.frames(), latch_row(machine.bus))
            rows["tabs"] = self.views.tabs()
            recent = transport.timeline.recent_lines(_GLOW)
            pages = {
                "listing": self._source.page(position, transport.breakpoints, recent),
                "variables": self._grid.page(SIDE_WIDTH),
                "view": self.views.page(),
            }
        return {name: page_of([row]) for name, row in rows.items()} | pages

    def look(self) -> Sheet:
        """Return the parts as they stand on the layout's grid, each scrolled to fit its place."""
        if self.views.choices != self._choices_seen:
            self._choices_seen = self.views.choices
            self._scrollers["view"] = Scroller()
        parts = self.parts()
        hurried = self.transport.at_full_speed and not self.transport.timeline.waiting
        self._sheet = tuple(
            self._scrollers[name].block(parts[name], place, hurried)
            for name, place in self.layout.places.items()
        )
        return self._sheet

    def press(self, key: str) -> bool:
        """Take a key by its name, such as "Shift-F7", and say whether it is one of ours."""
        if key in self._moves:
            self._moves[key]()
            self._follow_again()
        elif key in self._other_keys:
            self._other_keys[key]()
        return key in self._moves or key in self._other_keys

    def type(self, character: str) -> bool:
        """Take a typed character if an address is being asked for, and say whether it was taken."""
        return not self.large and self.views.type(character)

    def click(self, column: float, row: float, right: bool = False) -> None:
        """Take a press of a mouse button over the sheet that `look` last gave."""
        for block in self._sheet:
            left = block.column
            for part in block.rows[int(row) - block.top] if 0 <= row - block.top < len(block.rows) else ():
                if left <= column < left + part.width:
                    self._click_on(part, left, column, right)
                    return
                left += part.width

    def drag(self, column: float) -> bool:
        """Take a move of the mouse, and say whether it is dragging something."""
        if self._dragged is None:
            return False
        meter, left = self._dragged
        if meter.drag:
            meter.drag(min(max((column - left) / meter.width, 0), 1))
        return True

    def release(self) -> None:
        self._dragged = None

    def scroll(self, column: float, row: float, rows: int) -> None:
        for name, place in self.layout.places.items():
            if place.holds(column, row):
                self._scrollers[name].scroll(rows)

    def _read_memory(self, position: Position | None) -> int | None:
        """Bring the listing and the variables up to date, and return the number of the current line."""
        machine, transport = self._machine, self.transport
        memory = machine.ram + _BEYOND_RAM
        self._source.read(memory)
        line = self._source.line_at(position)
        # A breakpoint shows all that led up to it, and a step only its own work.
        glow = _GLOW if transport.at_full_speed or self._was_at_full_speed else 0
        self._was_at_full_speed = transport.at_full_speed
        self._watch.read(memory, transport.timeline.last_start or 0, glow, self._shows_secrets(line))
        if line is not None:
            returns = (frame.line for frame in machine.engine.frames())
            self._grid.names_ahead = self._source.usage.names_ahead([line, *returns])
        return line

    def _shows_secrets(self, line: int | None) -> bool:
        secrets = self._panel.secrets if self._panel else ()
        open_lines = secrets.values() if isinstance(secrets, Mapping) else ()
        return self.reveal or (not self.transport.at_full_speed and any(line in each for each in open_lines))

    def _beside_the_screen(self) -> Page:
        width = PROJECTOR.places["beside"].width
        if self._panel is None:
            return self._grid.page(width)
        return panel_page(self._panel.rows(self._watch.reveal), width, roomy=True)

    def _click_on(self, part: Span | Meter, left: int, column: float, right: bool) -> None:
        if isinstance(part, Meter):
            self._dragged = part, left
            self.drag(column)
        elif act := (right and part.right_click) or part.click:
            act()

    def _seek(self, fraction: float) -> None:
        self.transport.seek(fraction)
        self._follow_again()

    def _follow_again(self) -> None:
        for name in "listing", "variables":
            self._scrollers[name].follow_again()

    def _turn_view(self, by: int) -> None:
        """Show another view. The projector's layout has none, so it gives way to the full one."""
        self.large = False
        self.views.turn(by)

    def _ask_for_address(self) -> None:
        self.large = False
        self.views.ask_for_address()

    def _toggle_layout(self) -> None:
        self.large = not self.large

    def _toggle_reveal(self) -> None:
        self.reveal = not self.reveal

    def _switches(self) -> Row:
        projector = self._button("Shift-F5", "Projector", self.large)
        return (self._button("Shift-F6", "Reveal", self.reveal), projector) if self._panel else (projector,)

    def _button(self, key: str, label: str, pressed: bool = False) -> Span:
        def press() -> None:
            self.press(key)

        return Span(label, Ink.PRESSED if pressed else Ink.BUTTON, press)
