"""Starts on py65, and moves to the fast core once a program's machine code has earned it."""

from emu.cpu import fast_core_is_compiled, make_cpu
from emu.hardware.bus import Bus

# Loading the fast core takes as long as py65 takes over the first figure, and compiling it over the second.
WORTH_LOADING, _WORTH_COMPILING = 100_000, 20_000_000
LONG_RUN = 200  # cycles; shorter runs gain nothing, since entering the fast core takes longer


class Cores:
    """Holds the core in use. The two agree to the cycle, so nothing but the speed shows which it is."""

    def __init__(self, bus: Bus, name: str | None) -> None:
        """A core that is named is kept."""
        self.cpu = make_cpu(bus, name or "py65")
        self._bus = bus
        self._cycles_run = 0
        self._next_choice = None if name else WORTH_LOADING

    def count_run(self, cycles: int, is_paced: bool) -> None:
        """Change cores if that now pays. A paced run, as in a window, is never held up to compile."""
        self._cycles_run += cycles
        if self._next_choice is None or self._cycles_run < self._next_choice:
            return
        if (self._cycles_run >= _WORTH_COMPILING and not is_paced) or fast_core_is_compiled():
            self.cpu, self._next_choice = make_cpu(self._bus, None), None
        else:
            self._next_choice = self._cycles_run + _WORTH_COMPILING
