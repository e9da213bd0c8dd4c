"""The only reasons for which a run is not compared. Most are in docs/reference/differences.md."""

from enum import Enum
from math import floor, prod

from emu.applesoft.errors import Error
from emu.applesoft.memory import (
    ACCUMULATOR,
    EMPTY_STACK,
    ERROR_STATEMENT,
    HIRES_PAGE,
    ONERR_ARMED,
    STACK_PAGE,
    STATEMENT_STACK,
    word,
)
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.readout import Memory, array_headers, variable_slots
from emu.applesoft.routines import OFFERED
from emu.cpu.core import Registers
from emu.engine import OpenLoop
from emu.errors import Note, NoteKind
from emu.hardware.bus import RAM_SIZE
from emu.interpreter.stack import FOR_FRAME, FOR_NEEDS, GOSUB_FRAME
from emu.rom import RomEngine
from emu.rom.stack import read_frames

HIRES_PAGES = slice(0x2000, 0x6000)
ADDRESS_CONVERSION = 0xE752  # every address and hi-res x passes here, and the stack shows who is asking
CLEARING = 0xD66C  # the variables are about to be forgotten
ERROR = 0xD412  # every error passes here, with its code in X

_SUBSCRIPTS_FORBIDDEN = 20
_FROM_PEEK, _FROM_HIRES = 0xE76C, 0xF6BE
_SAFE_PAGES = (0x20, 0x40, 0x60)
_REAL_SIZE = 5


def _addresses(spans: str) -> frozenset[int]:
    ends = (span.split("-") for span in spans.split())
    return frozenset(address for span in ends for address in range(int(span[0]), int(span[-1]) + 1))


_DOCUMENTED = _addresses(
    """6-12 32-37 40-41 48 50-51 54-57 103-112 115-118 121-126 131-132 175-176 184-185 201-205 216 218-226 228
    230-234 241 243 248-253 512-1007 1013-1015 1024-49183 49249-49251 64286 64435"""
)


class Exclusion(Enum):
    TIME_LIMIT = "reached the time limit on the ROM"
    CRASH = "crashed the real machine"
    PRIVATE_PEEK = "PEEKed the ROM, the stack, a soft switch or another undocumented address"
    ZERO_LEFTOVERS = "showed the leftover bytes of a zero"
    NO_PAGE = "drew with no hi-res page chosen, and so over the zero page"
    STACK_LEFTOVERS = "PEEKed the stack's level, or ran out of stack, with a trapped error's leftovers on it"
    HALF_READ_NAME = "trapped an error in the name after FOR or FN"
    STRAY_BYTES = "made Applesoft take stray bytes for a number or a string"
    NOT_OFFERED = "jumped to a ROM address that the interpreter does not offer"


class RomWatcher:
    """Looks at the ROM's memory as it passes a few addresses, and keeps the first reason that it finds."""

    def __init__(self, engine: RomEngine, memory: bytearray) -> None:
        self._memory = memory
        self._found: Exclusion | None = None
        self._forgotten: set[int] = set()  # the leftovers of zeros stay in RAM when variables are cleared
        engine.watch(ADDRESS_CONVERSION, self._at_address_conversion)
        engine.watch(CLEARING, lambda _: self._forgotten.update(_leftovers(memory)))
        engine.watch(ERROR, self._at_error)

    def begin(self) -> None:
        self._found = None
        self._forgotten.clear()

    def after_run(self, stop: str, notes: list[Note]) -> Exclusion | None:
        if any(note.kind is NoteKind.CRASH for note in notes):
            self._find(Exclusion.CRASH)
        elif stop == "limit":
            self._find(Exclusion.TIME_LIMIT)
        elif any(HIRES_PAGES.start <= address < HIRES_PAGES.stop for address in self._all_leftovers()):
            self._find(Exclusion.ZERO_LEFTOVERS)
        return self._found

    def _find(self, exclusion: Exclusion) -> None:
        self._found = self._found or exclusion

    def _all_leftovers(self) -> set[int]:
        return self._forgotten.union(_leftovers(self._memory))

    def _at_address_conversion(self, registers: Registers) -> None:
        memory = self._memory
        caller = word(memory, STACK_PAGE + registers.sp + 1)
        if caller == _FROM_HIRES and memory[HIRES_PAGE] not in _SAFE_PAGES:
            self._find(Exclusion.NO_PAGE)
        elif caller == _FROM_PEEK and (address := _accumulator_as_address(memory)) is not None:
            if address not in _DOCUMENTED:
                self._find(Exclusion.PRIVATE_PEEK)
            elif address == STATEMENT_STACK and _has_leftovers(memory):
                self._find(Exclusion.STACK_LEFTOVERS)
            elif STACK_PAGE < address < RAM_SIZE and address in self._all_leftovers():
                self._find(Exclusion.ZERO_LEFTOVERS)

    def _at_error(self, registers: Registers) -> None:
        memory = self._memory
        if registers.x == Error.OUT_OF_MEMORY and registers.sp < FOR_NEEDS and _has_leftovers(memory):
            self._find(Exclusion.STACK_LEFTOVERS)
        elif memory[_SUBSCRIPTS_FORBIDDEN] and memory[ONERR_ARMED] >= 128:
            self._find(Exclusion.HALF_READ_NAME)


def after_interpreter_run(notes: list[Note]) -> Exclusion | None:
    """Find a reason in the interpreter's notes. To refuse an entry point that it promises is no excuse."""
    for note in notes:
        if note.kind is NoteKind.NOT_OFFERED and note.address not in OFFERED:
            return Exclusion.NOT_OFFERED
        if note.kind is NoteKind.INEXACT:
            return Exclusion.STRAY_BYTES
    return None


def _has_leftovers(memory: Memory) -> bool:
    """Say whether an error has been trapped, and the stack holds more than whole frames."""
    level = memory[STATEMENT_STACK]
    sizes = [
        FOR_FRAME if isinstance(frame, OpenLoop) else GOSUB_FRAME
        for frame in read_frames(bytearray(memory), level)
    ]
    return word(memory, ERROR_STATEMENT) != 0 and level + sum(sizes) != EMPTY_STACK


def _accumulator_as_address(memory: Memory) -> int | None:
    """Return the address in the accumulator, or None if it is out of range."""
    exponent, sign = memory[ACCUMULATOR], -1 if memory[ACCUMULATOR + 5] >= 128 else 1
    mantissa = int.from_bytes(memory[ACCUMULATOR + 1 : ACCUMULATOR + 5]) if exponent else 0
    value = sign * mantissa * 2.0 ** (exponent - 160)
    return floor(value) % 0x10000 if abs(value) < 0x10000 else None


def _leftovers(memory: Memory) -> list[int]:
    """Say where a real variable or element that is zero still holds part of an old mantissa."""
    reals = [address for key, address in variable_slots(memory) if kind_of(key) is Kind.REAL]
    for key, extents, start in array_headers(memory):
        if kind_of(key) is Kind.REAL:
            reals += range(start, min(start + _REAL_SIZE * prod(extents), RAM_SIZE), _REAL_SIZE)
    zeros = (address for address in reals if not memory[address])
    return [at for address in zeros for at in range(address + 1, address + _REAL_SIZE) if memory[at]]
