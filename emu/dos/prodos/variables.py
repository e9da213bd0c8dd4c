"""Packs all of a program's variables into the bytes of a VAR file and back, for STORE, RESTORE and CHAIN.

The file has the size of both tables, the size of the first, and the page of HIMEM. The tables follow as
they lie in memory, and then the characters of every string, which belong just below that page.
"""

import struct
from collections.abc import Iterator

from emu.applesoft.memory import ARRAYS, FREE_SPACE, HEAP, HIMEM, VARIABLES, set_word, word
from emu.disk.volume import DiskError, Fault
from emu.hardware.bus import RAM_SIZE

_HEADER = struct.Struct("<HHB")
_VARIABLE_SIZE, _DESCRIPTOR_SIZE, _ARRAY_HEADER = 7, 3, 5


def pack(ram: bytearray) -> bytes:
    start, page = word(ram, VARIABLES), ram[HIMEM + 1]
    tables, simple = ram[start : word(ram, FREE_SPACE)], max(word(ram, ARRAYS) - start, 0)
    strings = bytearray()
    for at in sorted(_descriptors(tables, simple), key=lambda at: -word(tables, at + 1)):
        address = word(tables, at + 1)
        strings[:0] = ram[address : address + tables[at]]
        set_word(tables, at + 1, 256 * page - len(strings))
    return _HEADER.pack(len(tables), simple, page) + tables + strings


def address_of(data: bytes) -> int:
    """Return what the catalog records: where the variables would start if they ended at HIMEM."""
    return 256 * data[_HEADER.size - 1] - len(data) + _HEADER.size & 0xFFFF


def unpack(ram: bytearray, data: bytes, start: int) -> None:
    """Put packed variables in place of those in memory, from `start` on."""
    size, simple, page = _HEADER.unpack(data[: _HEADER.size].ljust(_HEADER.size, b"\xff"))
    tables, strings = bytearray(data[_HEADER.size :][:size]), data[_HEADER.size + size :]
    if not simple <= size == len(tables):
        raise DiskError(Fault.IO_ERROR, "the file of variables is damaged or cut short")
    top = min(word(ram, HIMEM), RAM_SIZE)
    if start + size + len(strings) > top:
        raise DiskError(Fault.PROGRAM_TOO_LARGE)
    for at in _descriptors(tables, simple):
        set_word(tables, at + 1, word(tables, at + 1) + top - 256 * page)
    ram[start : start + size], ram[top - len(strings) : top] = tables, strings
    for pointer, value in ((ARRAYS, start + simple), (FREE_SPACE, start + size), (HEAP, top - len(strings))):
        set_word(ram, pointer, value)


def _descriptors(tables: bytearray, simple: int) -> Iterator[int]:
    """Yield the place of the length and address of each string that is not empty."""

    def is_string(at: int) -> bool:
        return tables[at] < 128 <= tables[at + 1]

    names = range(0, min(simple, len(tables)) - _VARIABLE_SIZE + 1, _VARIABLE_SIZE)
    places, array = [at + 2 for at in names if is_string(at)], simple
    while array + _ARRAY_HEADER <= len(tables) and (size := word(tables, array + 2)):
        first, end = array + _ARRAY_HEADER + 2 * tables[array + 4], min(array + size, len(tables))
        if is_string(array):
            places += range(first, end - _DESCRIPTOR_SIZE + 1, _DESCRIPTOR_SIZE)
        array = end
    return (at for at in places if tables[at])
