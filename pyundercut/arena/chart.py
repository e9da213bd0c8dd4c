"""Draws a round robin's running margins as a picture."""

import io
from collections.abc import Sequence
from itertools import count, cycle
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFont

from pyundercut.arena.reports import terms
from pyundercut.arena.results import Results

WIDTH, HEIGHT = 1100, 620
LEFT, TOP, BOTTOM = 80, 70, 60
LINE_HEIGHT = 21
SMOOTHING = 3  # Pillow draws jagged lines, so the chart is drawn large and then shrunk

INK, GRID = "#30343a", "#e3e5e8"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")

Point = tuple[float, float]


class _Sheet:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH * SMOOTHING, HEIGHT * SMOOTHING), "white")
        self._pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(16 * SMOOTHING)

    def line(self, points: Sequence[Point], colour: str, width: int = 1) -> None:
        scaled = [(x * SMOOTHING, y * SMOOTHING) for x, y in points]
        self._pen.line(scaled, colour, width * SMOOTHING, joint="curve")

    def text(self, x: float, y: float, words: str, anchor: str, colour: str = INK) -> None:
        self._pen.text((x * SMOOTHING, y * SMOOTHING), words, colour, self._font, anchor)

    def width_of(self, words: str) -> float:
        return self._font.getlength(words) / SMOOTHING

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(SMOOTHING).save(file, "PNG")
        return file.getvalue()


def as_png(results: Results) -> bytes:
    """Draw a line for each player, which shows its mean margin after each round over all its games."""
    players = results.ranking()
    curves = [[0.0, *results.running_margin(player)] for player in players]
    labels = [f"{results.names[player][-40:]}  {results.overall(player).mean:+z.1f}" for player in players]
    levels = ticks(min(map(min, curves)), max(map(max, curves)))
    rounds = results.game.rounds
    sheet = _Sheet()
    right = WIDTH - 40 - max(map(sheet.width_of, labels))

    def at(round_number: float, margin: float) -> Point:
        height = (margin - levels[0]) / (levels[-1] - levels[0])
        return LEFT + (right - LEFT) * round_number / rounds, TOP + (HEIGHT - BOTTOM - TOP) * (1 - height)

    sheet.text(LEFT, TOP / 2, f"Mean running margin: {terms(results)}", "lm")
    sheet.text((LEFT + right) / 2, HEIGHT - 18, "round", "mm")
    for level in levels:
        sheet.line([at(0, level), at(rounds, level)], GRID if level else INK)
        sheet.text(LEFT - 10, at(0, level)[1], f"{level:+}" if level else "0", "rm")
    for number in ticks(0, rounds):
        if number <= rounds:
            sheet.text(at(number, 0)[0], HEIGHT - BOTTOM + 16, str(number), "mm")
    heights = spread([at(rounds, curve[-1])[1] for curve in curves], LINE_HEIGHT, HEIGHT - LINE_HEIGHT)
    for curve, label, height, colour in zip(curves, labels, heights, cycle(COLOURS)):
        sheet.line([at(*point) for point in enumerate(curve)], colour, 2)
        sheet.text(right + 12, height, label, "lm", colour)
    return sheet.png()


def ticks(low: float, high: float) -> range:
    """Choose a few round numbers that span `low` to `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 8 * step)
    return range(floor(low / step) * step, max(ceil(high / step), 1) * step + 1, step)


def spread(heights: Sequence[float], gap: float, limit: float) -> list[float]:
    """Move labels, given from the top down, apart by `gap` and no further down than `limit`."""
    placed: list[float] = []
    for index, height in enumerate(heights):
        lowest = limit - gap * (len(heights) - 1 - index)
        placed.append(min(max(height, placed[-1] + gap) if placed else height, lowest))
    return placed
