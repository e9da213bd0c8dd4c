"""A 6502 that starts on py65, and moves to the fast core once a program's machine code has earned it."""

from emu.cpu import fast_core_is_compiled, make_cpu
from emu.cpu.core import NO_STOPS, Halt, Registers
from emu.hardware.bus import Bus

# Loading the fast core takes as long as py65 takes over the first figure, and compiling it over the second.
_WORTH_LOADING, _WORTH_COMPILING = 200_000, 20_000_000
_LONG_RUN = 200  # cycles; shorter runs gain nothing, since entering the fast core takes longer


class AdaptiveCpu:
    """The two cores agree to the cycle, so nothing but the speed shows which one is running."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._cpu = make_cpu(bus, "py65")
        self._cycles_run = 0
        self._next_choice: int | None = _WORTH_LOADING
        self.registers = Registers()

    def run(self, deadline: int, stops: bytes) -> Halt:
        bus, start = self._bus, self._bus.cycles
        self._cpu.registers = self.registers
        halt = self._cpu.run(min(deadline, start + _WORTH_LOADING) if self._next_choice else deadline, stops)
        self.registers = self._cpu.registers
        if self._next_choice and bus.cycles - start >= _LONG_RUN:
            self._cycles_run += bus.cycles - start
            if self._cycles_run >= self._next_choice:
                self._choose(is_paced=deadline - start < _WORTH_LOADING)
        return self.run(deadline, stops) if halt is Halt.DEADLINE and bus.cycles < deadline else halt

    def step(self) -> bool:
        return self.run(self._bus.cycles + 1, NO_STOPS) is Halt.DEADLINE

    def _choose(self, is_paced: bool) -> None:
        """Change cores if that pays. A window, which runs a frame at a time, is never held up to compile."""
        if (self._cycles_run >= _WORTH_COMPILING and not is_paced) or fast_core_is_compiled():
            self._cpu, self._next_choice = make_cpu(self._bus, None), None
        else:
            self._next_choice = self._cycles_run + _WORTH_COMPILING
