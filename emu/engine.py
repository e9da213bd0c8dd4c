"""What the built-in interpreter and a ROM on the 6502 both offer. Times are in cycles of the bus's clock."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import NamedTuple, Protocol

from emu.applesoft.memory import INPUT_BUFFER, PROMPT
from emu.applesoft.tokens import ends_in_text
from emu.cpu.core import Registers
from emu.errors import NoteKind
from emu.hardware.bus import CYCLES_PER_SECOND, Bus
from emu.hardware.keyboard import key_codes

_PATIENCE = 3 * CYCLES_PER_SECOND  # for what we type ourselves; the ROM boots in a seventh of a second

Visit = Callable[[int], bool]


class Status(Enum):
    """Why an engine gave control back.

    END, ERROR and BREAK are each reported once, just before the Return and `]` of the prompt.
    """

    RUNNING = "limit"  # the deadline came, or the step is over
    WAITING = "input"  # the prompt, GET, INPUT or WAIT wants a key and there is none
    END = "end"
    ERROR = "error"
    BREAK = "break"


class Result(NamedTuple):
    stop: str  # "end", "error", "break", "input" or "limit"
    output: str  # every character printed during this call, with Return as "\n"
    screen: list[str]
    cycles: int  # since RUN
    text: str  # the output for people: padded for commas and HTAB, without control characters


class Wait(Enum):
    """What wants the key, when an engine is WAITING."""

    PROMPT = auto()  # no program is running
    INPUT = auto()  # a whole line, ending in Return
    GET = auto()
    WAIT = auto()


class Position(NamedTuple):
    """The statement that is running or about to run."""

    line: int
    address: int  # of its first byte, or of the first after a THEN that has just been taken


class OpenLoop(NamedTuple):
    line: int
    variable: int  # the address of its value
    limit: float
    step: float
    end: int  # the address of the colon or zero that ends its FOR statement


class OpenGosub(NamedTuple):
    line: int


class Device(Protocol):
    """Python that stands in for 6502 code which we do not have, such as DOS or a card's firmware."""

    @property
    def traps(self) -> Collection[int]:
        """The addresses at which it takes over from the 6502."""

    def trap(self, registers: Registers) -> Registers | None:
        """Act for the code at `registers.pc`, and return the registers to go on with.

        To call a routine, push the address of another trap and go there. None has the 6502 run what is in
        memory after all. An UnsupportedError stops the program with its message.
        """

    def take_text(self, hook: int, codes: bytes) -> bool | None:
        """Take a run of characters that are printed through the trap at `hook`, if that can be done at once.

        True passes them all to the screen, and False none. With None, each goes through the trap.
        """

    def give_line(self, hook: int) -> bytes | None:
        """Return a whole line and its Return at once, if the trap at `hook` would give it with no echo."""
        return None

    def at_prompt(self, outcome: Status | None) -> Status | None:
        """Hear that Applesoft is about to prompt, and how any run ended. Return what to report now."""
        return outcome

    def connect(self) -> None:
        """Take up the hooks again, after the engine has put them back to the screen and the keyboard."""

    def snapshot(self) -> object:
        """Return an immutable value that holds all its state outside RAM."""

    def restore(self, state: object) -> None: ...


class Engine(Protocol):
    """A new engine has booted and waits at the prompt. No result depends on how a run is sliced."""

    def start(self, seed: int | None) -> None:
        """Stop any program, type `X=RND(-seed)` if there is a seed, then `HOME:RUN`; go as far as RUN.

        Keys already queued are left for the program.
        """

    def run(self, deadline: int) -> Status: ...

    def step(self, deadline: int, into_then: bool = False) -> Status:
        """Run, but also give control back when a statement is about to begin, once for each.

        That is the only way to get RUNNING before the deadline. With `into_then`, what follows a THEN that
        is taken counts as a statement too, unless it is nothing.
        """

    def follow(self, deadline: int, visit: Visit) -> Status:
        """Run, and call `visit` wherever `step` with `into_then` would give control back in a program.

        It gets the address of the position. If it returns True the run pauses there, with RUNNING.
        """

    def waiting_for(self) -> Wait:
        """Say, after WAITING, what wants the key."""

    def attach(self, device: Device) -> None:
        """Have a device take over at its traps from now on."""

    def idle(self, deadline: int) -> None:
        """After WAITING, let time pass to about `deadline`, cheaply, as if no key came."""

    def reset(self) -> None:
        """Press RESET: back to the prompt, keeping the program and its variables."""

    def position(self) -> Position | None:
        """Say which statement is running. There is none at the prompt or in a direct statement."""

    def frames(self) -> list[OpenLoop | OpenGosub]:
        """List the open loops and GOSUBs, outermost first."""

    def registers(self) -> Registers | None:
        """Return the 6502's registers, or None unless it is running."""

    def snapshot(self) -> object:
        """Return an immutable value holding all the state that the bus does not."""

    def restore(self, state: object) -> None:
        """Go back to a snapshot. The bus has been restored already."""

    def memory_changed(self) -> None:
        """Take note that RAM was written from outside, between runs."""


def follow_by_steps(engine: Engine, bus: Bus, deadline: int, visit: Visit) -> Status:
    """Do `Engine.follow` with `step` and `position`."""
    while (status := engine.step(deadline, into_then=True)) is Status.RUNNING and bus.cycles < deadline:
        if (position := engine.position()) and visit(position.address):
            break
    return status


def type_own_keys(bus: Bus, keys: str, run: Callable[[int], Status], pauses: int = 1) -> None:
    """Type keys of our own, and `run` on through any stops until it has paused or wanted a key so often."""
    deadline = bus.cycles + _PATIENCE
    with bus.keyboard.borrowed(key_codes(keys)):
        for _ in range(pauses):
            while run(deadline) not in (Status.RUNNING, Status.WAITING):
                pass


def keeps_lower_case(bus: Bus, length: int) -> bool:
    """Say whether the line editor keeps a small letter that is typed after so many other keys.

    With the adapter it does, except in a command, which only capitals can spell.
    """
    typed = bytes(code & 0x7F for code in bus.memory[INPUT_BUFFER : INPUT_BUFFER + length])
    return bus.lower_case and (bus.memory[PROMPT] & 0x7F not in b"]*" or ends_in_text(typed))


def note_the_monitor(bus: Bus, brk: int | None) -> Status | None:
    """Tell the user that a program has gone to the Monitor's prompt. It is an error if a BRK led there."""
    way_back = "Ctrl-C and Return lead back to Applesoft"
    if brk is None:
        bus.transcript.note(f"the program has entered the Monitor; {way_back}")
        return None
    message = f"the program crashed into the Monitor on a BRK at ${brk:04X}; {way_back}"
    bus.transcript.note(message, NoteKind.CRASH)
    return Status.ERROR
