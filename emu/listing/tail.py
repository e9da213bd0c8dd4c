"""Handles a program's tail: the bytes stored after its last line, which are usually machine code."""

import re
from textwrap import wrap

from emu.applesoft.memory import PROGRAM, PROGRAM_END, word
from emu.applesoft.tokens import link, read_lines
from emu.errors import InputError

_VERSION = 2  # of saved text. Version 1 is the same text with no tail
_BYTES_IN_A_ROW = 32
_HEADING = "⟦version {}: {} bytes follow the last line⟧"
_TAIL = re.compile(r"⟦version (\d{1,9}):(?: (\d{1,9}) bytes)?[^⟧\n]*⟧((?:\s*⟦(?:[0-9A-F]{2})+⟧)*)")


def without_spare_byte(tail: bytes) -> bytes:
    """Drop a tail of one byte, since Applesoft itself often counts one too many."""
    return tail if len(tail) > 1 else b""


def tail_in(memory: bytes | bytearray) -> bytes:
    """Return the tail of the program in a machine's memory, as SAVE would keep it."""
    ends = [address + len(link([line], 0)) for address, line in read_lines(memory, word(memory, PROGRAM))]
    return without_spare_byte(bytes(memory[ends[-1] : word(memory, PROGRAM_END)])) if ends else b""


def tail_text(tail: bytes) -> str:
    """Write a tail as a heading and rows of hexadecimal. No tail gives no text."""
    rows = "".join(f"⟦{row}⟧\n" for row in wrap(tail.hex().upper(), 2 * _BYTES_IN_A_ROW))
    return rows and f"{_HEADING.format(_VERSION, len(tail))}\n{rows}"


def split_tail(text: str) -> tuple[str, bytes]:
    """Take out of a listing what `tail_text` wrote, leaving its rows blank, and return the tail too."""
    if not (found := _TAIL.search(text)):
        return text, b""
    if int(found[1]) > _VERSION:
        raise InputError(f"it is saved text of version {found[1]}, which needs a later release to open it")
    tail, size = bytes.fromhex(re.sub("[⟦⟧]", "", found[3])), int(found[2] or 0)
    if len(tail) != size:
        raise InputError(f"its heading says that {size} bytes follow the last line, but {len(tail)} do")
    return text.replace(found[0], "\n" * found[0].count("\n"), 1), tail
