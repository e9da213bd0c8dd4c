"""The Monitor's screen routines, for when there is no ROM. All their state is in the zero page."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import ceil

from emu.applesoft.memory import (
    COLUMN,
    LORES_COLOUR,
    ROW,
    ROW_ADDRESS,
    WINDOW_BOTTOM,
    WINDOW_LEFT,
    WINDOW_TOP,
    WINDOW_WIDTH,
    set_word,
    word,
)
from emu.hardware.bus import (
    CYCLES_PER_PADDLE_UNIT,
    FIRST_PADDLE,
    GRAPHICS_ON,
    LORES_ON,
    MIXED_ON,
    PADDLE_TRIGGER,
    PAGE_1_ON,
    TEXT_ON,
    Bus,
)
from emu.hardware.text_page import COLUMNS, ROWS, TEXT_PAGE_1, TEXT_PAGE_2, row_address
from emu.interpreter.costs import CYCLES, delay

BELL, BACKSPACE, LINE_FEED, RETURN, SPACE = 0x87, 0x88, 0x8A, 0x8D, 0xA0
CONTROL_CODES = range(0x80, 0xA0)

_ROW_ADDRESSES = [row_address(row % 32) for row in range(256)]
_WHOLE_SCREEN = bytes([0, COLUMNS, 0, ROWS])  # as a window
_NEIGHBOURING_BLOCKS = list(pairwise(slice(start, start + 3 * COLUMNS) for start in _ROW_ADDRESSES[:8]))
_FIRST_LOOK = 10  # cycles from starting the paddles' timers to first reading one
_BELL_PAUSE, _BELL_CLICKS, _BELL_HALF_PERIOD = 11_130, 192, 546


@cache
def _painted(colour: int, is_lower_block: int) -> bytes:
    """Tabulate what each byte of the page becomes when one of its two lo-res blocks is painted."""
    half = 0xF0 if is_lower_block else 0x0F
    return bytes(byte & ~half | colour & half for byte in range(256))


class Screen:
    def __init__(self, bus: Bus, strayed: Callable[[], None]) -> None:
        """Set up the screen.

        `strayed` is called when a POKEd window leads to a write outside the text page.
        """
        self._bus = bus
        self._ram = bus.memory
        self._strayed = strayed

    def _store(self, address: int, codes: bytes | bytearray) -> None:
        end = address + len(codes)
        if address >= TEXT_PAGE_1 and end <= TEXT_PAGE_2:
            self._ram[address:end] = codes
            return
        for offset, code in enumerate(codes):
            self._bus.write((address + offset) & 0xFFFF, code)
        self._strayed()

    @property
    def under_cursor(self) -> int:
        return self._ram[(word(self._ram, ROW_ADDRESS) + self._ram[COLUMN]) & 0xFFFF]

    def stamp(self, codes: bytes) -> None:
        """Put screen codes at the cursor without moving it."""
        self._store(word(self._ram, ROW_ADDRESS) + self._ram[COLUMN], codes)

    def room(self) -> int:
        """Say how many characters go on this row. There is always room for one."""
        return max(self._ram[WINDOW_WIDTH] - self._ram[COLUMN], 1)

    def put(self, code: int) -> None:
        """Put one screen code at the cursor, and move on."""
        ram = self._ram
        address = (ram[ROW_ADDRESS] | ram[ROW_ADDRESS + 1] << 8) + ram[COLUMN]
        if TEXT_PAGE_1 <= address < TEXT_PAGE_2:
            ram[address] = code
        else:
            self._store(address, bytes([code]))
        self.right()

    def show(self, code: int) -> None:
        """Print a screen code, or obey a control character."""
        if code not in CONTROL_CODES:
            self.put(code)
        elif code == RETURN:
            self.new_line()
        elif code == LINE_FEED:
            self.down()
        elif code == BACKSPACE:
            self.left()
        elif code == BELL:
            self.beep()

    def _row_start(self, row: int) -> int:
        start = _ROW_ADDRESSES[row]
        return start & 0xFF00 | (start + self._ram[WINDOW_LEFT]) & 0xFF

    def aim_at_row(self, row: int, margin: bool = True) -> None:
        set_word(self._ram, ROW_ADDRESS, self._row_start(row) if margin else _ROW_ADDRESSES[row])

    def go_to_row(self, row: int) -> None:
        self._ram[ROW] = row
        self.aim_at_row(row)

    def settle(self) -> None:
        """Make a POKEd row or margin take effect."""
        self.aim_at_row(self._ram[ROW])

    def right(self, count: int = 1) -> None:
        ram = self._ram
        ram[COLUMN] = (ram[COLUMN] + count) & 0xFF
        if ram[COLUMN] >= ram[WINDOW_WIDTH]:
            self.new_line()

    def left(self) -> None:
        ram = self._ram
        ram[COLUMN] = (ram[COLUMN] - 1) & 0xFF
        if ram[COLUMN] >= 128:
            ram[COLUMN] = (ram[WINDOW_WIDTH] - 1) & 0xFF
            self.up()

    def up(self) -> None:
        if self._ram[ROW] > self._ram[WINDOW_TOP]:
            self.go_to_row(self._ram[ROW] - 1)

    def down(self) -> None:
        below = (self._ram[ROW] + 1) & 0xFF
        if below < self._ram[WINDOW_BOTTOM]:
            self.go_to_row(below)
        else:
            self.scroll()

    def new_line(self) -> None:
        self._ram[COLUMN] = 0
        self.down()

    def scroll(self) -> None:
        ram = self._ram
        width = ram[WINDOW_WIDTH] if 0 < ram[WINDOW_WIDTH] <= 129 else 1
        upper = self._row_start(ram[WINDOW_TOP])
        if ram.startswith(_WHOLE_SCREEN, WINDOW_LEFT):
            upper = self._scroll_whole_screen()
        else:
            for row in range(ram[WINDOW_TOP] + 1, ram[WINDOW_BOTTOM]):
                lower = self._row_start(row)
                self._store(upper, ram[lower : lower + width])
                upper = lower
        self._bus.cycles += max(ram[WINDOW_BOTTOM] - ram[WINDOW_TOP] - 1, 0) * (
            CYCLES["row"] + width * CYCLES["cell scrolled"]
        )
        self._blank(upper, 0)
        self.settle()

    def _scroll_whole_screen(self) -> int:
        """Move three rows at a time, as they share a block of memory. Return where the last row starts."""
        ram = self._ram
        rows_8_and_16 = ram[TEXT_PAGE_1 + COLUMNS : TEXT_PAGE_1 + 3 * COLUMNS]
        for upper, lower in _NEIGHBOURING_BLOCKS:
            ram[upper] = ram[lower]
        ram[_ROW_ADDRESSES[7] : _ROW_ADDRESSES[ROWS - 1]] = rows_8_and_16
        return _ROW_ADDRESSES[ROWS - 1]

    def _blank(self, row_start: int, column: int) -> None:
        count = max(self._ram[WINDOW_WIDTH] - column, 1)
        self._bus.cycles += CYCLES["row"] + count * CYCLES["cell cleared"]
        self._store(row_start + column, b"\xa0" * count)

    def clear_to_end_of_row(self) -> None:
        self.clear_row_from(self._ram[COLUMN])

    def clear_row_from(self, column: int) -> None:
        self._blank(word(self._ram, ROW_ADDRESS), column)

    def clear_to_end_of_window(self) -> None:
        ram = self._ram
        self._blank(self._row_start(ram[ROW]), ram[COLUMN])
        for row in range(ram[ROW] + 1, ram[WINDOW_BOTTOM]):
            self._blank(self._row_start(row), 0)
        self.settle()

    def home(self) -> None:
        self._ram[ROW], self._ram[COLUMN] = self._ram[WINDOW_TOP], 0
        self.clear_to_end_of_window()

    def beep(self) -> None:
        self._bus.cycles += _BELL_PAUSE
        self.tone()

    def tone(self, clicks: int = _BELL_CLICKS) -> None:
        bus, first = self._bus, self._bus.cycles + _BELL_HALF_PERIOD
        bus.cycles += clicks * _BELL_HALF_PERIOD
        bus.clicks.extend(range(first, bus.cycles + 1, _BELL_HALF_PERIOD))

    def wait(self, amount: int) -> None:
        self._bus.cycles += delay(amount)

    def read_paddle(self, number: int) -> int:
        """Time a paddle. A number above 3 times some other soft switch."""
        bus, address = self._bus, FIRST_PADDLE + number
        bus.read(PADDLE_TRIGGER)
        if address < PADDLE_TRIGGER and number % 8 < 4:
            remaining = bus.timer_ends(number % 4) - bus.cycles - _FIRST_LOOK
            value = max(ceil(remaining / CYCLES_PER_PADDLE_UNIT), 0)
            bus.cycles += value * CYCLES_PER_PADDLE_UNIT
            return value
        value = 0
        while value < 255 and bus.read(address) >= 128:
            value, bus.cycles = value + 1, bus.cycles + CYCLES_PER_PADDLE_UNIT
        return value

    def set_window(self, top: int) -> None:
        """Open the window to the whole width, from `top` down, with the cursor on the last row."""
        self._ram[WINDOW_LEFT : WINDOW_BOTTOM + 1] = 0, COLUMNS, top, ROWS
        self.go_to_row(ROWS - 1)

    def text_mode(self) -> None:
        self._bus.read(PAGE_1_ON)
        self._bus.read(TEXT_ON)
        self.set_window(0)

    def lores_mode(self) -> None:
        for switch in (LORES_ON, MIXED_ON, GRAPHICS_ON):
            self._bus.read(switch)
        self.clear_blocks(40)
        self.set_window(20)

    def set_colour(self, colour: int) -> None:
        self._ram[LORES_COLOUR] = colour % 16 * 17

    def plot(self, x: int, y: int) -> None:
        """Plot a lo-res block. Even rows are the low half of a byte of the text page."""
        self.line_across(x, x, y)

    def colour_at(self, x: int, y: int) -> int:
        return self._ram[_ROW_ADDRESSES[y // 2] + x] >> 4 * (y % 2) & 0x0F

    def line_across(self, left: int, right: int, y: int) -> None:
        start, count = _ROW_ADDRESSES[y // 2] + left, max(right - left, 0) + 1
        self._bus.cycles += count * CYCLES["block"]
        self._store(
            start, self._ram[start : start + count].translate(_painted(self._ram[LORES_COLOUR], y % 2))
        )

    def line_down(self, top: int, bottom: int, x: int) -> None:
        ram, rows = self._ram, range(top, max(top, bottom) + 1)
        self._bus.cycles += len(rows) * (CYCLES["block"] + CYCLES["block's row"])
        painted = _painted(ram[LORES_COLOUR], 0), _painted(ram[LORES_COLOUR], 1)
        for y in rows:
            address = _ROW_ADDRESSES[y >> 1] + x
            ram[address] = painted[y & 1][ram[address]]
        if x >= COLUMNS or bottom >= 2 * ROWS or top >= 2 * ROWS:
            self._strayed()

    def clear_blocks(self, rows: int) -> None:
        self._ram[LORES_COLOUR] = 0
        self._bus.cycles += rows * COLUMNS * (CYCLES["block"] + CYCLES["block's row"])
        for row in range(rows // 2):
            self._store(_ROW_ADDRESSES[row], bytes(COLUMNS))
