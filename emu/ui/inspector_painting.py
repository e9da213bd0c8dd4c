"""Paints the inspector's sheet, in colours that a projector keeps apart."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from emu.inspector.layout import FULL, Layout
from emu.inspector.sheet import Block, Ink, Meter, Row, Sheet
from emu.video.font import CELL_HEIGHT, LETTER_WIDTH, lettering
from emu.video.palettes import Rgb
from emu.video.pixels import DOTS_ACROSS, DOTS_DOWN

PAPER = (20, 24, 34)
_TROUGH, _DARK, _WHITE = (62, 70, 90), (0, 0, 0), (255, 255, 255)
_BAND = (38, 46, 66)
_YELLOW, _BLUE, _GREEN = (255, 224, 80), (128, 200, 255), (136, 240, 160)

# The letters, and what is behind them.
COLOURS: dict[Ink, tuple[Rgb, Rgb]] = {
    Ink.PLAIN: (_WHITE, PAPER),
    Ink.FAINT: ((176, 184, 200), PAPER),
    Ink.HEADING: (_YELLOW, PAPER),
    Ink.KEYWORD: (_BLUE, PAPER),
    Ink.STRING: ((255, 184, 128), PAPER),
    Ink.WARNING: ((255, 128, 128), PAPER),
    Ink.LIT: (_DARK, _YELLOW),
    Ink.CHANGED: (_DARK, _GREEN),
    Ink.BREAKPOINT: (_WHITE, (176, 0, 24)),
    Ink.BUTTON: (_WHITE, _TROUGH),
    Ink.PRESSED: (_DARK, _BLUE),
}

_TALLEST_CELL, _WIDEST_CELL = 2.0, 0.7  # height to width, and width to height
_PICTURE_MARGIN = 0.4  # columns by which the picture may stand out on each side


class Grid:
    """Makes the sheet's cells as large as the room allows. At 1280x720 a capital is 21 pixels high."""

    def __init__(self, room: pygame.Rect, layout: Layout = FULL) -> None:
        width, height = max(room.width // layout.columns, 1), max(room.height // layout.rows, 1)
        self._width = max(min(width, int(height * _WIDEST_CELL)), 1)
        self._height = min(height, int(width * _TALLEST_CELL))
        self.room, self.layout = room, layout
        self._canvas = pygame.Surface(room.bottomright, depth=32)
        self._canvas.fill(PAPER)
        self._painted: dict[tuple[int, int], Block] = {}
        self._origin = (
            room.centerx - layout.columns * self._width // 2,
            room.centery - layout.rows * self._height // 2,
        )
        space = self._area(*layout.screen[:4])
        widest = space.width + 2 * _PICTURE_MARGIN * self._width
        scale = min(widest / DOTS_ACROSS, space.height / DOTS_DOWN)
        scale = int(scale) if scale % 1 < scale / 12 else scale  # whole dots, where little is lost
        self.picture = pygame.Rect(0, 0, max(round(DOTS_ACROSS * scale), 1), max(round(DOTS_DOWN * scale), 1))
        self.picture.midtop = space.midtop

    def cell_at(self, position: tuple[int, int]) -> tuple[float, float]:
        return (position[0] - self._origin[0]) / self._width, (position[1] - self._origin[1]) / self._height

    def paint(self, surface: pygame.Surface, sheet: Sheet) -> None:
        """Paint everything but the picture. Only the blocks that have changed are lettered again."""
        for block in sheet:
            if self._painted.get((block.column, block.top)) != block:
                self._painted[block.column, block.top] = block
                self._paint_block(self._canvas, block)
        room, picture = self.room, self.picture
        for area in (
            (room.left, room.top, room.width, picture.top - room.top),
            (room.left, picture.bottom, room.width, room.bottom - picture.bottom),
            (room.left, picture.top, picture.left - room.left, picture.height),
            (picture.right, picture.top, room.right - picture.right, picture.height),
        ):
            surface.blit(self._canvas, area, area)

    def _paint_block(self, surface: pygame.Surface, block: Block) -> None:
        area = self._area(block.column, block.top, block.width, len(block.rows))
        surface.fill(PAPER, area.inflate(2 * self._width, 0))
        if block.banded:
            surface.fill(_BAND, self._behind(area))
        for number, row in enumerate(block.rows, block.top):
            self._paint_row(surface, row, block.column, number)
        if block.shown != (0, 1):
            self._paint_scroll_bar(surface, block)

    def _area(self, column: int, row: int, columns: int, rows: int = 1) -> pygame.Rect:
        (left, top), width, height = self._origin, self._width, self._height
        return pygame.Rect(left + column * width, top + row * height, columns * width, rows * height)

    def _paint_row(self, surface: pygame.Surface, row: Row, column: int, number: int) -> None:
        texts = []  # painted last, since what is behind one reaches under the next
        for part in row:
            area = self._area(column, number, part.width)
            letters, ground = COLOURS[part.ink]
            if isinstance(part, Meter):
                _paint_meter(surface, area, part, letters if ground == PAPER else ground)
            elif part.text:
                if ground != PAPER:
                    surface.fill(ground, self._behind(area))
                if not part.text.isspace():
                    texts.append((_lettered(part.text, letters, self._width, self._height), area))
            column += part.width
        surface.blits(texts)

    def _behind(self, area: pygame.Rect) -> pygame.Rect:
        """Return the area behind some letters: a little wider than they are, and clear of the next row."""
        behind = area.inflate(self._width // 3, 0)
        behind.height -= self._height // 16
        return behind

    def _paint_scroll_bar(self, surface: pygame.Surface, block: Block) -> None:
        area = self._area(block.column + block.width, block.top, 1, len(block.rows))
        track = area.inflate(-2 * self._width // 3, -self._height // 4)
        start, end = (round(share * track.height) for share in block.shown)
        thumb = pygame.Rect(track.left, track.top + start, track.width, max(end - start, self._height // 2))
        surface.fill(_TROUGH, track)
        surface.fill(COLOURS[Ink.FAINT][0], thumb.clamp(track))


def _paint_meter(surface: pygame.Surface, area: pygame.Rect, meter: Meter, colour: Rgb) -> None:
    """Paint a bar. Any amount above zero is wide enough to see."""
    trough = area.inflate(0, -area.height // 4)
    surface.fill(_TROUGH, trough)
    if meter.end > meter.start:
        start, end = (round(min(max(share, 0), 1) * trough.width) for share in (meter.start, meter.end))
        filled = pygame.Rect(
            trough.left + start, trough.top, max(end - start, area.height // 8), trough.height
        )
        surface.fill(colour, filled.clamp(trough))


@lru_cache(maxsize=1024)
def _lettered(text: str, colour: Rgb, width: int, height: int) -> pygame.Surface:
    """Stretch our font to the cell. A dot that ends within a pixel shades it, so strokes stay even."""
    dots = np.frombuffer(lettering(text), np.uint8).reshape(CELL_HEIGHT, -1).astype(np.float32)
    dot_height = height // CELL_HEIGHT if height >= 3 * CELL_HEIGHT else height * 0.92 / CELL_HEIGHT
    tall = round(dot_height * CELL_HEIGHT)
    cells = _shares(CELL_HEIGHT, tall) @ dots
    cover = (cells.reshape(-1, LETTER_WIDTH) @ _shares(LETTER_WIDTH, width).T).reshape(tall, -1)
    pixels = np.zeros((height, width * len(text), 4), np.uint8)
    pixels[..., :3] = colour
    pixels[height - tall :, :, 3] = np.rint(255 * np.sqrt(cover.clip(0, 1)))  # the root allows for gamma
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], height), "RGBA")


@lru_cache(maxsize=8)
def _shares(dots: int, pixels: int) -> NDArray[np.float32]:
    """Return how much of each pixel each dot covers."""
    edges = np.arange(dots + 1) * pixels / dots
    starts = np.arange(pixels)[:, None]
    return np.diff((edges - starts).clip(0, 1)).astype(np.float32)
