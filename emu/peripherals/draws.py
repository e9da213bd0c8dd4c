"""Stands between a program and RND, to count its random numbers and to put chosen ones in their place."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from emu.applesoft import floats
from emu.applesoft.functions import RND_ROUTINE, rnd
from emu.applesoft.memory import ACCUMULATOR, GUARD_BYTE, RND_SEED
from emu.applesoft.numerals import as_typed
from emu.cpu.core import Registers, after_return
from emu.engine import Device
from emu.errors import InputError
from emu.hardware.bus import Bus
from emu.host.decoding import read_text

_SIGN = ACCUMULATOR + 5
_LARGEST_FILE = 16 << 20


class Draws(Device):
    """A *draw* is one RND of a positive number. Choosing one leaves the others as they would have been."""

    traps = (RND_ROUTINE,)

    def __init__(self, bus: Bus) -> None:
        self.chosen: dict[int, float] = {}  # by their places, counting from 1
        self.count = 0
        self.listener: Callable[[float], None] | None = None  # hears each number, as it was chosen
        self._memory = bus.memory
        self._displaced: tuple[float, float] | None = None  # the last draw if it was chosen, and RND's own

    def take(self) -> float:
        """Make a draw. The caller stores it as RND's seed."""
        own = rnd(self._seed(), 1.0)
        self.count += 1
        number = self.chosen.get(self.count, own)
        if self.listener:
            self.listener(number)
        self._displaced = None if number is own else (floats.rounded(as_typed(number)), own)
        return self._displaced[0] if self._displaced else own

    def peek(self, ahead: int) -> float:
        """Say what a coming draw will be. The next is 1 ahead."""
        if self.count + ahead in self.chosen:
            return self.chosen[self.count + ahead]
        number = self._seed()
        for _ in range(ahead):
            number = rnd(number, 1.0)
        return number

    def _seed(self) -> float:
        seed = floats.load(self._memory, RND_SEED)
        return self._displaced[1] if self._displaced and self._displaced[0] == seed else seed

    def trap(self, registers: Registers) -> Registers | None:
        memory = self._memory
        if not memory[ACCUMULATOR] or memory[_SIGN] >= 128:
            return None
        was_displaced, number = self._displaced, self.take()
        if not (was_displaced or self._displaced):
            return None  # the ROM works out the same number, in its own time
        floats.store(memory, RND_SEED, number)
        memory[ACCUMULATOR:_SIGN] = floats.packed(number)
        memory[ACCUMULATOR + 1] |= 0x80
        memory[_SIGN] = memory[GUARD_BYTE] = 0
        return after_return(memory, registers)

    def take_text(self, hook: int, codes: bytes) -> None:
        """Nothing is printed through RND."""

    def connect(self) -> None:
        """It has no hooks."""

    def snapshot(self) -> object:
        return self.count, self._displaced

    def restore(self, state: object) -> None:
        self.count, self._displaced = cast("tuple[int, tuple[float, float] | None]", state or (0, None))


def random_number(text: object) -> float | None:
    """Read a number, if it is one that RND could give."""
    try:
        number = float(str(text))
    except ValueError:
        return None
    return number if 0 <= number < 1 else None


def read_draws(path: Path) -> dict[int, float]:
    """Read a file of random numbers, in the form that APPLESOFT_RND has."""
    draws = {}
    for place, word in enumerate(read_text(path, _LARGEST_FILE).split(), 1):
        if (number := random_number(word)) is None:
            raise InputError(f"{path}, number {place}: {word[:40]!r} is not a number from 0 up to 1")
        draws[place] = number
    return draws
