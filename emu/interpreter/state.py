"""What the interpreter knows that RAM does not hold: its place in the program, and its unfinished work."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from emu.engine import Status


class Mode(Enum):
    RUNNING = auto()  # a program or a typed statement
    PROMPT = auto()  # at Applesoft's `]`
    MONITOR = auto()  # at the Monitor's `*`


class Place(NamedTuple):
    """A point in the program."""

    pointer: int  # the colon or zero before a statement
    line: int  # the current line on arriving there; a zero leads on to another
    action: int = 0  # how many of the statement's actions are done


class Task(NamedTuple):
    """Work to do before the program goes on: `function(runtime, *arguments)`.

    Whatever can take long or wait for a key is a task, which schedules what remains of it and returns.
    The function has a name and the arguments are plain values, so a snapshot can be taken at any such
    moment, and pickled.
    """

    function: Callable[..., Status | None]
    arguments: tuple[object, ...]


class Restorable:
    """An object whose slots can be saved and put back. Its lists stay the same objects."""

    __slots__: tuple[str, ...] = ()

    def snapshot(self) -> tuple[object, ...]:
        values = [getattr(self, name) for name in self.__slots__]
        return tuple([tuple(value) if isinstance(value, list) else value for value in values])

    def restore(self, snapshot: tuple[object, ...]) -> None:
        for name, value in zip(self.__slots__, snapshot, strict=True):
            if isinstance(value, tuple):
                getattr(self, name)[:] = value
            else:
                setattr(self, name, value)


class State(Restorable):
    __slots__ = (
        "announced",
        "key",
        "last_target",
        "last_value",
        "last_variable",
        "mode",
        "tasks",
        "traced",
    )

    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.key = 0  # the last key read, which is also what machine code last returned in A
        self.mode = Mode.PROMPT
        self.announced = -1  # the cycle at which stepping last stopped before a statement
        self.traced = False  # whether TRACE has shown the coming statement
        # What the original leaves lying about. quirks.py says how a program can come to see each.
        self.last_value = 1.0
        self.last_target = 0
        self.last_variable = 0
