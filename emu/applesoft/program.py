"""Finds, enters and deletes the lines of the program in RAM."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import HIMEM, MEMORY_TOP, PROGRAM, PROGRAM_END, VARIABLES, set_word, word
from emu.applesoft.tokens import LINE_HEADER


class Search(NamedTuple):
    address: int  # of the line, or of where it would go
    found: bool
    lines_passed: int


def find_line(ram: bytearray, number: int, start: int | None = None) -> Search:
    address = word(ram, PROGRAM) if start is None else start
    passed = 0
    while ram[address + 1] and word(ram, address + 2) < number and passed < MEMORY_TOP:
        address, passed = word(ram, address), passed + 1
    return Search(address, ram[address + 1] != 0 and word(ram, address + 2) == number, passed)


class LineEntry:
    """Puts typed lines in the program.

    The ROM searches and relinks the whole program for each. To keep a long paste quick in any order, this
    keeps an index of the lines, and moves all the later links in one addition. The result is the same.
    """

    def __init__(self) -> None:
        self._start = 0
        self._program = bytearray()  # that the index is of, up to its end mark
        self._numbers: list[int] = []
        self._sizes: list[int] = []
        self._links = bytearray()  # a 1 for the first byte of each line, and a 0 for every other

    def enter(self, ram: bytearray, number: int, body: bytes) -> None:
        """Put a line in the program. An empty body deletes the line."""
        start = word(ram, PROGRAM)
        line = b"\1\1" + number.to_bytes(2, "little") + body + b"\0" if body else b""
        if not (self._is_current(ram) or self._index(ram)):
            address, found, _ = find_line(ram, number)
            _replace(ram, address, word(ram, address) if found else address, line)
            relink(ram, start)
            return
        first, stop = bisect_left(self._numbers, number), bisect_right(self._numbers, number)
        offset, old_size = sum(self._sizes[:first]), sum(self._sizes[first:stop])
        address, later = start + offset, self._links[offset + old_size :]
        _replace(ram, address, address + old_size, line)
        end = address + len(line)
        if line:
            set_word(ram, address, end)
        moved = int.from_bytes(ram[end : end + len(later)], "little")
        moved += (len(line) - old_size) * int.from_bytes(later, "little")
        ram[end : end + len(later)] = moved.to_bytes(len(later), "little")
        self._numbers[first:stop], self._sizes[first:stop] = ([number], [len(line)]) if line else ([], [])
        self._links[offset : offset + old_size] = line and b"\1".ljust(len(line), b"\0")
        self._program = ram[start : start + len(self._links) + 2]

    def _is_current(self, ram: bytearray) -> bool:
        is_whole = self._start + len(self._program) <= word(ram, PROGRAM_END)
        return word(ram, PROGRAM) == self._start and is_whole and ram.startswith(self._program, self._start)

    def _index(self, ram: bytearray) -> bool:
        """Index the program, and say whether its lines are in order and well linked, as that needs."""
        self._start = address = word(ram, PROGRAM)
        self._numbers, self._sizes = [], []
        while ram[address + 1] and word(ram, address) == ram.find(0, address + LINE_HEADER + 1) + 1:
            self._numbers.append(word(ram, address + 2))
            self._sizes.append(word(ram, address) - address)
            address = word(ram, address)
        self._links = bytearray().join(b"\1".ljust(size, b"\0") for size in self._sizes)
        self._program = ram[self._start : address + 2]
        if ram[address + 1] or self._numbers != sorted(set(self._numbers)):
            self._start = -1
        return self._is_current(ram)


def delete_lines(ram: bytearray, first: int, last: int) -> None:
    start = find_line(ram, first).address
    _replace(ram, start, max(find_line(ram, last + 1).address, start), b"")
    relink(ram, word(ram, PROGRAM))


def erase(ram: bytearray) -> None:
    """Erase the program as NEW does, which leaves one spare byte after the closing link."""
    start = word(ram, PROGRAM)
    set_word(ram, start, 0)
    set_word(ram, VARIABLES, start + 3)
    set_word(ram, PROGRAM_END, start + 3)


def _replace(ram: bytearray, start: int, end: int, new: bytes) -> None:
    moved = new + ram[end : word(ram, PROGRAM_END)]
    program_end = start + len(moved)
    if new and program_end >= min(word(ram, HIMEM), MEMORY_TOP):
        raise BasicError(Error.OUT_OF_MEMORY)
    ram[start:program_end] = moved
    set_word(ram, VARIABLES, program_end)
    set_word(ram, PROGRAM_END, program_end)


def relink(ram: bytearray, address: int) -> None:
    """Point each line at the next, from the line at an address on."""
    while ram[address + 1]:
        following = ram.index(0, address + LINE_HEADER + 1) + 1
        set_word(ram, address, following)
        address = following
