"""Drawing the Apple's picture and the status bar on a pygame surface."""

import textwrap
from functools import lru_cache
from math import ceil

import pygame

from emu.session.session import View
from emu.ui.card_layout import shortened
from emu.video.font import CELL_HEIGHT, LETTER_WIDTH, lettering
from emu.video.frame import Frame
from emu.video.palettes import PALETTES, Rgb
from emu.video.pixels import DOTS_ACROSS, DOTS_DOWN, pixels

BLACK = (0, 0, 0)
BAR, CREAM, FAINT = (38, 36, 33), (228, 216, 184), (168, 162, 148)

MARGIN_DOTS = 6
_BAR_PADDING_DOTS = 3
_LEAST_SHARE_FOR_WHOLE_DOTS = 0.88


def picture_area(room: pygame.Rect) -> pygame.Rect:
    """Centre the picture. Where little is lost by it, a dot is a whole number of pixels."""
    scale = min(room.width / (DOTS_ACROSS + 2 * MARGIN_DOTS), room.height / (DOTS_DOWN + 2 * MARGIN_DOTS))
    if int(scale) >= _LEAST_SHARE_FOR_WHOLE_DOTS * scale:
        scale = int(scale)
    area = pygame.Rect(0, 0, max(1, round(DOTS_ACROSS * scale)), max(1, round(DOTS_DOWN * scale)))
    area.center = room.center
    return area


def draw_picture(surface: pygame.Surface, area: pygame.Rect, frame: Frame, colour: str, flash: bool) -> None:
    """Fill `area` with the Apple's picture. This needs no display."""
    small = pygame.image.frombuffer(pixels(frame, colour, flash), (2 * DOTS_ACROSS, DOTS_DOWN), "P")
    small.set_palette(PALETTES[colour])
    in_colour = pygame.Surface(small.get_size(), depth=32)
    in_colour.blit(small, (0, 0))
    # Enlarging by a whole number and then smoothing down keeps the edges sharp and the dots even.
    scale = ceil(area.height / DOTS_DOWN)
    large = pygame.transform.scale(in_colour, (DOTS_ACROSS * scale, DOTS_DOWN * scale))
    surface.blit(
        large if large.get_size() == area.size else pygame.transform.smoothscale(large, area.size), area
    )


def draw_text(surface: pygame.Surface, text: str, at: tuple[int, int], scale: int, ink: Rgb) -> pygame.Rect:
    """Draw a row in our font, each letter `6 * scale` by `8 * scale`, and return the area covered."""
    dots = lettering("".join(each if each.isascii() else " " for each in text) or " ")
    small = pygame.image.frombuffer(dots, (len(dots) // CELL_HEIGHT, CELL_HEIGHT), "P")
    letters = pygame.transform.scale_by(small, scale)
    letters.set_palette([BLACK, ink])
    letters.set_colorkey(0)
    surface.blit(letters, at)
    for place, character in enumerate(text):
        if not character.isascii():
            surface.blit(
                _borrowed_letter(character, scale, ink), (at[0] + place * LETTER_WIDTH * scale, at[1])
            )
    return letters.get_rect(topleft=at)


@lru_cache(maxsize=256)
def _borrowed_letter(character: str, scale: int, ink: Rgb) -> pygame.Surface:
    """Draw a letter that our font lacks, as in a file's name, in pygame's font."""
    pygame.font.init()
    try:
        letter = pygame.font.Font(None, 13 * scale).render(character, True, ink)
    except pygame.error:  # an accent on its own has no width
        return pygame.Surface((0, 0))
    return pygame.transform.smoothscale(
        letter, (min(letter.get_width(), LETTER_WIDTH * scale), letter.get_height())
    )


class StatusBar:
    """It runs along the bottom, and names the main keys. A message takes the place of all but the first."""

    def __init__(self, window: pygame.Rect, scale: int) -> None:
        self._scale = scale
        self._letter = LETTER_WIDTH * scale
        self._padding = _BAR_PADDING_DOTS * scale
        self._row_height = CELL_HEIGHT * scale + self._padding
        self._window = window
        self.area = self._rows(1)
        self._buttons: dict[str, pygame.Rect] = {}

    def key_at(self, position: tuple[int, int]) -> str | None:
        """Return the key that a click here stands for."""
        return next((key for key, area in self._buttons.items() if area.collidepoint(position)), None)

    def draw(self, surface: pygame.Surface, view: View) -> None:
        surface.fill(BAR, self.area)
        self._buttons = {}
        left, top = self._letter, self.area.top + self._padding
        for key, word in view.hints[:1] if view.message else view.hints:
            name = draw_text(surface, f"{key} ", (left, top), self._scale, FAINT)
            button = name.union(draw_text(surface, word, name.topright, self._scale, CREAM))
            self._buttons[key] = button.inflate(2 * self._letter, 2 * self._padding)
            left = button.right + 2 * self._letter
        columns = max((self.area.right - left) // self._letter - 1, 1)
        if view.message:
            self._draw_message(surface, textwrap.wrap(view.message, columns), left)
        else:
            draw_text(surface, shortened(view.title, columns).rjust(columns), (left, top), self._scale, FAINT)

    def _draw_message(self, surface: pygame.Surface, rows: list[str], left: int) -> None:
        """Draw a message, which rises over the picture if it is long."""
        area = self._rows(len(rows))
        surface.fill(CREAM, area.move(left - self._letter, 0))
        for number, row in enumerate(rows):
            draw_text(
                surface, row, (left, area.top + self._padding + number * self._row_height), self._scale, BAR
            )

    def _rows(self, count: int) -> pygame.Rect:
        height = count * self._row_height + self._padding
        return pygame.Rect(0, self._window.bottom - height, self._window.width, height)
