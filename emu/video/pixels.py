"""Turns frames into pixels. A pixel is one byte, the number of a colour, and is half a hi-res dot wide."""

from collections.abc import Sequence
from functools import cache

from emu.hardware.text_page import COLUMNS, ROWS
from emu.video.font import CELL_HEIGHT, CELL_WIDTH, glyph
from emu.video.frame import Frame, glyph_of, is_inverse
from emu.video.hires import hires_rows
from emu.video.palettes import BLACK, FULL_COLOUR, WHITE

DOTS_ACROSS, DOTS_DOWN = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
PIXELS_ACROSS = 2 * DOTS_ACROSS

_Cells = Sequence[Sequence[bytes]]  # 14 pixels for each of a cell's 8 rows and each of the 256 screen codes

_LORES_CELLS: _Cells = [
    [bytes([code >> shift & 0x0F]) * 2 * CELL_WIDTH for code in range(256)]
    for shift in (0, 4)
    for _ in range(CELL_HEIGHT // 2)
]


def pixels(frame: Frame, colour: str = FULL_COLOUR, flash: bool = True) -> bytes:
    """Return the 192 rows of 560 pixels that a monitor shows. `flash` says that flashing text is inverse."""
    split = frame.graphics_rows * COLUMNS
    if frame.hires:
        graphics = hires_rows(frame.hires, frame.graphics_rows * CELL_HEIGHT, colour == FULL_COLOUR)
    else:
        graphics = _cell_rows(frame.codes[:split], _LORES_CELLS)
    return b"".join(graphics + _cell_rows(frame.codes[split:], _text_cells(flash, frame.lower_case)))


def _cell_rows(codes: bytes, cells: _Cells) -> list[bytes]:
    return [
        b"".join(map(row_of_cells.__getitem__, codes[start : start + COLUMNS]))
        for start in range(0, len(codes), COLUMNS)
        for row_of_cells in cells
    ]


@cache
def _text_cells(flash: bool, lower_case: bool) -> _Cells:
    cells = (_text_cell(glyph_of(code, lower_case), is_inverse(code, flash)) for code in range(256))
    return list(zip(*cells, strict=True))


def _text_cell(character: str, inverse: bool) -> list[bytes]:
    # The blank row goes on top, so that in inverse the capitals do not run into the edge above them.
    # A small letter with a tail has no blank row, and gives up a row of its middle to make one.
    dots = glyph(character)
    spare = CELL_HEIGHT // 2 - 1 if any(dots[-1]) else CELL_HEIGHT - 1
    rows = (bytes(CELL_WIDTH), *dots[:spare], *dots[spare + 1 :])
    return [b"".join(bytes([WHITE if dot ^ inverse else BLACK]) * 2 for dot in row) for row in rows]
