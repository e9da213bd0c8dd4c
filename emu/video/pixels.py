"""Frames to pixels. A pixel is a colour's number, and is half a hi-res dot wide."""

import numpy as np
from numpy.typing import NDArray

from emu.hardware.text_page import COLUMNS, ROWS, row_address
from emu.video.font import CELL_HEIGHT, CELL_WIDTH, GLYPHS
from emu.video.frame import Frame, glyph_of, is_inverse
from emu.video.palettes import BLACK, BLUE, FULL_COLOUR, GREEN, ORANGE, VIOLET, WHITE

Pixels = NDArray[np.uint8]

DOTS_ACROSS, DOTS_DOWN = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT

_BLACK, _WHITE = np.uint8(BLACK), np.uint8(WHITE)
_HIRES_ROWS = [row_address(y // CELL_HEIGHT, 0) + 1024 * (y % CELL_HEIGHT) for y in range(DOTS_DOWN)]
_HIRES_OFFSETS = np.add.outer(_HIRES_ROWS, np.arange(COLUMNS))


def _cells(flash: bool) -> Pixels:
    """The picture of each of the 256 screen codes."""
    # The blank row goes on top, so that in inverse the capitals do not run into the edge above them.
    glyphs = np.roll(GLYPHS, 1, axis=1)
    lit = np.array([glyphs[ord(glyph_of(code)) - 32] ^ is_inverse(code, flash) for code in range(256)])
    return np.where(lit, _WHITE, _BLACK).repeat(2, axis=2)


_CELLS = {flash: _cells(flash) for flash in (False, True)}
# The colour of a lone dot, by its palette bit and its column.
_HUES = np.tile(np.array([[VIOLET, GREEN], [BLUE, ORANGE]], np.uint8), DOTS_ACROSS // 2)


def pixels(frame: Frame, colour: str = FULL_COLOUR, flash: bool = True) -> Pixels:
    """The 192 rows of 560 pixels that a monitor shows. `flash` is whether flashing text is inverse now."""
    codes = np.frombuffer(frame.codes, np.uint8).reshape(ROWS, COLUMNS)
    picture = _CELLS[flash][codes].swapaxes(1, 2).reshape(DOTS_DOWN, 2 * DOTS_ACROSS)
    if height := frame.graphics_rows * CELL_HEIGHT:
        graphics = _hires(frame.hires, colour == FULL_COLOUR) if frame.hires else _lores(codes)
        picture[:height] = graphics[:height]
    return picture


def _lores(codes: Pixels) -> Pixels:
    blocks = np.stack([codes & 0x0F, codes >> 4], axis=1).reshape(2 * ROWS, COLUMNS)
    return blocks.repeat(CELL_HEIGHT // 2, axis=0).repeat(2 * CELL_WIDTH, axis=1)


def _hires(page: bytes, in_colour: bool) -> Pixels:
    octets = np.frombuffer(page, np.uint8)[_HIRES_OFFSETS]
    bits = np.unpackbits(octets[..., np.newaxis], axis=2, count=CELL_WIDTH, bitorder="little")
    lit = bits.reshape(DOTS_DOWN, DOTS_ACROSS)
    palette = (octets >= 0x80).repeat(CELL_WIDTH, axis=1)
    dots = _coloured(lit, palette) if in_colour else lit * _WHITE
    # The palette bit delays its byte by half a dot, and the dot before it lasts that much longer.
    first_halves = np.where(palette, _left_of(dots), dots)
    return np.stack([first_halves, dots], axis=2).reshape(DOTS_DOWN, 2 * DOTS_ACROSS)


def _coloured(lit: Pixels, palette: NDArray[np.bool_]) -> Pixels:
    """Two dots side by side are white. A lone dot has its column's hue, which fills the gap to the next."""
    left, right = _left_of(lit), _right_of(lit)
    paired = lit & (left | right)
    hues = np.where(lit & ~paired, np.where(palette, _HUES[1], _HUES[0]), _BLACK)
    gaps = np.where(left & right, np.maximum(_left_of(hues), _right_of(hues)), _BLACK)
    return np.where(paired, _WHITE, np.where(lit, hues, gaps))


def _left_of(dots: Pixels) -> Pixels:
    """For each dot, its neighbour on the left."""
    return np.pad(dots[:, :-1], ((0, 0), (1, 0)))


def _right_of(dots: Pixels) -> Pixels:
    return np.pad(dots[:, 1:], ((0, 0), (0, 1)))
