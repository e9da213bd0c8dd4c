"""Turns a hi-res page into rows of pixels, with the colours that a television makes of its dots.

A loop over 53,760 dots would be too slow for 60 frames a second. So each rule below is worked out once for
every case, as a table, and `_apply` looks up a whole picture in that table with one `bytes.translate`.
"""

from collections.abc import Callable
from functools import cache
from itertools import product

from emu.hardware.text_page import COLUMNS, row_address
from emu.video.font import CELL_HEIGHT, CELL_WIDTH
from emu.video.palettes import BLACK, BLUE, GREEN, ORANGE, VIOLET, WHITE

_PALETTE_BIT = 7
_GAP = bytes(2)  # between rows, so that a row's last dot has no lit neighbour and even columns stay even
_ROW_PIXELS, _GAP_PIXELS = 2 * CELL_WIDTH * COLUMNS, 2 * CELL_WIDTH * len(_GAP)
_BITS = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]

# Until the last step a dot's colour is its index here, because three such indexes fit in one byte.
_COLOURS = (BLACK, VIOLET, BLUE, ORANGE, GREEN, WHITE)
_BLACK, _VIOLET, _BLUE, _ORANGE, _GREEN, _WHITE = range(len(_COLOURS))
_TO_COLOUR_NUMBERS = bytes(_COLOURS).ljust(256)


def hires_rows(page: bytes, height: int, in_colour: bool) -> list[bytes]:
    """Return the top `height` rows of a page, each as 560 pixels."""
    starts = (row_address(y // CELL_HEIGHT, 0) + 1024 * (y % CELL_HEIGHT) for y in range(height))
    octets = b"".join(page[start : start + COLUMNS] + _GAP for start in starts)
    lit = _interleaved(*(octets.translate(_BITS[bit]) for bit in range(CELL_WIDTH)))
    palette = _interleaved(*[octets.translate(_BITS[_PALETTE_BIT])] * CELL_WIDTH)
    if in_colour:
        odd = b"\0\1" * (len(lit) // 2)
        dots = _apply(_dot_colour, 2, _left_of(lit), lit, _right_of(lit), palette, odd)
        dots = _apply(_gap_filled, len(_COLOURS), _left_of(dots), dots, _right_of(dots))
    else:
        dots = lit.replace(b"\1", bytes([_WHITE]))
    first_halves = _apply(_first_half, len(_COLOURS), _left_of(dots), dots, palette)
    picture = _interleaved(first_halves, dots).translate(_TO_COLOUR_NUMBERS)
    return [picture[at : at + _ROW_PIXELS] for at in range(0, len(picture), _ROW_PIXELS + _GAP_PIXELS)]


def _dot_colour(left: int, lit: int, right: int, palette: int, odd: int) -> int:
    """Two dots side by side are white. A lone dot takes its hue from its palette bit and its column."""
    if not lit:
        return _BLACK
    return _WHITE if left or right else ((_VIOLET, _GREEN), (_BLUE, _ORANGE))[palette][odd]


def _gap_filled(left: int, dot: int, right: int) -> int:
    """A lone dot's hue fills a gap of one dot between it and the next."""
    if dot != _BLACK or _BLACK in (left, right):
        return dot
    return max((side for side in (left, right) if side != _WHITE), default=_BLACK)


def _first_half(left: int, dot: int, palette: int) -> int:
    """The palette bit delays its byte by half a dot, and the dot before it lasts that much longer."""
    return left if palette else dot


def _apply(rule: Callable[..., int], base: int, *planes: bytes) -> bytes:
    """Return `bytes(map(rule, *planes))`, for planes whose every byte is less than `base`.

    As long integers, the planes add up to one in which each byte has a digit from every plane.
    """
    cases = 0
    for plane in planes:
        cases = cases * base + int.from_bytes(plane)
    return cases.to_bytes(len(planes[0])).translate(_table(rule, base, len(planes)))


@cache
def _table(rule: Callable[..., int], base: int, digits: int) -> bytes:
    return bytes(rule(*case) for case in product(range(base), repeat=digits)).ljust(256)


def _interleaved(*planes: bytes) -> bytes:
    woven = bytearray(len(planes) * len(planes[0]))
    for offset, plane in enumerate(planes):
        woven[offset :: len(planes)] = plane
    return bytes(woven)


def _left_of(dots: bytes) -> bytes:
    """Give each dot's place to its neighbour on the left."""
    return b"\0" + dots[:-1]


def _right_of(dots: bytes) -> bytes:
    return dots[1:] + b"\0"
