"""Finds, enters and deletes the lines of the program in RAM."""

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

    The ROM searches and relinks the whole program for each. To keep a long paste quick, this starts from the
    line entered last, provided that nothing before it has changed. The result is the same.
    """

    def __init__(self) -> None:
        self._number = 0
        self._start = 0
        self._earlier_lines = bytearray()  # well linked, and all below `_number`

    def enter(self, ram: bytearray, number: int, body: bytes) -> None:
        """Put a line in the program. An empty body deletes the line."""
        start = resume = word(ram, PROGRAM)
        if start == self._start and number >= self._number and ram.startswith(self._earlier_lines, start):
            resume += len(self._earlier_lines)
        address, found, _ = find_line(ram, number, resume)
        line = b"\1\1" + number.to_bytes(2, "little") + body + b"\0" if body else b""
        _replace(ram, address, word(ram, address) if found else address, line)
        relink(ram, resume)
        self._number, self._start = number, start
        self._earlier_lines = ram[start : find_line(ram, number, resume).address]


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
