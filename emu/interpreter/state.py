"""What the interpreter knows that RAM does not hold: its place in the program, and its unfinished work."""

from collections.abc import Callable
from enum import Enum, auto
from operator import attrgetter
from typing import Any, NamedTuple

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


_PLAIN_FIELDS = "key", "mode", "announced", "traced", "last_value", "last_target", "last_variable"
_read_plain_fields = attrgetter(*_PLAIN_FIELDS)


class State:
    """The rest of what a snapshot must hold."""

    __slots__ = ("tasks", *_PLAIN_FIELDS)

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

    def snapshot(self) -> tuple[object, ...]:
        return tuple(self.tasks), *_read_plain_fields(self)

    def restore(self, snapshot: tuple[Any, ...]) -> None:
        self.tasks[:], *values = snapshot
        for name, value in zip(_PLAIN_FIELDS, values, strict=True):
            setattr(self, name, value)
