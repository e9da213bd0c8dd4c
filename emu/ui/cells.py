"""A frame as rows of terminal cells: text as text, lo-res as half blocks, and hi-res as Braille dots."""

from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from emu.hardware.text_page import COLUMNS, ROWS
from emu.ui.tty import codes
from emu.video.font import CELL_HEIGHT
from emu.video.frame import Frame, glyph_of, is_inverse
from emu.video.palettes import BLACK, PALETTES, WHITE
from emu.video.pixels import DOTS_ACROSS, pixels

WIDE_COLUMNS = DOTS_ACROSS // 4  # a cell is twice as tall as it is wide, so hi-res keeps its shape

_UPPER_HALF, _LOWER_HALF, _FULL_BLOCK = "▀▄█"
_BRAILLE_BLANK = 0x2800
_BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


class Cell(NamedTuple):
    character: str
    ink: int = WHITE
    paper: int = BLACK
    inverse: bool = False


def frame_cells(frame: Frame, colour: str, flash: bool, room: int) -> list[list[Cell]]:
    """Return the 24 rows. Hi-res is wider than 40 columns if there is `room`, with text centred below."""
    rows = [frame.codes[start : start + COLUMNS] for start in range(0, ROWS * COLUMNS, COLUMNS)]
    width = WIDE_COLUMNS if frame.hires and room >= WIDE_COLUMNS else COLUMNS
    if frame.hires:
        graphics = _hires_cells(frame, colour, width)
    else:
        graphics = [[_lores_cell(code) for code in row] for row in rows[: frame.graphics_rows]]
    margin = [Cell(" ")] * ((width - COLUMNS) // 2)
    text = [
        margin
        + [Cell(glyph_of(code, frame.lower_case), inverse=is_inverse(code, flash)) for code in row]
        + margin
        for row in rows[frame.graphics_rows :]
    ]
    return graphics + text


def styled_cells(cells: list[Cell], colour: str) -> str:
    """Return a row with the escape codes that colour it."""
    runs = groupby(cells, key=lambda cell: cell[1:])
    text = "".join(_style(colour, *style) + "".join(cell.character for cell in run) for style, run in runs)
    return text + codes().normal


@cache
def _style(colour: str, ink: int, paper: int, inverse: bool) -> str:
    palette, code = PALETTES[colour], codes()
    return (
        code.normal
        + code.reverse * inverse
        + code.color_rgb(*palette[ink])
        + code.on_color_rgb(*palette[paper])
    )


def _lores_cell(code: int) -> Cell:
    lower, upper = divmod(code, 16)
    if upper == lower:
        return Cell(_FULL_BLOCK, upper, upper) if upper else Cell(" ")
    return Cell(_UPPER_HALF, upper, lower) if upper else Cell(_LOWER_HALF, lower)


def _hires_cells(frame: Frame, colour: str, width: int) -> list[list[Cell]]:
    screen = np.frombuffer(pixels(frame, colour), np.uint8).reshape(ROWS * CELL_HEIGHT, -1)
    picture = screen[: frame.graphics_rows * CELL_HEIGHT]
    # A Braille dot is lit if any pixel under it is, so that thin lines survive.
    starts = np.arange(2 * width) * picture.shape[1] // (2 * width)
    dots = np.maximum.reduceat(np.maximum(picture[::2], picture[1::2]), starts, axis=1)
    cells = dots.reshape(frame.graphics_rows, 4, width, 2).swapaxes(1, 2)
    patterns = ((cells != BLACK) * _BRAILLE_BITS).sum(axis=(2, 3))
    counts = np.stack([(cells == hue).sum(axis=(2, 3)) for hue in range(1, 16)])
    inks = counts.argmax(axis=0) + 1
    rows = zip(patterns.tolist(), inks.tolist(), strict=True)
    return [list(map(_hires_cell, *row)) for row in rows]


@cache
def _hires_cell(pattern: int, ink: int) -> Cell:
    if pattern == 0xFF:
        return Cell(_FULL_BLOCK, ink, ink)
    return Cell(chr(_BRAILLE_BLANK + pattern), ink) if pattern else Cell(" ")
