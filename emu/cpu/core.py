"""What every 6502 core offers."""

from enum import Enum, auto
from typing import NamedTuple, Protocol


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
