"""Drawing the Apple's picture and the status bar on a pygame surface."""

import textwrap
from math import ceil

import pygame

from emu.session.session import View
from emu.video.font import CELL_HEIGHT, LETTER_WIDTH, lettering
from emu.video.frame import Frame
from emu.video.palettes import PALETTES, Rgb
from emu.video.pixels import DOTS_ACROSS, DOTS_DOWN, pixels

BLACK = (0, 0, 0)
_BAR, _MESSAGE_BAR = (34, 32, 30), (228, 216, 184)
_KEY, _WORD, _MESSAGE = (228, 216, 184), (150, 144, 132), (34, 32, 30)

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
    small = pygame.image.frombuffer(bytes(pixels(frame, colour, flash)), (2 * DOTS_ACROSS, DOTS_DOWN), "P")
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
    dots = bytes(lettering(text or " "))
    small = pygame.image.frombuffer(dots, (len(dots) // CELL_HEIGHT, CELL_HEIGHT), "P")
    letters = pygame.transform.scale_by(small, scale)
    letters.set_palette([BLACK, ink])
    letters.set_colorkey(0)
    surface.blit(letters, at)
    return letters.get_rect(topleft=at)


class StatusBar:
    """Along the bottom: the main keys and the title, or else a message, which may rise over the picture."""

    def __init__(self, window: pygame.Rect) -> None:
        large = min(window.width // 440, window.height // 320)
        self._scale = max(large, 2 if window.width >= 2 * DOTS_ACROSS else 1)
        self._padding = _BAR_PADDING_DOTS * self._scale
        self._row_height = CELL_HEIGHT * self._scale + self._padding
        self._window = window
        self.area = self._rows(1)
        self._buttons: dict[str, pygame.Rect] = {}

    def key_at(self, position: tuple[int, int]) -> str | None:
        """Return the key that a click here stands for."""
        return next((key for key, area in self._buttons.items() if area.collidepoint(position)), None)

    def draw(self, surface: pygame.Surface, view: View) -> None:
        self._buttons = {}
        if view.message:
            self._draw_message(surface, view.message + "_" * view.asking)
        else:
            self._draw_hints(surface, view)

    def _draw_message(self, surface: pygame.Surface, message: str) -> None:
        width = max(1, (self.area.width - 4 * self._padding) // (LETTER_WIDTH * self._scale))
        rows = textwrap.wrap(message, width)
        area = self._rows(len(rows))
        surface.fill(_MESSAGE_BAR, area)
        for number, row in enumerate(rows):
            at = (2 * self._padding, area.top + self._padding + number * self._row_height)
            draw_text(surface, row, at, self._scale, _MESSAGE)

    def _draw_hints(self, surface: pygame.Surface, view: View) -> None:
        surface.fill(_BAR, self.area)
        letter = LETTER_WIDTH * self._scale
        top = self.area.top + self._padding
        title_left = self.area.right - 2 * self._padding - letter * len(view.title)
        left = 2 * self._padding
        for key, word in view.hints:
            if self._buttons and left + letter * len(f"{key} {word} ") > title_left:
                break
            name = draw_text(surface, f"{key} ", (left, top), self._scale, _KEY)
            button = name.union(draw_text(surface, word, name.topright, self._scale, _WORD))
            self._buttons[key] = button.inflate(letter, 2 * self._padding)
            left = button.right + 2 * letter
        draw_text(surface, view.title, (max(left - letter, title_left), top), self._scale, _KEY)

    def _rows(self, count: int) -> pygame.Rect:
        height = count * self._row_height + self._padding
        return pygame.Rect(0, self._window.bottom - height, self._window.width, height)
