"""What every 6502 core offers."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Protocol

NO_STOPS = bytes(0x10000)


class Registers(NamedTuple):
    pc: int = 0
    a: int = 0
    x: int = 0
    y: int = 0
    sp: int = 0xFF
    p: int = 0x30


class Halt(Enum):
    """Why a core gave control back. The instruction at `pc` has not run."""

    DEADLINE = auto()
    STOP_ADDRESS = auto()
    UNDOCUMENTED = auto()


class Cpu(Protocol):
    """A 6502 on a Bus, whose clock it advances."""

    registers: Registers

    def run(self, deadline: int, stops: bytes) -> Halt:
        """Run until the clock reaches `deadline` or `stops[pc]` is nonzero, which may be so at once."""

    def step(self) -> bool:
        """Run one instruction, or return False if it is undocumented."""


def after_return(memory: bytearray, registers: Registers) -> Registers:
    """Return the registers as an RTS would leave them."""
    _, a, x, y, sp, p = registers
    address = memory[0x100 | sp + 1 & 0xFF] | memory[0x100 | sp + 2 & 0xFF] << 8
    return Registers(address + 1 & 0xFFFF, a, x, y, sp + 2 & 0xFF, p)


def stop_at(addresses: Iterable[int], others: bytes = NO_STOPS) -> bytes:
    """Return a table of stops for `Cpu.run`, which also has those of `others`."""
    stops = bytearray(others)
    for address in addresses:
        stops[address] = 1
    return bytes(stops)


def stop_outside(addresses: range) -> bytes:
    return b"\1" * addresses.start + bytes(len(addresses)) + b"\1" * (0x10000 - addresses.stop)
