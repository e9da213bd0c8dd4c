"""What a front end shows: a machine, or any program that keeps a page of text."""

from collections.abc import Callable, Sequence
from typing import Protocol

from emu.engine import Status
from emu.hardware.keyboard import CTRL_C, STROBE
from emu.machine import Machine
from emu.video.frame import Frame, capture

# One input to the machine. It depends on nothing else, so replaying it at the same cycle has the same effect.
Action = Callable[[Machine], None]

_LOOKS_AT_A_KEY_LEFT_WAITING = 3


class TextProgram(Protocol):
    """Return the least that `show` needs of something that is not a Machine."""

    @property
    def text_page(self) -> bytes:
        """These are the 960 screen codes, row by row."""

    def press(self, key: str) -> None:
        """Take one key: a capital, a digit, a sign or a control character."""

    def reset(self) -> None: ...


class Driver(Protocol):
    """All time and every input reach a machine through its driver."""

    @property
    def replaying(self) -> bool:
        """Say whether recorded inputs are being played again. Any new input would end that."""

    def advance(self, cycles: int) -> Status:
        """Let so many cycles of wall time pass. WAITING says that there is no use in hurrying."""

    def apply(self, action: Action) -> None: ...


class DirectDriver:
    replaying = False

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._due = 0  # below zero after a slice that overran

    def advance(self, cycles: int) -> Status:
        self._due += cycles
        if self._due <= 0:
            return Status.RUNNING
        deadline = self._machine.bus.cycles + self._due
        status = self._machine.advance(self._due)
        self._due = min(0, deadline - self._machine.bus.cycles)
        return status

    def apply(self, action: Action) -> None:
        action(self._machine)


class LiveText:
    """A TextProgram, with the methods of a LiveMachine that every front end needs."""

    def __init__(self, program: TextProgram, name: str = "this one") -> None:
        self.name = name
        self._program = program

    def frame(self) -> Frame:
        return Frame(bytes(self._program.text_page))

    def advance(self, cycles: int) -> bool:
        return False

    def press(self, code: int, repeated: bool = False) -> None:
        self._program.press(chr(code))

    def paste(self, codes: bytes) -> None:
        for code in codes:
            self.press(code)

    def reset(self) -> None:
        self._program.reset()


class LiveMachine:
    """A machine with a person at it."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.driver: Driver = DirectDriver(machine)
        self.wants_a_key = False  # in the last slice it waited for one, or looked and found none
        self._has_polled = False
        self._looks = 0  # slices in which the program has read the key in the latch and left it there

    @property
    def is_idle(self) -> bool:
        """Say whether it wants a key and has none, and not merely that it is paused."""
        engine, has_key = self.machine.engine, self.machine.bus.keyboard.has_key
        return self.wants_a_key and not has_key and (self._has_polled or engine.waiting_for() is not None)

    def frame(self) -> Frame:
        return capture(self.machine)

    def advance(self, cycles: int) -> bool:
        """Let time pass, and say whether the machine has work to do."""
        keyboard = self.machine.bus.keyboard
        had_key = keyboard.has_key
        if not self.driver.replaying:
            self._replace_a_key_left_waiting()
        polls, typed = keyboard.polls, keyboard.typed
        status = self.driver.advance(cycles)
        self._has_polled = keyboard.polls != polls and not had_key
        self.wants_a_key = status is Status.WAITING or self._has_polled
        if keyboard.latch < STROBE or keyboard.typed != typed:
            self._looks = 0
        elif keyboard.polls != polls:
            self._looks += 1
        return status is not Status.WAITING

    def press(self, code: int, repeated: bool = False) -> None:
        """Press a key, or queue it behind others. Ctrl-C goes first, and the others are dropped."""
        if code == CTRL_C:
            self.drop_waiting_keys()
        if not self.machine.bus.keyboard.has_key:
            self._looks = 0
            self.driver.apply(lambda machine: machine.bus.keyboard.press(code))
        elif not repeated:  # or a held key would go on acting long after its release
            self.paste(bytes([code]))

    def paste(self, codes: bytes) -> None:
        self.driver.apply(lambda machine: machine.bus.keyboard.queue(codes))

    def drop_waiting_keys(self) -> None:
        self.driver.apply(_drop_waiting_keys)

    def reset(self) -> None:
        self.drop_waiting_keys()
        self.driver.apply(Machine.reset)

    def leave_the_past(self) -> None:
        """Go on from the moment on show. A rewound machine gets back all that was written to its disks."""
        if self.driver.replaying:
            self.driver.apply(lambda _: None)

    def clear_screen(self) -> None:
        """Type HOME. After a RESET, that also takes away the cursor that was left behind."""
        self.paste(b"HOME\r")

    def run(self) -> None:
        """Stop whatever is going on, and RUN the program on a clear screen."""
        self.reset()
        self.driver.apply(Machine.start)

    def set_controls(self, paddles: Sequence[int], buttons: Sequence[bool]) -> None:
        """Move the first so many paddles and buttons."""
        positions, presses = list(paddles), list(buttons)

        def move(machine: Machine) -> None:
            machine.bus.paddles[: len(positions)] = positions
            machine.bus.buttons[: len(presses)] = presses

        bus = self.machine.bus
        moved = (bus.paddles[: len(positions)], bus.buttons[: len(presses)]) != (positions, presses)
        if moved and not self.driver.replaying:
            self.driver.apply(move)

    def _replace_a_key_left_waiting(self) -> None:
        """Let the next key in, for many games read the last key over and over and never take it."""
        keyboard = self.machine.bus.keyboard
        if self._looks >= _LOOKS_AT_A_KEY_LEFT_WAITING and keyboard.typed < len(keyboard.script):
            self._looks = 0
            self.driver.apply(_press_next_key)


def _drop_waiting_keys(machine: Machine) -> None:
    keyboard = machine.bus.keyboard
    keyboard.typed = len(keyboard.script)
    keyboard.clear_strobe()


def _press_next_key(machine: Machine) -> None:
    machine.bus.keyboard.clear_strobe()
    machine.bus.keyboard.poll()
