"""Shows a map of RAM, and the bytes of any part of it."""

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
from emu.hardware.bus import RAM_SIZE
from emu.hardware.text_page import TEXT_PAGE_1, TEXT_PAGE_2
from emu.inspector.processor import COPIED_FROM_ROM
from emu.inspector.sheet import VIEW_WIDTH, Ink, Meter, Page, Row, Span, heading_row, page_of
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


def map_page(memory: bytes, choose: Callable[[int], None]) -> Page:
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
    return page_of(rows)


def dump_page(memory: bytes, address: int, hidden: Iterable[range]) -> Page:
    """Show the bytes of RAM, opened at an address. `hidden` and the ROM's own code are masked."""
    masked = [*hidden, COPIED_FROM_ROM]

    def row(number: int) -> Row:
        cells = range(number * _BYTES_A_ROW, (number + 1) * _BYTES_A_ROW)
        shown = [None if any(at in part for part in masked) else memory[at] for at in cells]
        digits = " ".join("--" if byte is None else f"{byte:02X}" for byte in shown)
        letters = "".join(_letter(byte, cells.start in _TEXT_PAGE) for byte in shown)
        return Span(f"{cells.start:04X} ", Ink.FAINT), Span(f"{digits} "), Span(letters, Ink.STRING)

    first = min(address, RAM_SIZE - 1) // _BYTES_A_ROW
    heading = heading_row("Address, bytes and characters")
    return Page(RAM_SIZE // _BYTES_A_ROW, row, range(first, first + RAM_SIZE), heading)


def _letter(byte: int | None, on_screen: bool) -> str:
    if byte is not None and on_screen:
        return glyph_of(byte)
    return chr(byte) if byte is not None and ord(" ") <= byte <= ord("~") else "."
