"""Hi-res drawing: the pages, dots and lines."""

from collections.abc import Sequence

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    HIRES_COLOUR,
    HIRES_COLUMN,
    HIRES_PAGE,
    HIRES_X,
    HIRES_Y,
    LORES_COLOUR,
    LORES_ROW_ADDRESS,
    PLOT_PATTERN,
    set_word,
    word,
)
from emu.hardware.bus import (
    FULL_ON,
    GRAPHICS_ON,
    HIRES_ON,
    MIXED_ON,
    PAGE_1_ON,
    PAGE_2_ON,
    RAM_SIZE,
    ROM_START,
)
from emu.interpreter.costs import CYCLES
from emu.interpreter.quirks import leave_value
from emu.interpreter.runtime import Runtime

WIDTH, HEIGHT = 280, 192
COLOURS = (0, 42, 85, 127, 128, 170, 213, 255)

_PAGE_SIZE = 0x2000
_ROW_OFFSETS = [1024 * (y % 8) + 128 * (y // 8 % 8) + 40 * (y // 64) for y in range(256)]
_ROWS = {offset: y for y, offset in enumerate(_ROW_OFFSETS[:HEIGHT])}
_DOTS = [1 << x % 7 for x in range(WIDTH)]  # a dot's bit in its byte
_BITS = [0x80 | dot for dot in _DOTS]  # and with it that of the palette

Steps = Sequence[tuple[int, int]]  # each so many dots across and down


def _shifted(pattern: int) -> int:
    """Return a colour's pattern in the next column of bytes. Black and white are the same in all."""
    return pattern ^ 0x7F if 0x20 <= pattern & 0x7F < 0x60 else pattern


def _page(rt: Runtime) -> int:
    """Say where drawing goes. Until HGR has set it, that is the bottom of memory."""
    if rt.ram[HIRES_PAGE] << 8 >= RAM_SIZE:
        raise UnsupportedError(f"the hi-res page in location {HIRES_PAGE} is beyond the end of RAM")
    return rt.ram[HIRES_PAGE] << 8


def show_page(rt: Runtime, number: int) -> None:
    """Show and clear a page, as HGR and HGR2 do."""
    for switch in (PAGE_1_ON, MIXED_ON) if number == 1 else (PAGE_2_ON, FULL_ON):
        rt.bus.read(switch)
    show_and_clear(rt, number * _PAGE_SIZE >> 8)


def show_and_clear(rt: Runtime, high_byte: int) -> None:
    """Switch to hi-res, and clear the page that starts at this high byte. Above RAM nothing is stored."""
    rt.bus.read(HIRES_ON)
    rt.bus.read(GRAPHICS_ON)
    rt.ram[HIRES_PAGE], rt.ram[PLOT_PATTERN] = high_byte, 0
    if high_byte << 8 < ROM_START:
        fill(rt, 0)


def fill(rt: Runtime, pattern: int) -> None:
    start = _page(rt)
    size = _PAGE_SIZE - start % _PAGE_SIZE
    rt.ram[PLOT_PATTERN] = pattern
    rt.ram[start : start + size] = bytes([pattern, _shifted(pattern)]) * (size // 2)
    rt.bus.cycles += CYCLES["page filled" if pattern == _shifted(pattern) else "page filled with colour"]
    rt.wrote(start, start + size)


def move_to(rt: Runtime, x: int, y: int) -> None:
    """Put the pen down without plotting, in the colour of the last HCOLOR=."""
    ram = rt.ram
    set_word(ram, HIRES_X, x)
    ram[HIRES_Y] = y
    set_word(ram, LORES_ROW_ADDRESS, _page(rt) | _ROW_OFFSETS[y])
    x = min(x >> 8, 1) << 8 | x & 0xFF  # machine code may give a point off the screen
    ram[HIRES_COLUMN], ram[LORES_COLOUR] = x // 7, _BITS[x % 7]
    ram[PLOT_PATTERN] = _shifted(ram[HIRES_COLOUR]) if x // 7 % 2 else ram[HIRES_COLOUR]


def plot(rt: Runtime, x: int, y: int) -> None:
    move_to(rt, x, y)
    ram = rt.ram
    address = word(ram, LORES_ROW_ADDRESS) + ram[HIRES_COLUMN]
    if address < RAM_SIZE:
        ram[address] ^= (ram[address] ^ ram[PLOT_PATTERN]) & ram[LORES_COLOUR]
        rt.wrote(address, address + 1)


def line_to(rt: Runtime, x: int, y: int) -> None:
    """Draw a line, which never steps diagonally.

    It is measured from the last point given, wherever the pen is.
    """
    ram, pen = rt.ram, Pen(rt)
    leave_value(rt.state, float(x >> 8))  # the original parks this in the accumulator
    across, down = x - word(ram, HIRES_X), y - ram[HIRES_Y]
    sideways, upright = (1 if across > 0 else -1, 0), (0, 1 if down > 0 else -1)
    across, down = abs(across), abs(down)
    set_word(ram, HIRES_X, x)
    ram[HIRES_Y] = y
    rt.bus.cycles += across * CYCLES["dot across"] + down * CYCLES["dot down"]
    error, steps = across - down, [sideways] * (across + down) + [(0, 0)]
    for index in range(across + down):
        if error >= 0:
            error -= down
        else:
            error, steps[index] = error + across, upright
    pen.paint(steps)
    pen.put_down()


def locate_pen(rt: Runtime) -> None:
    """Make the pen's place the last point given."""
    pen = Pen(rt)
    set_word(rt.ram, HIRES_X, pen.x)
    rt.ram[HIRES_Y] = pen.y


class Pen:
    """The hi-res cursor, taken out of the zero page for as long as something is drawn."""

    def __init__(self, rt: Runtime) -> None:
        self._rt = rt
        ram = rt.ram
        row_address = word(ram, LORES_ROW_ADDRESS)
        self._page = row_address & -_PAGE_SIZE
        if self._page >= RAM_SIZE:
            raise UnsupportedError(
                f"the hi-res cursor in location {LORES_ROW_ADDRESS} is beyond the end of RAM"
            )
        if ram[LORES_COLOUR] not in _BITS[:7] or ram[HIRES_COLUMN] >= 40 or row_address % 128 == 120:
            rt.warn_inexact(
                "the hi-res cursor was never set, is off the screen, or was overwritten by lo-res"
            )
        self._ram = ram if ram[LORES_COLOUR] & 0x7F else bytearray(ram)  # with no dot, it leaves no trace
        column = ram[HIRES_COLUMN] % 40
        self.x = column * 7 + max((ram[LORES_COLOUR] & 0x7F).bit_length() - 1, 0)
        self.y = _ROWS.get(row_address - self._page, 0)
        patterns = ram[PLOT_PATTERN], _shifted(ram[PLOT_PATTERN])
        self._patterns = [*(patterns[::-1] if column % 2 else patterns)] * 20  # by column

    def move(self, steps: Steps) -> None:
        self.x = (self.x + sum([across for across, _ in steps])) % WIDTH
        self.y = (self.y + sum([down for _, down in steps])) % HEIGHT

    def paint(self, steps: Steps) -> int:
        """Plot a dot before each step, and count the dots that were right already."""
        ram, page, patterns, x, y, right_already = self._ram, self._page, self._patterns, self.x, self.y, 0
        for across, down in steps:
            column = x // 7
            address = page + _ROW_OFFSETS[y] + column
            if change := (ram[address] ^ patterns[column]) & _BITS[x]:
                ram[address] ^= change
            else:
                right_already += 1
            x, y = (x + across) % WIDTH, (y + down) % HEIGHT
        self.x, self.y = x, y
        return right_already

    def flip(self, steps: Steps) -> int:
        """Invert a dot before each step, and count the dots that this lights."""
        ram, page, x, y, lit = self._ram, self._page, self.x, self.y, 0
        for across, down in steps:
            address, bit = page + _ROW_OFFSETS[y] + x // 7, _DOTS[x]
            ram[address] = byte = ram[address] ^ bit
            if byte & bit:
                lit += 1
            x, y = (x + across) % WIDTH, (y + down) % HEIGHT
        self.x, self.y = x, y
        return lit

    def put_down(self) -> None:
        ram, column = self._ram, self.x // 7
        set_word(ram, LORES_ROW_ADDRESS, self._page + _ROW_OFFSETS[self.y])
        ram[HIRES_COLUMN], ram[LORES_COLOUR], ram[PLOT_PATTERN] = (
            column,
            _BITS[self.x],
            self._patterns[column],
        )
        self._rt.wrote(self._page, self._page + _PAGE_SIZE)
