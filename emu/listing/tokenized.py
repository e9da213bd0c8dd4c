"""Reads programs that were saved as they were stored in memory."""

from itertools import pairwise
from typing import NamedTuple

from emu.applesoft.memory import PROGRAM_START, word
from emu.applesoft.tokens import LINE_HEADER, Line
from emu.errors import InputError
from emu.listing.program import LINE_OVERHEAD, ROOM, Listing, within_limits

# Nothing, as ProDOS saves it; DOS 3.3's length; the zero at $0800; a binary file's address and length.
_HEADER_SIZES = (0, 2, 1, 4, 5)


class _Chain(NamedTuple):
    lines: list[Line]
    sound_links: int  # how many point just past their own line
    rest: bytes  # from the closing zero link, or from where the file breaks off


def read_tokenized(data: bytes) -> Listing | None:
    """Return the program in a tokenized file, or None if it is no such file."""
    if data in (b"\0\0", b"\2\0\0\0"):
        return Listing(())
    chains = [_follow(data[size:]) for size in _HEADER_SIZES]
    chain = max(chains, key=lambda chain: chain.sound_links)
    if chain.sound_links * 2 <= len(chain.lines) - 1 or not chain.sound_links:
        return None
    lines, notes = within_limits(chain.lines), []
    if len(chain.rest) >= 2 and chain.rest[1]:
        raise InputError(f"this tokenized program is cut short or damaged after line {lines[-1].number}")
    if len(chain.rest) < 2:
        notes.append(f"the file has no end mark after line {lines[-1].number}, and may be cut short")
    if len(stray := chain.rest[2:].rstrip(b"\0")) > 1:  # DOS itself saves one byte too many
        notes.append(f"left out {len(stray)} bytes that follow the end of the program")
    if any(first.number >= second.number for first, second in pairwise(lines)):
        notes.append("kept the lines in the file's order, which is not that of their numbers")
    return Listing(lines, tuple(notes))


def _follow(data: bytes) -> _Chain:
    """Split lines at their zeros, as Applesoft does after LOAD. The links need not be for $0801."""
    lines: list[Line] = []
    start = sound_links = 0
    address = PROGRAM_START
    while start + LINE_HEADER < len(data) and start <= ROOM and data[start + 1]:
        end = data.find(0, start + LINE_HEADER)
        if end < 0:
            break
        line = Line(word(data, start + 2), data[start + LINE_HEADER : end])
        size = len(line.body) + LINE_OVERHEAD
        link = word(data, start)
        moved_by_pages = not lines and (link - size) % 0x400 == 1 and data[end + 1 : end + 3] == b"\0\0"
        sound_links += link == address + size or moved_by_pages
        lines.append(line)
        start, address = end + 1, link
    return _Chain(lines, sound_links, data[start:])
