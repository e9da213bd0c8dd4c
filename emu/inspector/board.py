"""Puts the inspector together: it says what is where on the grid, and what each key and click does."""

from collections.abc import Callable
from functools import partial

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.latch import latch_row
from emu.inspector.panel import Panel
from emu.inspector.sheet import (
    COLUMNS,
    ROWS,
    SIDE_WIDTH,
    VIEW_WIDTH,
    Block,
    Ink,
    Meter,
    Page,
    Row,
    Scroller,
    Sheet,
    Span,
    justified,
)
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
F7  PgUp  Back a statement
F8  PgDn  On a statement
Shift-F7  Back a second
Shift-F8  On a second
Ctrl-F8   On one 6502 instruction
Home End  The beginning; the present
Tab       The next view
Shift-F6  Reveal secrets, or hide them

Click a line to set a breakpoint, and
right-click it to see its bytes. Click a
variable, an array or a part of RAM to
look inside. The wheel scrolls.

After a rewind your keys are replayed.
Type one to take over from there."""

LOOKS_A_SECOND = 30
SCREEN_ROWS = 15  # the Apple's screen stands on the first so many rows of the view's columns
VIEW_COLUMN, SIDE_COLUMN = 1, COLUMNS - SIDE_WIDTH - 1

_CONTROL_ROWS, _LISTING_ROWS = 3, 14
_VARIABLES_TOP = _CONTROL_ROWS + _LISTING_ROWS + 1
_GLOW = CYCLES_PER_SECOND // 2  # for which a change stays lit at full speed
_BEYOND_RAM = bytes(0x4200)  # zeros in place of the ROM, for any pointer that leads there
_LOOKS_BETWEEN_JUMPS = LOOKS_A_SECOND  # at full speed, or nothing could be read
_LOOKS_AFTER_SCROLLING = 5 * LOOKS_A_SECOND


class _Area:
    """An area shows a page, and follows the page's focus unless the user has just scrolled."""

    def __init__(self, column: int, top: int, width: int, height: int) -> None:
        self._place = column, top, width
        self._scroller = Scroller(height)
        self._followed: object = None
        self._looks_to_wait = 0

    def holds(self, column: float, row: float) -> bool:
        left, top, width = self._place
        return left <= column < left + width + 1 and top <= row < top + self._scroller.height

    def scroll(self, rows: int) -> None:
        self._scroller.first += rows
        self._looks_to_wait = _LOOKS_AFTER_SCROLLING

    def wake(self) -> None:
        self._followed, self._looks_to_wait = None, 0

    def start_afresh(self) -> None:
        self._scroller.first = 0
        self.wake()

    def block(self, page: Page, hurried: bool) -> Block:
        if self._looks_to_wait > 0 and (hurried or self._looks_to_wait > _LOOKS_BETWEEN_JUMPS):
            self._looks_to_wait -= 1
        elif page.focus != self._followed:
            before = self._scroller.first
            self._scroller.follow(page)
            self._followed = page.focus
            self._looks_to_wait = _LOOKS_BETWEEN_JUMPS * (self._scroller.first != before)
        return self._scroller.block(page, *self._place)


class Board:
    """A front end drives the machine through `transport`, and calls `look` about LOOKS_A_SECOND times."""

    def __init__(self, machine: Machine, panel: Panel | None = None) -> None:
        self._machine = machine
        self.transport = transport = Transport(machine)
        self._has_panel = panel is not None
        self._watch = Watch(panel.secrets if panel else ())
        self._source = Source(transport.toggle_breakpoint, lambda line: self._views.choose_line(line))
        step_button = (self._button("Ctrl-F8", "One instruction"),)
        self._views: Views = Views(machine, self._watch, self._source, panel, step_button)
        self._grid = VariableGrid(self._watch, self._views.choose_value)
        self._listing = _Area(SIDE_COLUMN, _CONTROL_ROWS, SIDE_WIDTH, _LISTING_ROWS)
        self._variables = _Area(SIDE_COLUMN, _VARIABLES_TOP, SIDE_WIDTH, ROWS - _VARIABLES_TOP)
        self._view = _Area(VIEW_COLUMN, SCREEN_ROWS + 1, VIEW_WIDTH, ROWS - SCREEN_ROWS - 1)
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
            "Shift-F7": transport.second_back,
            "Shift-F8": transport.second_on,
            "Ctrl-F8": transport.step_instruction,
            "Home": partial(self._seek, 0),
            "End": partial(self._seek, 1),
        }
        self._other_keys: dict[str, Callable[[], None]] = {
            "Tab": partial(self._views.turn, 1),
            "Shift-Tab": partial(self._views.turn, -1),
            "Shift-F6": self._views.toggle_reveal,
        }

    def look(self) -> Sheet:
        """Return all that there is to show now. It reads a copy of RAM, and so touches no soft switch."""
        machine, transport, timeline = self._machine, self.transport, self.transport.timeline
        memory = machine.ram + _BEYOND_RAM
        # A breakpoint shows all that led up to it, and a step only its own work.
        glow = _GLOW if transport.at_full_speed or self._was_at_full_speed else 0
        self._was_at_full_speed = transport.at_full_speed
        self._watch.read(memory, timeline.last_start or 0, glow, self._views.reveal)
        self._source.read(memory)
        if self._views.choices != self._choices_seen:
            self._choices_seen = self._views.choices
            self._view.start_afresh()
        hurried = transport.at_full_speed and not timeline.waiting
        position = machine.engine.position()
        listing = self._source.page(position, transport.breakpoints, timeline.recent_lines(_GLOW))
        frames = frames_row(self._watch, machine.engine.frames(), (*self._reveal(), *latch_row(machine.bus)))
        self._sheet = (
            Block(SIDE_COLUMN, 0, SIDE_WIDTH, (self._buttons(), self._history())),
            Block(SIDE_COLUMN, _CONTROL_ROWS - 1, SIDE_WIDTH, (self._state(),), banded=True),
            self._listing.block(listing, hurried),
            Block(SIDE_COLUMN, _VARIABLES_TOP - 1, SIDE_WIDTH, (frames,), banded=True),
            self._variables.block(self._grid.page(), hurried),
            Block(VIEW_COLUMN, SCREEN_ROWS, VIEW_WIDTH, (self._views.tabs(),)),
            self._view.block(self._views.page(), hurried),
        )
        return self._sheet

    def press(self, key: str) -> bool:
        """Take a key by its name, such as "Shift-F7", and say whether it is one of ours."""
        if key in self._moves:
            self._moves[key]()
            self._wake()
        elif key in self._other_keys:
            self._other_keys[key]()
        return key in self._moves or key in self._other_keys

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
        for area in self._listing, self._variables, self._view:
            if area.holds(column, row):
                area.scroll(rows)

    def _click_on(self, part: Span | Meter, left: int, column: float, right: bool) -> None:
        if isinstance(part, Meter):
            self._dragged = part, left
            self.drag(column)
        elif act := (right and part.right_click) or part.click:
            act()

    def _seek(self, fraction: float) -> None:
        self.transport.seek(fraction)
        self._wake()

    def _wake(self) -> None:
        self._listing.wake()
        self._variables.wake()

    def _button(self, key: str, word: str, pressed: bool = False, named: bool = True) -> Span:
        def press() -> None:
            self.press(key)

        return Span(f"{key} {word}" if named else word, Ink.PRESSED if pressed else Ink.BUTTON, press)

    def _buttons(self) -> Row:
        transport = self.transport
        held = transport.paused or transport.stepping
        buttons = (
            self._button("F5", f"{'Run' if held else 'Pause':<7}", held),
            self._button(
                "F6", f"{transport.rate}/s".ljust(7) if transport.rate else "Slow   ", bool(transport.rate)
            ),
            self._button("F7", "Back   "),
            self._button("F8", "Step    "),
        )
        return tuple(part for button in buttons for part in (Span(" "), button))[1:]

    def _history(self) -> Row:
        timeline = self.transport.timeline
        reached = round(timeline.moment / timeline.length, 3) if timeline.length else 1
        back, on = self._button("Shift-F7", "-1s", named=False), self._button("Shift-F8", "+1s", named=False)
        ink = Ink.STRING if timeline.replaying else Ink.KEYWORD
        return back, Span(" "), Meter(SIDE_WIDTH - 8, 0, reached, ink, self._seek), Span(" "), on

    def _state(self) -> Row:
        timeline = self.transport.timeline
        behind = (timeline.length - timeline.moment) / CYCLES_PER_SECOND
        past = (Span(f"{behind:.{3 if behind < 1 else 1}f}s ago", Ink.STRING),) if timeline.replaying else ()
        return justified((Span(self._doing(), Ink.HEADING),), past, SIDE_WIDTH)

    def _doing(self) -> str:
        transport, timeline = self.transport, self.transport.timeline
        located = self._source.locate(self._machine.engine.position())
        if located is None:
            return "Paused" if transport.paused else "At the prompt" if timeline.waiting else "Running"
        line = self._source.lines[located[0]][1].number
        if transport.paused:
            return f"Paused in line {line}" + (", for a key" if timeline.waiting else "")
        if timeline.waiting:
            return f"Line {line} waits for a key"
        if transport.in_machine_code:
            return f"Line {line} runs machine code"
        return "Replaying" if transport.replaying else "Running slowly" if transport.rate else "Running"

    def _reveal(self) -> Row:
        button = self._button("Shift-F6", "Reveal", self._views.reveal, named=False)
        return (button, Span(" ")) if self._has_panel else ()
