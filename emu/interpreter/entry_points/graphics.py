"""Entry points for lo-res and hi-res drawing."""

from collections.abc import Callable

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    HIRES_COLOUR,
    HIRES_COLUMN,
    LINE_END_COLUMN,
    LINE_END_ROW,
    LORES_COLOUR,
    LORES_MASK,
    LORES_ROW_ADDRESS,
    PLOT_PATTERN,
    SHAPE_POINTER,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.hardware.bus import GRAPHICS_ON, MIXED_ON
from emu.hardware.text_page import row_address
from emu.interpreter import hires, shapes
from emu.interpreter.costs import CYCLES
from emu.interpreter.entry_points.parts import Act, byte_at, nothing, on_screen, returns
from emu.interpreter.entry_points.text import RETURNS_ROW
from emu.interpreter.machine_code import CARRY, NEGATIVE
from emu.interpreter.runtime import EntryPoint, Runtime
from emu.interpreter.screen import Screen


def _switch_to_lores(rt: Runtime, given: Registers) -> None:
    rt.bus.read(GRAPHICS_ON)
    rt.bus.read(MIXED_ON)
    rt.screen.clear_blocks(40)
    rt.screen.set_window(20)


def _clears_blocks(rows: int) -> EntryPoint:
    return EntryPoint(lambda rt, _: rt.screen.clear_blocks(rows), returns(255, True, a=rows - 1, y=255))


def _last_column(rt: Runtime, given: Registers) -> int:
    return max(given.y, rt.ram[LINE_END_COLUMN])


def _last_row(rt: Runtime, given: Registers) -> int:
    return max(given.a, rt.ram[LINE_END_ROW])


def _line_across(rt: Runtime, given: Registers) -> None:
    rt.screen.line_across(given.y, _last_column(rt, given), given.a)


def _line_down(rt: Runtime, given: Registers) -> None:
    rt.screen.line_down(given.a, _last_row(rt, given), given.y)


def _block(rt: Runtime, given: Registers) -> int:
    return rt.screen.colour_at(given.y, given.a)


def _fills(act: Act) -> EntryPoint:
    return EntryPoint(act, returns(0, a=0, y=0))


def _draws(
    draw: Callable[[Runtime, int, int], None], point: Callable[[Registers], tuple[int, int]]
) -> EntryPoint:
    return EntryPoint(lambda rt, given: draw(rt, *point(given)), returns(y=byte_at(HIRES_COLUMN)))


def _set_hires_colour(rt: Runtime, given: Registers) -> None:
    if given.x >= len(hires.COLOURS):
        raise BasicError(Error.ILLEGAL_QUANTITY)
    rt.ram[HIRES_COLOUR] = hires.COLOURS[given.x]


def _set_unchecked_colour(rt: Runtime, given: Registers) -> None:
    if given.x >= len(hires.COLOURS):
        rt.warn_inexact("machine code asks for a hi-res colour above 7, which is some byte of the ROM")
    rt.ram[HIRES_COLOUR] = hires.COLOURS[given.x % len(hires.COLOURS)]


def _plot(rt: Runtime, given: Registers) -> None:
    """Plot a block, and leave its row and its half of the byte for `_plot_in_the_same_row`."""
    _aim_at_blocks(rt, given._replace(a=given.a // 2))
    rt.ram[LORES_MASK] = 0xF0 if given.a % 2 else 0x0F
    rt.screen.plot(given.y, given.a)


def _plot_in_the_same_row(rt: Runtime, given: Registers) -> None:
    ram, address = rt.ram, word(rt.ram, LORES_ROW_ADDRESS) + given.y & 0xFFFF
    rt.bus.cycles += CYCLES["block"]
    rt.bus.write(address, ram[address] ^ (ram[address] ^ ram[LORES_COLOUR]) & ram[LORES_MASK])
    rt.wrote(address, address + 1)


def _aim_at_blocks(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, LORES_ROW_ADDRESS, row_address(given.a % 32))


def _next_colour(rt: Runtime, given: Registers) -> None:
    rt.screen.set_colour(rt.ram[LORES_COLOUR] + 3)


def _find_shape(rt: Runtime, given: Registers) -> None:
    set_word(rt.ram, SHAPE_POINTER, shapes.find(rt, given.x))


def _draws_a_shape(flipping: bool, is_in_registers: bool) -> EntryPoint:
    """The rotation is in A. The shape's address is in Y and X, or else in the zero page."""

    def act(rt: Runtime, given: Registers) -> None:
        address = given.y << 8 | given.x if is_in_registers else word(rt.ram, SHAPE_POINTER)
        shapes.draw(rt, address, given.a, flipping)

    return EntryPoint(act, returns(0, True, a=0, x=0, y=byte_at(HIRES_COLUMN)))


def _steps(step: Callable[[Registers], tuple[int, int]]) -> EntryPoint:
    """Make an entry point that moves the hi-res cursor by a dot. Its column is in Y."""

    def act(rt: Runtime, given: Registers) -> None:
        rt.ram[HIRES_COLUMN] = given.y if step(given)[0] else rt.ram[HIRES_COLUMN]
        pen = hires.Pen(rt)
        pen.move([step(given)])
        pen.put_down()

    return EntryPoint(act, returns(y=lambda rt, given: rt.ram[HIRES_COLUMN] if step(given)[0] else given.y))


def _clear_columns(rt: Runtime, given: Registers, last_column: int = 39) -> None:
    """Clear the blocks from the top left corner to a column, and down to the row in LINE_END_ROW."""
    rt.ram[LORES_COLOUR] = 0
    for column in range(last_column + 1):
        rt.screen.line_down(0, rt.ram[LINE_END_ROW], column)


def _clear_down_to(rt: Runtime, given: Registers) -> None:
    rt.ram[LINE_END_ROW] = given.y
    _clear_columns(rt, given)


def _high_half(rt: Runtime, given: Registers) -> int:
    return given.a >> 4


def _half(rt: Runtime, given: Registers) -> int:
    return given.a >> 4 if given.p & CARRY else given.a % 16


ENTRY_POINTS = {
    0xF838: EntryPoint(_clear_down_to),  # (CLRSC2)
    0xF83C: EntryPoint(lambda rt, given: _clear_columns(rt, given, given.y)),  # (CLRSC3)
    0xF879: EntryPoint(nothing, returns(_half, a=_half)),  # (SCRN2)
    0xF87B: EntryPoint(nothing, returns(_high_half, a=_high_half)),
    0xF465: _steps(lambda given: (-1 if given.p & NEGATIVE else 1, 0)),  # (INTX)
    0xF467: _steps(lambda _: (-1, 0)),  # (DECRX)
    0xF48A: _steps(lambda _: (1, 0)),  # (INCRX)
    0xF4D3: _steps(lambda given: (0, 1 if given.p & NEGATIVE else -1)),  # (INTY)
    0xF4D5: _steps(lambda _: (0, -1)),  # (DECRY)
    0xF504: _steps(lambda _: (0, 1)),  # (INCRY)
    0xFB40: EntryPoint(_switch_to_lores, RETURNS_ROW),  # (SETGR)
    0xF832: _clears_blocks(48),  # (CLRSCR)
    0xF836: _clears_blocks(40),  # (CLRTOP)
    0xF864: EntryPoint(
        lambda rt, given: rt.screen.set_colour(given.a), returns(a=byte_at(LORES_COLOUR))
    ),  # (SETCOL)
    0xF800: EntryPoint(_plot),  # (PLOT)
    0xF80E: EntryPoint(_plot_in_the_same_row),  # (PLOT1)
    0xF819: EntryPoint(_line_across, returns(0, True, y=_last_column)),  # (HLINE)
    0xF828: EntryPoint(_line_down, returns(0, True, a=_last_row)),  # (VLINE)
    0xF847: EntryPoint(_aim_at_blocks, returns(a=byte_at(LORES_ROW_ADDRESS))),  # (GBASCALC)
    0xF85F: EntryPoint(_next_colour, returns(a=byte_at(LORES_COLOUR))),  # (NXTCOL)
    0xF390: EntryPoint(on_screen(Screen.lores_mode), RETURNS_ROW),  # (GR)
    0xF399: EntryPoint(on_screen(Screen.text_mode), RETURNS_ROW),  # (TEXT)
    0xF871: EntryPoint(nothing, returns(_block, a=_block)),  # (SCRN)
    0xF3E2: _fills(lambda rt, _: hires.show_page(rt, 1)),  # (HGR)
    0xF3D8: _fills(lambda rt, _: hires.show_page(rt, 2)),  # (HGR2)
    0xF3EA: _fills(lambda rt, given: hires.show_and_clear(rt, given.a)),
    0xF3F2: _fills(lambda rt, _: hires.fill(rt, 0)),  # (HCLR)
    0xF3F4: _fills(lambda rt, given: hires.fill(rt, given.a)),
    0xF3F6: _fills(lambda rt, _: hires.fill(rt, rt.ram[PLOT_PATTERN])),  # (BKGND)
    0xF411: _draws(hires.move_to, lambda given: (given.y << 8 | given.x, given.a)),  # (HPOSN)
    0xF457: _draws(hires.plot, lambda given: (given.y << 8 | given.x, given.a)),  # (HPLOT)
    0xF53A: _draws(hires.line_to, lambda given: (given.x << 8 | given.a, given.y)),  # (HLIN)
    0xF6EC: EntryPoint(_set_hires_colour, returns(a=byte_at(HIRES_COLOUR))),  # (SETHCOL)
    0xF6F0: EntryPoint(_set_unchecked_colour, returns(a=byte_at(HIRES_COLOUR))),
    0xF730: EntryPoint(_find_shape),  # (SHNUM)
    0xF601: _draws_a_shape(flipping=False, is_in_registers=True),  # (DRAW0)
    0xF605: _draws_a_shape(flipping=False, is_in_registers=False),  # (DRAW1)
    0xF65D: _draws_a_shape(flipping=True, is_in_registers=True),  # (XDRAW0)
    0xF661: _draws_a_shape(flipping=True, is_in_registers=False),  # (XDRAW1)
    0xF5CB: EntryPoint(lambda rt, _: hires.locate_pen(rt)),  # (HFIND)
}
