"""Hands, lettering and panels, drawn with Pillow at whatever size the window needs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from pyundercut.duel.theme import NIGHT, WHITE, Colour, Point, blend
from pyundercut.games import Move

SMOOTHING = 3  # Pillow draws jagged edges, so everything is drawn large and then shrunk

# A hand is made of strokes with round ends, each a width and a path in a square 100 across.
Stroke = tuple[float, Sequence[Point]]

_PALM: list[Stroke] = [(30, [(43, 56), (58, 56), (56, 68), (45, 68), (43, 56)]), (26, [(50, 70), (50, 82)])]
_CURLED: list[Stroke] = [
    (11.5, [(33.5, 39), (35, 52)]),
    (11.5, [(45, 36), (45.5, 52)]),
    (11.5, [(56.5, 37.5), (56, 54)]),
    (10.5, [(67.5, 42), (66, 55)]),
]
_SPREAD: list[Stroke] = [
    (11, [(35, 50), (29, 17)]),
    (11, [(45.5, 48), (44.5, 10)]),
    (11, [(56, 48), (60, 14)]),
    (10, [(66, 52), (75, 27)]),
    (12, [(38, 69), (24, 61), (15, 49)]),
]
_VEE: list[Stroke] = [(11.5, [(36, 50), (25, 15)]), (11.5, [(46, 48), (54, 10)])]
_THUMB_ACROSS: Stroke = (12, [(36, 71), (28, 60), (48, 59)])
_CREASE = [(44, 62), (50, 64), (56, 63.5), (61, 61)]

# For rock, paper and scissors: the parts from back to front. Each part gets one outline.
_HANDS: list[list[list[Stroke]]] = [
    [_PALM, *([finger] for finger in reversed(_CURLED)), [_THUMB_ACROSS]],
    [_PALM + _SPREAD],
    [_PALM + _VEE, [_CURLED[3]], [(11.5, [(57.5, 41), (56, 54)])], [_THUMB_ACROSS]],
]
_OUTLINE = 1.7


def hand(size: int, shape: Move, colour: Colour) -> Image.Image:
    """Draw a glove with a coloured cuff, pointing up."""
    image = Image.new("RGBA", (size * SMOOTHING,) * 2)
    pen = ImageDraw.Draw(image)
    unit = size * SMOOTHING / 100
    ink = blend(NIGHT, colour, 0.22)

    def stroke(width: float, path: Sequence[Point], fill: Colour, shift: float = 0) -> None:
        points = [((x + shift) * unit, (y + shift) * unit) for x, y in path]
        radius = width * unit / 2
        for ends in pairwise(points):
            pen.line(ends, fill, round(2 * radius))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill)

    def part(strokes: list[Stroke], light: Colour, shade: Colour) -> None:
        for growth, fill, shift in ((2 * _OUTLINE, ink, 0), (0, shade, 0), (-3, light, -1)):
            for width, path in strokes:
                stroke(width + growth, path, fill, shift)

    for strokes in _HANDS[shape]:
        part(strokes, WHITE, blend(WHITE, colour, 0.45))
    if len(_HANDS[shape]) == 1:
        stroke(1.4, _CREASE, blend(WHITE, colour, 0.55))
    part([(14, [(38, 89), (62, 89)])], colour, blend(colour, NIGHT, 0.3))
    return image.reduce(SMOOTHING)


def fighting_hand(size: int, shape: Move, colour: Colour, from_the_right: bool) -> Image.Image:
    """Draw the glove held out across the stage with the thumb on top."""
    image = hand(size, shape, colour).transpose(Image.Transpose.ROTATE_270)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if from_the_right else image


def lettering(size: int, words: str, colour: Colour, bold: bool) -> Image.Image:
    font = _font(size * SMOOTHING)
    weight = round(size * SMOOTHING / 45) if bold else 0
    margin = weight + SMOOTHING
    mask = Image.new("L", (ceil(font.getlength(words)) + 2 * margin, ceil(1.4 * size * SMOOTHING)))
    ImageDraw.Draw(mask).text((margin, 1.05 * size * SMOOTHING), words, 255, font, "ls", stroke_width=weight)
    mask = mask.reduce(SMOOTHING)
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # comes with Pillow, so it looks the same everywhere


def panel(height: int, aspect: float, rounding: float, fill: Colour, edge: Colour) -> Image.Image:
    """Draw a rounded box that lets a little of the sky through. `rounding` is a share of its height."""
    image = Image.new("RGBA", (max(round(height * aspect), 1) * SMOOTHING, height * SMOOTHING))
    corners = (0, 0, image.width - 1, image.height - 1)
    radius = round(rounding * image.height)
    ImageDraw.Draw(image).rounded_rectangle(corners, radius, (*fill, 225), edge, 2 * SMOOTHING)
    return image.reduce(SMOOTHING)
