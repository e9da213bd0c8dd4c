"""Hi-res shapes: lists of vectors in memory, which DRAW and XDRAW follow at any scale and rotation."""

from functools import lru_cache
from math import cos, radians, sin

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import COLLISIONS, SHAPE_POINTER, SHAPE_SCALE, SHAPE_TABLE, set_word, word
from emu.hardware.bus import RAM_SIZE
from emu.interpreter.costs import CYCLES
from emu.interpreter.hires import Pen, Steps
from emu.interpreter.runtime import Runtime

_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_PLOTS = 4  # the bit of a vector that says so; the two below it are its direction
_VECTORS = [[byte >> shift & 7 for shift in (0, 3, 6) if byte >> shift or not shift] for byte in range(256)]


def find(rt: Runtime, number: int) -> int:
    """Return the address of a shape in the table."""
    table = word(rt.ram, SHAPE_TABLE)
    _warn_if_beyond_ram(rt, table)
    if number > rt.ram[table]:
        raise BasicError(Error.ILLEGAL_QUANTITY)
    return (table + word(rt.ram, (table + 2 * number) & 0xFFFE | table & 1)) & 0xFFFF


def draw(rt: Runtime, address: int, rotation: int, flipping: bool) -> None:
    """Draw a shape up to its zero byte. Each is read only when reached, since a shape may overdraw it."""
    ram, pen, scale = rt.ram, Pen(rt), rt.ram[SHAPE_SCALE] or 256
    mark = pen.flip if flipping else pen.paint
    collisions = 0
    while True:
        for vector in _VECTORS[ram[address]]:
            steps = _steps((rotation + 16 * vector) % 64, scale)
            if vector & _PLOTS:
                collisions += mark(steps)
            else:
                pen.move(steps)
            rt.bus.cycles += CYCLES["shape's vector"] + len(steps) * CYCLES["shape's step"]
        address += 1
        if address >= RAM_SIZE or not ram[address]:
            break
    _warn_if_beyond_ram(rt, address)
    set_word(ram, SHAPE_POINTER, address)
    ram[COLLISIONS] = collisions & 0xFF
    pen.put_down()


def _warn_if_beyond_ram(rt: Runtime, address: int) -> None:
    if address >= RAM_SIZE:
        rt.warn_inexact("a shape lies beyond RAM, where a real Apple would draw the bytes of its ROM")


@lru_cache(maxsize=1024)
def _steps(heading: int, scale: int) -> Steps:
    """List the steps of one vector, whose heading is in 64ths of a turn clockwise from straight up."""
    quarter_turns, sixteenths = divmod(heading, 16)
    angle = radians(sixteenths * 90 / 16)
    rates, sums, steps = (round(256 * cos(angle)), round(256 * sin(angle))), [128, 128], []
    for _ in range(scale):
        for turn, rate in enumerate(rates):
            carry, sums[turn] = divmod(sums[turn] + rate, 256)
            steps += [_DIRECTIONS[(quarter_turns + turn) % 4]] * carry
    return tuple(steps)
