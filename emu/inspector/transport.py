"""Decides when time passes and how much: run, pause, slow motion, steps, breakpoints and rewinding."""

from collections.abc import Callable

from emu.applesoft.memory import word
from emu.engine import OpenGosub, Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.processor import is_programs_code
from emu.inspector.source import LINE_HEADER
from emu.inspector.timeline import Timeline
from emu.machine import Machine

SLOW_RATES = (2, 8, 32)  # statements a second

_AN_INSTANT = CYCLES_PER_SECOND // 20  # how long a key may run the machine before anything is drawn


class Transport:
    """Drives the machine. A front end calls `advance` and `apply`, and the user's keys call the rest."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.timeline = Timeline(machine)
        self.breakpoints: set[int] = set()
        self.rate: int | None = None  # None at full speed
        self.paused = False
        self.stepping = False  # it will pause when the step is done
        self._over_depth: int | None = None  # with more GOSUBs open than this, a step goes on
        self._due = 0  # cycles; below zero after an overrun, and while slow motion lingers

    @property
    def replaying(self) -> bool:
        return self.timeline.replaying

    @property
    def at_full_speed(self) -> bool:
        return not (self.paused or self.stepping or self.rate)

    @property
    def in_machine_code(self) -> bool:
        """Say whether the 6502 is running the program's own machine code."""
        registers = self._machine.engine.registers()
        return registers is not None and is_programs_code(registers.pc)

    def advance(self, cycles: int) -> Status:
        """Let so much real time pass. WAITING says that there is no use in hurrying."""
        if not self.paused:
            self._due += cycles
        while self._due > 0 and not self.paused:
            spent, arrived = self.timeline.go(self._due)
            self._due -= spent
            if arrived and (self._step_is_done() or self._at_breakpoint()):
                self._stop()
            elif arrived and self.rate:
                self._due -= CYCLES_PER_SECOND // self.rate
        if not self.replaying:  # a look at the past must not undo what is on the user's disk
            self._machine.update_files()
        lingering = self.rate and self._machine.engine.position()
        return Status.WAITING if self.paused or lingering or self.timeline.waiting else Status.RUNNING

    def apply(self, action: Callable[[Machine], None]) -> None:
        self.timeline.apply(action)

    def pause_or_run(self) -> None:
        if self.paused or self.stepping:
            self._run(None)
        else:
            self._settle()

    def change_speed(self) -> None:
        """Go to the next of the slow rates, or from the last of them to full speed."""
        rates = (None, *SLOW_RATES, None)
        self._run(SLOW_RATES[0] if self.paused or self.stepping else rates[rates.index(self.rate) + 1])

    def step(self) -> None:
        """Run one statement. If it takes long, or waits for a key, it goes on at the Apple's own pace."""
        self._start_step(None)

    def step_over(self) -> None:
        """Run one statement and the whole of any subroutine that it calls. A breakpoint there stops it."""
        self._start_step(self._depth())

    def step_instruction(self) -> None:
        """Go to the next instruction of the program's own machine code, or else to the next statement."""
        left, arrived = _AN_INSTANT, False
        while left > 0 and not arrived:
            spent, arrived = self.timeline.go(1)
            left -= spent
            if self.timeline.waiting or self.in_machine_code:
                break
        self._stop()

    def step_back(self) -> None:
        self.timeline.back_a_statement()
        self._stop()

    def second_back(self) -> None:
        self.timeline.shift(-CYCLES_PER_SECOND)
        self._settle()

    def second_on(self) -> None:
        """Go forward a second. Beyond the present, the machine runs on, and stops at breakpoints."""
        if self.replaying:
            self.timeline.shift(CYCLES_PER_SECOND)
        else:
            self._run(None)
            self.advance(CYCLES_PER_SECOND)
        self._settle()

    def seek(self, fraction: float) -> None:
        self.timeline.seek(fraction)
        if self.replaying:
            self._settle()
        else:
            self._stop()

    def toggle_breakpoint(self, line: int) -> None:
        self.breakpoints ^= {line}

    def _start_step(self, over_depth: int | None) -> None:
        self._run(None)
        self.stepping, self._over_depth = True, over_depth
        self.advance(_AN_INSTANT)

    def _step_is_done(self) -> bool:
        return self.stepping and (self._over_depth is None or self._depth() <= self._over_depth)

    def _depth(self) -> int:
        return sum(isinstance(frame, OpenGosub) for frame in self._machine.engine.frames())

    def _run(self, rate: int | None) -> None:
        self.paused, self.stepping, self.rate, self._due = False, False, rate, 0

    def _stop(self) -> None:
        self.paused, self.stepping, self.rate = True, False, None

    def _settle(self) -> None:
        """Pause, between two statements if this one ends soon. Within one, the variables may be in flux."""
        if not (self.timeline.at_statement or self.timeline.waiting or self.in_machine_code):
            self.timeline.go(_AN_INSTANT)
        self._stop()

    def _at_breakpoint(self) -> bool:
        """Say whether the program has come to a marked line: from another, or back to its start."""
        position = self._machine.engine.position() if self.breakpoints else None
        if position is None or position.line not in self.breakpoints:
            return False
        memory, link = self._machine.bus.memory, position.address - LINE_HEADER
        opens_line = not memory[link - 1] and word(memory, link + 2) == position.line
        return opens_line or self.timeline.previous_line != position.line
