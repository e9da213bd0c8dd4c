"""The text page: where its rows lie and which characters its bytes show."""

COLUMNS = 40
ROWS = 24
TEXT_PAGE_1 = 0x400
TEXT_PAGE_2 = 0x800

# The ][+ has 64 glyphs. A byte's top two bits choose inverse (00), flashing (01) or normal.
_GLYPHS = bytes((code + 32) % 64 + 32 for code in range(256))


def row_address(row: int, page: int = TEXT_PAGE_1) -> int:
    """Where a row starts. Rows 0, 8 and 16 share one 128-byte block."""
    third, block = divmod(row, 8)
    return page + 128 * block + COLUMNS * third


_ROW_OFFSETS = [row_address(row, 0) for row in range(ROWS)]


def visible_bytes(memory: bytes | bytearray, page: int = TEXT_PAGE_1) -> bytes:
    """The 960 screen codes of a page, row by row."""
    return b"".join([memory[page + start : page + start + COLUMNS] for start in _ROW_OFFSETS])


def screen_rows(codes: bytes) -> list[str]:
    """The 24 rows that 960 screen codes show, without trailing spaces."""
    text = codes.translate(_GLYPHS).decode("ascii")
    return [text[start : start + COLUMNS].rstrip() for start in range(0, ROWS * COLUMNS, COLUMNS)]
