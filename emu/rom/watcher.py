"""Tells from the landmarks that the ROM passes what it prints, and how each run ends."""

from collections.abc import Callable
from enum import Enum, auto

from emu.applesoft.memory import PROMPT, STACK_PAGE, STRING_POINTER, word
from emu.cpu.core import Registers
from emu.engine import Device, Status, note_the_monitor
from emu.hardware.bus import Bus
from emu.rom import landmarks

MONITOR_PROMPT = ord("*") | 0x80


class Phase(Enum):
    PROMPT = auto()  # at Applesoft's prompt or on the way there, with nothing typed
    TYPING = auto()  # anywhere else outside a statement, the Monitor included
    RUNNING = auto()
    JAMMED = auto()  # on an undocumented opcode, which has been reported


WatcherState = tuple[Phase, Status | None, int | None, int | None]


class Watcher:
    """A handler that returns a Status is called again as the run goes on, and then returns None."""

    def __init__(self, bus: Bus, devices: list[Device]) -> None:
        self._bus = bus
        self._devices = devices
        self.handlers: dict[int, Callable[[Registers], Status | None]] = {
            word(bus.memory, landmarks.BRK_VECTOR): self._on_brk,
            landmarks.STATEMENT: self._on_statement,
            landmarks.ERROR_MESSAGE: self._on_error,
            landmarks.BREAK_MESSAGE: self._on_break,
            landmarks.PROMPT_RETURN: self._on_prompt,
            landmarks.APPLESOFT_OUTPUT: self._on_applesoft_output,
            landmarks.CHARACTER_OUTPUT: self._on_output,
        }
        self.enter(Phase.TYPING)

    def enter(self, phase: Phase) -> None:
        """Forget the run so far."""
        self.phase = phase
        self._outcome: Status | None = None  # to report at the next return to the prompt
        self._unflashed: int | None = None  # the character that Applesoft is sending to COUT
        self._source = 0  # and the address that it comes from
        self._last_brk: int | None = None

    def snapshot(self) -> WatcherState:
        return self.phase, self._outcome, self._unflashed, self._last_brk

    def restore(self, state: WatcherState) -> None:
        self.phase, self._outcome, self._unflashed, self._last_brk = state

    def _on_statement(self, registers: Registers) -> None:
        if self.phase is not Phase.RUNNING:
            self.phase, self._outcome = Phase.RUNNING, Status.END

    def _on_error(self, registers: Registers) -> None:
        self._outcome = Status.ERROR

    def _on_break(self, registers: Registers) -> None:
        if self._outcome is not Status.ERROR:
            self._outcome = Status.BREAK

    def _on_prompt(self, registers: Registers) -> Status | None:
        outcome = self._outcome
        self.enter(Phase.PROMPT)
        for device in self._devices:
            outcome = device.at_prompt(outcome)
        return outcome

    def _on_brk(self, registers: Registers) -> None:
        """Note a BRK. It is not yet a crash, since a program may handle BRK itself."""
        low, high = (self._bus.memory[STACK_PAGE + (registers.sp + depth) % 256] for depth in (2, 3))
        self._last_brk = (high << 8 | low) - 2 & 0xFFFF

    def _on_applesoft_output(self, registers: Registers) -> None:
        memory = self._bus.memory
        self._unflashed = registers.a
        is_string = word(memory, STACK_PAGE + registers.sp + 1) == landmarks.PRINTING_A_STRING
        self._source = word(memory, STRING_POINTER) + registers.y if is_string else 0

    def on_screen_output(self, registers: Registers) -> None:
        self._bus.transcript.shown(registers.a)

    def give_up(self) -> None:
        """Have the coming return to the prompt reported as an error."""
        self._outcome = Status.ERROR

    def _on_output(self, registers: Registers) -> Status | None:
        memory, code, source = self._bus.memory, registers.a, 0
        if self._unflashed is not None:
            code, source, self._unflashed = self._unflashed, self._source, None
        elif code == MONITOR_PROMPT == memory[PROMPT] and (crashed := self._on_monitor_prompt()):
            return crashed
        self._bus.transcript.sent(registers.a, code, source)
        return None

    def _on_monitor_prompt(self) -> Status | None:
        if self.phase is not Phase.RUNNING:
            return None
        brk = self._last_brk
        self.enter(Phase.TYPING)
        return note_the_monitor(self._bus, brk)
