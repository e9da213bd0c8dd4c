"""Reads programs that were saved as they were stored in memory."""

from itertools import pairwise
from struct import iter_unpack
from typing import NamedTuple

from emu.applesoft.memory import PROGRAM_START, word
from emu.applesoft.tokens import FIRST_TOKEN, LINE_HEADER, TOKENS, WORDS, Line
from emu.errors import InputError
from emu.listing.program import END_MARK, LINE_OVERHEAD, ROOM, Listing, within_limits
from emu.listing.tail import without_spare_byte

# Nothing, as ProDOS saves it; DOS 3.3's length; the zero at $0800; a binary file's address and length.
_HEADER_SIZES = (0, 2, 1, 4, 5)
_LENGTH_ENDS_AT = {2: 2, 4: 4, 5: 4}  # by the size of the header
_PADDED_TO = 128  # sectors, blocks and XMODEM's packets are all multiples of this
_LINE_STARTS = bytes([*b":ABCDEFGHIJKLMNOPQRSTUVWXYZ", *range(FIRST_TOKEN, TOKENS["TAB("])])

APPLESINGLE = b"\x00\x05\x16\x00"
_ENTRY_TABLE, _ENTRY_SIZE, _DATA_FORK = 26, 12, 1


class _Chain(NamedTuple):
    lines: list[Line]
    sound_links: int  # how many point just past their own line
    rest: bytes  # from the end mark, or from where the file breaks off
    stated_rest: int | None  # the size of `rest` by the file's header, if that is believable

    @property
    def has_end_mark(self) -> bool:
        return self.rest[1:2] == b"\0"  # Applesoft looks only at a link's high byte

    @property
    def is_linked(self) -> bool:
        return self.sound_links * 2 >= max(len(self.lines), 1)

    @property
    def looks_like_basic(self) -> bool:
        """Say whether the lines make sense whatever their links are, since LOAD rewrites those."""
        bodies = [line.body for line in self.lines]
        tokenized = sum(any(byte in WORDS for byte in body) for body in bodies)
        starts_well = all(body and body[0] in _LINE_STARTS for body in bodies)
        return self.has_end_mark and starts_well and tokenized * 2 > len(bodies)


def data_fork(data: bytes) -> bytes:
    """Take a file out of its AppleSingle wrapper. Any other file comes back as it is."""
    if not data.startswith(APPLESINGLE):
        return data
    count = int.from_bytes(data[_ENTRY_TABLE - 2 : _ENTRY_TABLE], "big")
    table = data[_ENTRY_TABLE:][: count * _ENTRY_SIZE]
    for kind, start, size in iter_unpack(">3I", table) if len(table) == count * _ENTRY_SIZE else ():
        if kind == _DATA_FORK and start + size <= len(data):
            return data[start : start + size]
    raise InputError("it is an AppleSingle archive that is cut short or holds no data")


def read_tokenized(data: bytes) -> Listing | None:
    """Return the program in a tokenized file, or None if it is no such file."""
    if _is_empty_program(data):
        return Listing(())
    chains = [_follow(data, size) for size in _HEADER_SIZES]
    has_inner_zero = b"\0" in data.rstrip(b"\0")  # which padded text has not
    chains = [
        chain
        for chain in chains
        if chain.is_linked or (chain.looks_like_basic and (has_inner_zero or chain.stated_rest in (2, 3)))
    ]
    if not chains:
        return _with_code_between_lines(data)
    chain = max(chains, key=lambda chain: (chain.sound_links, chain.stated_rest is not None))
    last, notes = chain.lines[-1].number, []
    tail = _tail(chain, len(data)) if chain.has_end_mark else b""
    lines = within_limits(chain.lines, tail)
    if len(chain.rest) < len(END_MARK):
        notes.append(f"the file has no end mark after line {last}, and may be cut short")
    elif not chain.has_end_mark:
        raise InputError(f"this tokenized program is cut short or damaged after line {last}")
    elif (missing := (chain.stated_rest or 0) - len(chain.rest)) > 1:
        notes.append(f"the file is {missing} bytes shorter than its header says, and may be cut short")
    if any(first.number >= second.number for first, second in pairwise(lines)):
        notes.append("kept the lines in the file's order, although their numbers are out of order")
    return Listing(lines, tuple(notes), tail=tail)


def _with_code_between_lines(data: bytes) -> Listing | None:
    """Read a program by its links alone, if they lead to its end mark and pass over bytes of no line."""
    for header_size in (0, 2):
        lines, notes, start = [], [], header_size
        while start + LINE_HEADER < len(data) and data[start + 1]:
            end, following = (
                data.find(0, start + LINE_HEADER),
                word(data, start) - PROGRAM_START + header_size,
            )
            if not start + LINE_HEADER < end < following or data[start + LINE_HEADER] not in _LINE_STARTS:
                break
            lines.append(Line(word(data, start + 2), data[start + LINE_HEADER : end]))
            if size := following - end - 1:
                notes.append(f"{size} bytes of machine code follow line {lines[-1].number}, and are left out")
            start = following
        if notes and data.startswith(END_MARK, start):
            tail = without_spare_byte(data[start + len(END_MARK) :])
            return Listing(within_limits(lines, tail), tuple(notes), tail=tail)
    return None


def _is_empty_program(data: bytes) -> bool:
    """Recognise an end mark alone, perhaps with a spare byte, and perhaps with DOS's length before it."""
    return (data.startswith(END_MARK) and len(data) <= 3) or data[:4] in (b"\2\0\0\0", b"\3\0\0\0")


def _tail(chain: _Chain, file_size: int) -> bytes:
    tail = chain.rest[len(END_MARK) : chain.stated_rest]
    may_be_padded = chain.stated_rest is None and file_size % _PADDED_TO == 0
    return b"" if may_be_padded and not tail[1:].strip(b"\0\x1a") else without_spare_byte(tail)


def _follow(data: bytes, header_size: int) -> _Chain:
    """Split lines at their zeros, as Applesoft does after LOAD. The links need not be for $0801."""
    lines: list[Line] = []
    start, sound_links, address = header_size, 0, PROGRAM_START
    while start + LINE_HEADER < len(data) and start - header_size <= ROOM and data[start + 1]:
        end = data.find(0, start + LINE_HEADER)
        if end < 0:
            break
        line = Line(word(data, start + 2), data[start + LINE_HEADER : end])
        size = len(line.body) + LINE_OVERHEAD
        link = word(data, start)
        moved_by_pages = not lines and (link - size) % 0x400 == 1 and data.startswith(END_MARK, end + 1)
        sound_links += link == address + size or moved_by_pages
        lines.append(line)
        start, address = end + 1, link
    return _Chain(lines, sound_links, data[start:], _stated_rest(data, header_size, start))


def _stated_rest(data: bytes, header_size: int, end_mark: int) -> int | None:
    if not (after_length := _LENGTH_ENDS_AT.get(header_size)):
        return None
    rest = after_length + int.from_bytes(data[after_length - 2 : after_length], "little") - end_mark
    return rest if 0 <= rest <= ROOM else None
