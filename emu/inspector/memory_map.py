"""Shows a map of RAM, and the bytes of any part of it."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from emu.applesoft.memory import (
    ARRAYS,
    FREE_SPACE,
    HEAP,
    HIMEM,
    HIRES_PAGE,
    INPUT_BUFFER,
    PROGRAM,
    STACK_PAGE,
    VARIABLES,
    word,
)
from emu.errors import InputError
from emu.hardware.bus import RAM_SIZE
from emu.hardware.text_page import TEXT_PAGE_1, TEXT_PAGE_2
from emu.inspector.processor import COPIED_FROM_ROM
from emu.inspector.sheet import VIEW_WIDTH, Ink, Meter, Page, Row, Span, justified, page_of, paragraph, spaced
from emu.video.frame import HIRES_PAGE_SIZE, glyph_of

_BYTES_A_ROW = 8
_TEXT_PAGE = range(TEXT_PAGE_1, TEXT_PAGE_2)


class Region(NamedTuple):
    name: str
    addresses: range
    ink: Ink


def regions(memory: bytes) -> list[Region]:
    """List the parts of RAM by address. The hi-res page comes last, since it may lie over the others."""
    pointers = (PROGRAM, VARIABLES, ARRAYS, FREE_SPACE, HEAP, HIMEM)
    program, variables, arrays, free, heap, top = (min(word(memory, at), RAM_SIZE) for at in pointers)
    used = [
        Region("Program", range(program, variables), Ink.KEYWORD),
        Region("Variables", range(variables, arrays), Ink.CHANGED),
        Region("Arrays", range(arrays, free), Ink.CHANGED),
        Region("Strings", range(heap, top), Ink.STRING),
    ]
    found = [
        Region("Zero page", range(STACK_PAGE), Ink.PLAIN),
        Region("Stack", range(STACK_PAGE, INPUT_BUFFER), Ink.PLAIN),
        Region("Pages 2,3", range(INPUT_BUFFER, TEXT_PAGE_1), Ink.PLAIN),
        Region("Text page", _TEXT_PAGE, Ink.LIT),
        *used[:-1],
        Region("Free", range(free, heap), Ink.FAINT),
        used[-1],
    ]
    start = memory[HIRES_PAGE] << 8
    if start in (HIRES_PAGE_SIZE, 2 * HIRES_PAGE_SIZE):
        page = range(start, start + HIRES_PAGE_SIZE)
        clash = any(range(max(at.start, page.start), min(at.stop, page.stop)) for _, at, _ in used)
        found.append(Region("OVERLAP!" if clash else "Hi-res", page, Ink.WARNING if clash else Ink.LIT))
    return found


def map_page(memory: bytes, choose: Callable[[int], None], go_to_button: Span) -> Page:
    """Show each region's start, its size in bytes, and a bar for its place in the 48K."""
    rows: list[Row] = []
    for name, addresses, ink in regions(memory):
        span = partial(Span, click=partial(choose, addresses.start))
        words = f"{name:<9}{len(addresses):>6} "
        bar = Meter(VIEW_WIDTH - 6 - len(words), addresses.start / RAM_SIZE, addresses.stop / RAM_SIZE, ink)
        rows.append(
            (
                span(f"${addresses.start:04X} ", Ink.FAINT),
                span(words, ink if ink is Ink.WARNING else Ink.PLAIN),
                bar,
            )
        )
    heading = justified((Span("Start Part      Bytes", Ink.HEADING),), (go_to_button,), VIEW_WIDTH)
    return page_of(rows, focus=range(len(rows) - 1, len(rows)))._replace(heading=heading)


def address_box(typed: str, complaint: str) -> Page:
    advice = "Type it in decimal, as in 1024, or in hexadecimal, as in $400. Then press Return. Esc cancels."
    box: Row = (Span(f" {typed}_".ljust(11), Ink.PRESSED),)
    rows = [box, (), *paragraph(advice, Ink.FAINT), (), *paragraph(complaint, Ink.WARNING)]
    return page_of(rows, "Go to which address?")


def read_address(text: str) -> int:
    """Read an address in RAM. It is decimal, as for PEEK, unless a `$`, a letter or a leading 0 says hex."""
    if re.fullmatch(r"-?[1-9][0-9]{0,7}", text := text.strip().upper()):
        address = int(text)
    elif digits := re.fullmatch(r"(?:\$|0X)?([0-9A-F]{1,8})", text):
        address = int(digits[1], 16)
    else:
        raise InputError("That is not an address.")
    address += 0x10000 * (address < 0)  # as in PEEK(-16384)
    if not 0 <= address < RAM_SIZE:
        raise InputError(f"RAM goes from 0 to {RAM_SIZE - 1}, or ${RAM_SIZE - 1:X}.")
    return address


def dump_page(memory: bytes, address: int, hidden: Iterable[range], go_to_button: Span) -> Page:
    """Show the bytes of RAM, opened at an address. `hidden` and the ROM's own code are masked."""
    masked = [*hidden, COPIED_FROM_ROM]
    address = min(address, RAM_SIZE - 1)

    def byte_at(at: int) -> int | None:
        return None if any(at in part for part in masked) else memory[at]

    def digits(at: int) -> Span:
        byte = byte_at(at)
        return Span("--" if byte is None else f"{byte:02X}", Ink.PRESSED if at == address else Ink.PLAIN)

    def row(number: int) -> Row:
        cells = range(number * _BYTES_A_ROW, (number + 1) * _BYTES_A_ROW)
        letters = "".join(_letter(byte_at(at), at in _TEXT_PAGE) for at in cells)
        return spaced(Span(f"{cells.start:04X}", Ink.FAINT), *map(digits, cells), Span(letters, Ink.STRING))

    words = f"PEEK({address}) is {'hidden' if byte_at(address) is None else memory[address]}"
    heading = justified((Span(words, Ink.HEADING),), (go_to_button,), VIEW_WIDTH)
    first = address // _BYTES_A_ROW
    return Page(RAM_SIZE // _BYTES_A_ROW, row, range(first, first + RAM_SIZE), heading)


def _letter(byte: int | None, on_screen: bool) -> str:
    if byte is not None and on_screen:
        return glyph_of(byte)
    return chr(byte) if byte is not None and ord(" ") <= byte <= ord("~") else "."
