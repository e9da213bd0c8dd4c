"""What the built-in interpreter and a ROM on the 6502 both offer. Times are in cycles of the bus's clock."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, Protocol

from emu.cpu.core import Registers
from emu.hardware.bus import CYCLES_PER_SECOND, Bus
from emu.hardware.keyboard import key_codes

_PATIENCE = 3 * CYCLES_PER_SECOND  # for what we type ourselves; the ROM boots in a seventh of a second


class Status(Enum):
    """Why an engine gave control back.

    END, ERROR and BREAK are each reported once, just before the Return and `]` of the prompt.
    """

    RUNNING = "limit"  # the deadline came, or the step is over
    WAITING = "input"  # the prompt, GET, INPUT or WAIT wants a key and there is none
    END = "end"
    ERROR = "error"
    BREAK = "break"


class Position(NamedTuple):
    """The statement that is running or about to run."""

    line: int
    address: int  # of its first byte


class OpenLoop(NamedTuple):
    line: int
    variable: int  # the address of its value
    limit: float
    step: float


class OpenGosub(NamedTuple):
    line: int


class Engine(Protocol):
    """A new engine has booted and waits at the prompt. No result depends on how a run is sliced."""

    def start(self, seed: int | None) -> None:
        """Stop any program, type `X=RND(-seed)` if there is a seed, then `HOME:RUN`; go as far as RUN.

        Keys already queued are left for the program.
        """

    def run(self, deadline: int) -> Status: ...

    def step(self, deadline: int) -> Status:
        """Like `run`, but also give control back when a statement is about to begin, once for each.

        That is the only way to get RUNNING before the deadline. What follows THEN is not a new statement.
        """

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


def type_own_keys(bus: Bus, keys: str, run: Callable[[int], Status], pauses: int = 1) -> None:
    """Type keys of our own, and `run` on through any stops until it has paused or wanted a key so often."""
    deadline = bus.cycles + _PATIENCE
    with bus.keyboard.borrowed(key_codes(keys)):
        for _ in range(pauses):
            while run(deadline) not in (Status.RUNNING, Status.WAITING):
                pass
