"""Prints a listing on a slightly dirty, slightly crooked page, and reads it back with tesseract."""

import io
import os
import subprocess
import textwrap
import zlib

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = ("DejaVuSansMono", "LiberationMono-Regular")
_COLUMNS = 72
_INDENT = " " * 5
_FONT_SIZE = 28  # pixels, which is 10 points at 200 dots an inch
_ROW_HEIGHT = 38
_MARGIN = 60
_MOST_TILT = 0.3  # degrees
_BLUR = 0.7  # pixels
_NOISE = 12  # the standard deviation, in grey levels out of 255


def scan(listing: str, font: str) -> str:
    """Return what tesseract reads. The same listing and font always give the same picture."""
    picture = io.BytesIO()
    _page(listing, font).save(picture, "PPM")
    command = ["tesseract", "stdin", "stdout", "--psm", "6", "--dpi", "200"]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=picture.getvalue(), capture_output=True, check=True, env=environment)
    return done.stdout.decode()


def _page(listing: str, font_name: str) -> Image.Image:
    wrapper = textwrap.TextWrapper(_COLUMNS, subsequent_indent=_INDENT, break_on_hyphens=False)
    rows = [row for line in listing.splitlines() for row in wrapper.wrap(line)]
    font = ImageFont.truetype(f"{font_name}.ttf", _FONT_SIZE)
    size = round(font.getlength("M" * _COLUMNS)) + 2 * _MARGIN, len(rows) * _ROW_HEIGHT + 2 * _MARGIN
    page = Image.new("L", size, "white")
    pen = ImageDraw.Draw(page)
    for index, row in enumerate(rows):
        pen.text((_MARGIN, _MARGIN + index * _ROW_HEIGHT), row, "black", font)
    chance = np.random.default_rng(zlib.crc32(f"{font_name} {listing}".encode()))
    page = page.rotate(chance.uniform(-_MOST_TILT, _MOST_TILT), Image.Resampling.BICUBIC, fillcolor="white")
    greys = np.asarray(page.filter(ImageFilter.GaussianBlur(_BLUR))) + chance.normal(0, _NOISE, size[::-1])
    return Image.fromarray(greys.clip(0, 255).astype(np.uint8))
