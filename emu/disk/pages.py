"""Bytes that can be written anywhere at a cost that does not grow with their length."""

from typing import NamedTuple

_SIZE = 8192


class Pages(NamedTuple):
    """An immutable value, so that an open file can go in a snapshot. Only the last page may be short."""

    pages: tuple[bytes, ...] = ()

    @property
    def size(self) -> int:
        return (len(self.pages) - 1) * _SIZE + len(self.pages[-1]) if self.pages else 0

    def piece(self, start: int, most: int) -> bytes:
        """Return some of the bytes from `start` on. There are none only at the end."""
        index, offset = divmod(start, _SIZE)
        return self.pages[index][offset : offset + most] if index < len(self.pages) else b""

    def since(self, start: int) -> bytes:
        return b"".join(self.pages[start // _SIZE :])[start % _SIZE :]

    def first_zero(self) -> int:
        found = (index * _SIZE + page.index(0) for index, page in enumerate(self.pages) if 0 in page)
        return next(found, self.size)

    def patched(self, start: int, data: bytes) -> "Pages":
        """Write over the bytes from `start` on. Any gap before them is filled with zeros."""
        first, stop = min(start, self.size) // _SIZE, (start + len(data)) // _SIZE + 1
        old, offset = b"".join(self.pages[first:stop]), start - first * _SIZE
        new = old[:offset].ljust(offset, b"\0") + data + old[offset + len(data) :]
        middle = tuple(new[at : at + _SIZE] for at in range(0, len(new), _SIZE))
        return Pages(self.pages[:first] + middle + self.pages[stop:])
