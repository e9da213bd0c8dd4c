"""Runs a program on each engine, from a snapshot taken just after it booted."""

import signal
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from difftest import exclusions
from difftest.exclusions import HIRES_PAGES, Exclusion
from difftest.program import Program
from emu import Machine, Result
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.rom import RomEngine

ROM_SECONDS = 30  # emulated
COMPARED = ("stop", "output", "text_page", "hires_pages")

_HUNG_AFTER = 20  # seconds of this process's own time


class Outcome(NamedTuple):
    stop: str  # or, if Python raised an exception, its traceback
    output: str = ""
    text_page: bytes = b""
    hires_pages: bytes = b""
    cycles: int = 0


class Runs(NamedTuple):
    """What one program did on each engine."""

    rom: Outcome
    interpreter: Outcome

    @property
    def differing(self) -> list[str]:
        return [field for field in COMPARED if getattr(self.rom, field) != getattr(self.interpreter, field)]


def run_and_type(machine: Machine, typed: str, seconds: float) -> Result:
    """Run until the program stops, and then through what is typed. `stop` names each stop in turn."""
    results = [machine.run(seconds)]
    if typed and results[0].stop != "limit":
        machine.type(typed)
        results.append(machine.run(seconds))
        while results[-1].stop not in ("input", "limit"):
            results.append(machine.run(seconds))
    stop = "limit" if results[-1].stop == "limit" else " ".join(result.stop for result in results)
    return results[-1]._replace(stop=stop, output="".join(result.output for result in results))


class Booted:
    """A machine that is as good as new for each program."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._fresh = machine.snapshot()

    def run(self, program: Program, seconds: float) -> Outcome:
        machine = self.machine
        machine.restore(self._fresh)
        machine.load(program.listing)
        machine.start(program.seed)
        machine.take_notes()
        machine.type(program.keys)
        result = run_and_type(machine, program.typed, seconds)
        return Outcome(result.stop, result.output, machine.text_page, machine.ram[HIRES_PAGES], result.cycles)


class RomReference:
    def __init__(self, rom: Path, cpu: str | None) -> None:
        machine = Machine(rom, cpu)
        assert isinstance(machine.engine, RomEngine)
        self._watcher = exclusions.RomWatcher(machine.engine, machine.bus.memory)
        self._booted = Booted(machine)

    def __call__(self, program: Program) -> Outcome | Exclusion:
        self._watcher.begin()
        outcome = self._booted.run(program, ROM_SECONDS)
        return (
            self._watcher.after_run(outcome.stop, self._booted.machine.bus.transcript.take_notes()) or outcome
        )


class InterpreterOnTrial:
    def __init__(self) -> None:
        self._booted = Booted(Machine())

    def against(self, expected: Outcome, program: Program) -> Runs | Exclusion:
        """Run a program that the ROM has run.

        The interpreter's clock is an estimate, so it gets far longer.
        """
        try:
            with _watchdog():
                outcome = self._booted.run(program, 10 + 5 * expected.cycles / CYCLES_PER_SECOND)
        except Exception:  # a fault like any other, to be shrunk and reported
            self._booted = Booted(Machine())
            return Runs(expected, Outcome(traceback.format_exc(limit=-3)))
        return exclusions.after_interpreter_run(self._booted.machine.bus.transcript.take_notes()) or Runs(
            expected, outcome
        )


@contextmanager
def _watchdog() -> Iterator[None]:
    """Turns a loop that never advances the emulated clock into an exception. Windows has no such timer."""

    def bark(*_: object) -> None:
        raise TimeoutError(f"still running after {_HUNG_AFTER} seconds")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, _HUNG_AFTER)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
