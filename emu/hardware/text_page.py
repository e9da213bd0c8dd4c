"""The text page: where its rows lie and which characters its bytes show."""

from collections.abc import Iterable
from operator import itemgetter

COLUMNS = 40
ROWS = 24
TEXT_PAGE_1 = 0x400
TEXT_PAGE_2 = 0x800
_PAGE_SIZE = 0x400

# The ][+ has 64 glyphs. A byte's top two bits choose inverse (00), flashing (01) or normal.
_GLYPHS = bytes((code + 32) % 64 + 32 for code in range(256))
_GLYPHS_WITH_LOWER_CASE = _GLYPHS[:0xE0] + bytes(range(0x60, 0x7F)) + _GLYPHS[0xFF:]


def row_address(row: int, page: int = TEXT_PAGE_1) -> int:
    """Say where a row starts. Rows 0, 8 and 16 share one 128-byte block."""
    third, block = divmod(row, 8)
    return page + 128 * block + COLUMNS * third


def _rows_at(starts: Iterable[int]) -> list[slice]:
    return [slice(start, start + COLUMNS) for start in starts]


_rows_of_a_page = itemgetter(*_rows_at(row_address(row, 0) for row in range(ROWS)))
_rows_in_order = itemgetter(*_rows_at(range(0, ROWS * COLUMNS, COLUMNS)))


def visible_bytes(memory: bytes | bytearray, page: int = TEXT_PAGE_1) -> bytes:
    """Return the 960 screen codes of a page, row by row."""
    return b"".join(_rows_of_a_page(bytes(memory[page : page + _PAGE_SIZE])))


def screen_rows(codes: bytes, lower_case: bool = False) -> list[str]:
    """Return the 24 rows that 960 screen codes show, without trailing spaces."""
    text = codes.translate(_GLYPHS_WITH_LOWER_CASE if lower_case else _GLYPHS).decode("ascii")
    return list(map(str.rstrip, _rows_in_order(text)))
