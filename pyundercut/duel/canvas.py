"""Puts pictures on a window of any size, in the coordinates of a stage of fixed size."""

from collections.abc import Callable, Hashable
from functools import lru_cache

import pygame
from PIL import Image, ImageOps

from pyundercut.duel import drawings, sky
from pyundercut.duel.astronomers import Astronomer
from pyundercut.duel.theme import EDGE, HEIGHT, PANEL, WHITE, WIDTH, Colour, Point

Artist = Callable[..., Image.Image]  # takes a size in pixels, and then whatever else it needs

EMBLEM_FRAMES_A_SECOND = 20


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        width, height = surface.get_size()
        self._scale = min(width / WIDTH, height / HEIGHT)
        self._corner = (width - WIDTH * self._scale) / 2, (height - HEIGHT * self._scale) / 2

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._corner[0]) / self._scale, (pixel[1] - self._corner[1]) / self._scale

    def backdrop(self, colour: Colour) -> None:
        self._surface.blit(_backdrop(self._surface.get_size(), colour), (0, 0))

    def wash(self, colour: Colour, opacity: float) -> None:
        """Tint the whole window."""
        if opacity > 0:
            sheet = pygame.Surface(self._surface.get_size())
            sheet.fill(colour)
            sheet.set_alpha(round(255 * opacity))
            self._surface.blit(sheet, (0, 0))

    def picture(self, at: Point, size: float, artist: Artist, *details: Hashable, opacity: float = 1) -> None:
        self._put(_picture(artist, self._pixels(size), *details), at, opacity)

    def emblem(
        self, at: Point, size: float, astronomer: Astronomer | None, time: float, opacity: float = 1
    ) -> None:
        """Draw an emblem. The player's planet stands still, and an astronomer's moves with the time."""
        if astronomer and time:
            frame = int(time * EMBLEM_FRAMES_A_SECOND) % sky.FRAMES
            self._put(_moving_picture(sky.emblem, self._pixels(size), astronomer, frame), at, opacity)
        else:
            self.picture(at, size, sky.emblem, astronomer, 0, opacity=opacity)

    def spark(self, at: Point, size: float, colour: Colour, opacity: float = 1) -> None:
        self.picture(at, size, sky.spark, colour, opacity=opacity)

    def text(
        self,
        at: Point,
        size: float,
        words: str,
        colour: Colour = WHITE,
        *,
        bold: bool = False,
        align: float = 0.5,
        opacity: float = 1,
    ) -> None:
        """Draw text. `align` is the part of the text's width that lies to the left of `at`."""
        self._put(_picture(drawings.lettering, self._pixels(size), words, colour, bold), at, opacity, align)

    def panel(self, box: pygame.Rect, fill: Colour = PANEL, edge: Colour = EDGE, radius: float = 14) -> None:
        middle = box.x + box.width / 2, box.y + box.height / 2
        self.picture(
            middle, box.height, drawings.panel, box.width / box.height, radius / box.height, fill, edge
        )

    def block(self, left: float, right: float, top: float, bottom: float, colour: Colour) -> None:
        """Draw a plain rectangle. `left` and `right` may be either way round."""
        x1, y1 = self._to_window((min(left, right), top))
        x2, y2 = self._to_window((max(left, right), bottom))
        pygame.draw.rect(self._surface, colour, (x1, y1, x2 - x1, y2 - y1))

    def _put(self, image: pygame.Surface, at: Point, opacity: float, align: float = 0.5) -> None:
        if opacity > 0:
            x, y = self._to_window(at)
            image.set_alpha(round(255 * min(opacity, 1)))
            self._surface.blit(image, (x - image.get_width() * align, y - image.get_height() // 2))

    def _pixels(self, size: float) -> int:
        return max(round(size * self._scale), 2)

    def _to_window(self, at: Point) -> tuple[int, int]:
        return round(self._corner[0] + at[0] * self._scale), round(self._corner[1] + at[1] * self._scale)


def to_surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA")


def _draw(artist: Artist, size: int, *details: Hashable) -> pygame.Surface:
    return to_surface(artist(size, *details)).convert_alpha()


_picture = lru_cache(maxsize=300)(_draw)
_moving_picture = lru_cache(maxsize=sky.FRAMES)(_draw)  # large, so only one emblem's frames are kept


@lru_cache(maxsize=2)
def _backdrop(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    return to_surface(ImageOps.fit(sky.backdrop(colour), size, Image.Resampling.BILINEAR)).convert()
