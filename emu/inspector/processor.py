"""Shows the 6502's registers, and the program's own machine code. The ROM is never disassembled."""

from collections.abc import Iterator
from itertools import islice

from py65.devices.mpu6502 import MPU
from py65.disassembler import Disassembler

from emu.cpu.core import Registers
from emu.hardware.bus import RAM_SIZE
from emu.inspector.sheet import Ink, Page, Row, Span, page_of, paragraph

COPIED_FROM_ROM = range(0xB1, 0xC9)  # (CHRGET) a routine that the ROM keeps in the zero page

_FLAGS = "NV-BDIZC"
_INSTRUCTIONS_SHOWN = 7
_LONGEST_INSTRUCTION = 3


def is_programs_code(address: int) -> bool:
    return address < RAM_SIZE and address not in COPIED_FROM_ROM


def instructions(memory: bytes, address: int) -> Iterator[tuple[int, bytes, str]]:
    """Yield the address, bytes and text of each instruction, for as long as they are the program's."""
    disassembler = Disassembler(MPU(memory))
    while all(map(is_programs_code, range(address, address + _LONGEST_INSTRUCTION))):
        length, text = disassembler.instruction_at(address)
        yield address, memory[address : address + length], text.upper()
        address += length


class Processor:
    """Makes the 6502's page. The code on show stays still while the 6502 loops within it."""

    def __init__(self, step_button: Row) -> None:
        self._step_button = step_button
        self._first = 0

    def page(self, memory: bytes, registers: Registers | None) -> Page:
        if registers is None:
            words = "The 6502 is not running. Without a ROM, it runs only the program's own machine code."
            return page_of([self._step_button, *paragraph(words, Ink.FAINT)])
        return page_of([self._step_button, *_register_rows(registers), *self._code(memory, registers.pc)])

    def _code(self, memory: bytes, pc: int) -> list[Row]:
        if not is_programs_code(pc):
            return paragraph("The 6502 is running code in the ROM, which is not shown.", Ink.FAINT)
        for first in self._first, pc:
            self._first, shown = first, list(islice(instructions(memory, first), _INSTRUCTIONS_SHOWN))
            if any(address == pc for address, _, _ in shown):
                break
        return [
            (
                Span(f"{address:04X}  {data.hex(' ').upper():<10}", Ink.FAINT),
                Span(text, Ink.LIT if address == pc else Ink.PLAIN),
            )
            for address, data, text in shown
        ]


def _register_rows(registers: Registers) -> list[Row]:
    pc, a, x, y, sp, p = registers
    values = {"PC": f"{pc:04X}", "A": f"{a:02X}", "X": f"{x:02X}", "Y": f"{y:02X}", "S": f"{sp:02X}"}
    named = (span for name in values for span in (Span(f"{name}=", Ink.KEYWORD), Span(f"{values[name]}  ")))
    flags = (Span(flag, Ink.PRESSED if p << bit & 0x80 else Ink.FAINT) for bit, flag in enumerate(_FLAGS))
    return [tuple(named), (Span("Flags", Ink.KEYWORD), *(s for flag in flags for s in (Span(" "), flag)))]
