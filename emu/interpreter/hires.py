"""Hi-res drawing: dots, lines and shapes."""

from math import cos, radians, sin

from emu.applesoft.errors import BasicError, Error, UnsupportedError
from emu.applesoft.memory import (
    COLLISIONS,
    HIRES_COLOUR,
    HIRES_COLUMN,
    HIRES_PAGE,
    HIRES_X,
    HIRES_Y,
    LORES_COLOUR,
    LORES_ROW_ADDRESS,
    PLOT_PATTERN,
    SHAPE_ROTATION,
    SHAPE_SCALE,
    SHAPE_TABLE,
    set_word,
    word,
)
from emu.hardware.bus import FULL_ON, GRAPHICS_ON, HIRES_ON, MIXED_ON, PAGE_1_ON, PAGE_2_ON, RAM_SIZE
from emu.interpreter.costs import CYCLES
from emu.interpreter.quirks import leave_value
from emu.interpreter.runtime import Runtime

WIDTH, HEIGHT = 280, 192
COLOURS = (0, 42, 85, 127, 128, 170, 213, 255)

_PAGE_SIZE = 0x2000
_ROW_OFFSETS = [1024 * (y % 8) + 128 * (y // 8 % 8) + 40 * (y // 64) for y in range(HEIGHT)]
_ROWS = {offset: y for y, offset in enumerate(_ROW_OFFSETS)}
_BITS = [0x80 | 1 << x % 7 for x in range(WIDTH)]  # a dot's own bit, and that of the palette
_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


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
    rt.bus.read(HIRES_ON)
    rt.bus.read(GRAPHICS_ON)
    rt.ram[HIRES_PAGE] = number * _PAGE_SIZE >> 8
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
    ram[HIRES_COLUMN], ram[LORES_COLOUR] = x // 7, _BITS[x]
    ram[PLOT_PATTERN] = _shifted(ram[HIRES_COLOUR]) if x // 7 % 2 else ram[HIRES_COLOUR]


def plot(rt: Runtime, x: int, y: int) -> None:
    move_to(rt, x, y)
    pen = Pen(rt)
    pen.plot()
    pen.put_down()


def line_to(rt: Runtime, x: int, y: int) -> None:
    """Draw a line, which never steps diagonally.

    It is measured from the last point given, wherever the pen is.
    """
    ram, pen = rt.ram, Pen(rt)
    leave_value(rt.state, float(x >> 8))  # the original parks this in the accumulator
    across, down = x - word(ram, HIRES_X), y - ram[HIRES_Y]
    x_step, y_step = (1 if across > 0 else -1), (1 if down > 0 else -1)
    across, down = abs(across), abs(down)
    set_word(ram, HIRES_X, x)
    ram[HIRES_Y] = y
    rt.bus.cycles += across * CYCLES["dot across"] + down * CYCLES["dot down"]
    error = across - down
    pen.plot()
    for _ in range(across + down):
        if error >= 0:
            pen.x = (pen.x + x_step) % WIDTH
            error -= down
        else:
            pen.y = (pen.y + y_step) % HEIGHT
            error += across
        pen.plot()
    pen.put_down()


def find_shape(ram: bytearray, number: int) -> int:
    table = word(ram, SHAPE_TABLE)
    if number > ram[table]:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    return (table + word(ram, (table + 2 * number) & 0xFFFE | table & 1)) & 0xFFFF


def draw_shape(rt: Runtime, address: int, flipping: bool) -> None:
    ram, pen = rt.ram, Pen(rt)
    quarter_turns, sixteenths = divmod(ram[SHAPE_ROTATION], 16)
    angle = radians(sixteenths * 90 / 16)
    forward_rate, sideways_rate = round(256 * cos(angle)), round(256 * sin(angle))
    scale = ram[SHAPE_SCALE] or 256
    mark = pen.flip if flipping else pen.paint
    collisions = steps = vectors = 0
    for vector in _vectors(ram, address):
        forward = sideways = 128
        heading = vector + quarter_turns
        vectors += 1
        for _ in range(scale):
            forward += forward_rate
            sideways += sideways_rate
            for moves, turn in ((forward >> 8, 0), (sideways >> 8, 1)):
                if moves:
                    collisions += vector >= 4 and mark()
                    pen.move(*_DIRECTIONS[(heading + turn) % 4])
                    steps += 1
            forward, sideways = forward & 0xFF, sideways & 0xFF
    ram[COLLISIONS] = collisions & 0xFF
    rt.bus.cycles += vectors * CYCLES["shape's vector"] + steps * CYCLES["shape's step"]
    pen.put_down()


def _vectors(ram: bytearray, address: int) -> list[int]:
    """List a shape's vectors, up to its zero byte. Each is a direction, plus 4 if it plots."""
    vectors = []
    for byte in ram[address : address + 1] + ram[address + 1 : ram.find(0, address + 1)]:
        vectors += [byte >> shift & 7 for shift in (0, 3, 6) if byte >> shift or not shift]
    return vectors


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
        if ram[LORES_COLOUR] not in _BITS or ram[HIRES_COLUMN] >= 40:
            rt.warn_inexact("the hi-res cursor was never set, or a lo-res statement has overwritten it")
        self._ram = ram if ram[LORES_COLOUR] & 0x7F else bytearray(ram)  # with no dot, it leaves no trace
        column = ram[HIRES_COLUMN] % 40
        self.x = column * 7 + max((ram[LORES_COLOUR] & 0x7F).bit_length() - 1, 0)
        self.y = _ROWS.get(row_address - self._page, 0)
        patterns = ram[PLOT_PATTERN], _shifted(ram[PLOT_PATTERN])
        self._patterns = [*(patterns[::-1] if column % 2 else patterns)] * 20  # by column

    def move(self, across: int, down: int) -> None:
        self.x, self.y = (self.x + across) % WIDTH, (self.y + down) % HEIGHT

    def plot(self) -> int:
        """Plot a dot, and return the bits that changed."""
        column = self.x // 7
        address = self._page + _ROW_OFFSETS[self.y] + column
        change = (self._ram[address] ^ self._patterns[column]) & _BITS[self.x]
        self._ram[address] ^= change
        return change

    def paint(self) -> bool:
        """Plot, and say whether the dot was right already."""
        return not self.plot()

    def flip(self) -> bool:
        """Invert the dot, and say whether that lit it."""
        address, bit = self._page + _ROW_OFFSETS[self.y] + self.x // 7, _BITS[self.x] & 0x7F
        self._ram[address] ^= bit
        return bool(self._ram[address] & bit)

    def put_down(self) -> None:
        ram, column = self._ram, self.x // 7
        set_word(ram, LORES_ROW_ADDRESS, self._page + _ROW_OFFSETS[self.y])
        ram[HIRES_COLUMN], ram[LORES_COLOUR], ram[PLOT_PATTERN] = (
            column,
            _BITS[self.x],
            self._patterns[column],
        )
        self._rt.wrote(self._page, self._page + _PAGE_SIZE)
