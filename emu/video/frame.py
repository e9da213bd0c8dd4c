"""A frame holds all that decides what is on the screen at one moment, except the phase of flashing text."""

from functools import cache
from typing import NamedTuple, Protocol

from emu.hardware.bus import CYCLES_PER_SECOND, Bus
from emu.hardware.text_page import COLUMNS, ROWS, TEXT_PAGE_1, TEXT_PAGE_2, screen_rows, visible_bytes

HIRES_PAGE_SIZE = 0x2000  # also where page 1 starts
MIXED_GRAPHICS_ROWS = 20
FLASH_CYCLES = CYCLES_PER_SECOND // 4  # for which flashing characters stay inverse, and then normal

INVERSE_CODES, FLASHING_CODES = range(0x40), range(0x40, 0x80)


class Frame(NamedTuple):
    """`Frame(codes)` is a screen of text."""

    codes: bytes  # the 960 bytes of the text or lo-res page, row by row
    graphics_rows: int = 0  # how many of the 24 rows, from the top, show graphics
    hires: bytes = b""  # the hi-res page as it lies in memory, if that is what they show
    lower_case: bool = False  # whether the codes from $E0 up show as small letters

    @property
    def flashes(self) -> bool:
        return any(code in FLASHING_CODES for code in set(self.codes[self.graphics_rows * COLUMNS :]))


class HasBus(Protocol):
    bus: Bus


def capture(machine: HasBus) -> Frame:
    """Return what the machine shows now."""
    memory, switches = machine.bus.memory, machine.bus.switches
    codes = visible_bytes(memory, TEXT_PAGE_2 if switches.page2 else TEXT_PAGE_1)
    if switches.text:
        return Frame(codes, lower_case=machine.bus.lower_case)
    start = HIRES_PAGE_SIZE * (2 if switches.page2 else 1)
    hires = bytes(memory[start : start + HIRES_PAGE_SIZE]) if switches.hires else b""
    return Frame(codes, MIXED_GRAPHICS_ROWS if switches.mixed else ROWS, hires, machine.bus.lower_case)


def flash_at(cycles: int) -> bool:
    """Say whether flashing characters are inverse at this time."""
    return cycles // FLASH_CYCLES % 2 == 0


@cache
def glyph_of(code: int, lower_case: bool = False) -> str:
    return screen_rows(bytes([code]), lower_case)[0] or " "


def is_inverse(code: int, flash: bool) -> bool:
    return code in INVERSE_CODES or (flash and code in FLASHING_CODES)
