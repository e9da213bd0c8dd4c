"""What the interpreter knows that RAM does not hold: its place, its open loops, and unfinished work."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from emu.applesoft.errors import BasicError, Error

if TYPE_CHECKING:
    from emu.engine import Status

EMPTY_STACK, _FULL_STACK = 248, 56
FOR_FRAME, GOSUB_FRAME = 18, 7
NO_VARIABLE = -1
DEEP = 60  # with less room than this to spare, the stack covers $155 to $15D, where comparisons may stray


def wrapped(level: int) -> int:
    """The lowest few levels are as good as the highest, since the first pushes go round to the top."""
    return (level - 6) % 256 + 6


class Place(NamedTuple):
    """A point in the program."""

    pointer: int  # the colon or zero before a statement
    line: int  # the current line on arriving there; a zero leads on to another
    action: int = 0  # how many of the statement's actions are done


class Frame(NamedTuple):
    """An open FOR, or a GOSUB, which has no variable."""

    level: int  # the stack pointer once it was pushed
    resume: Place
    variable: int = NO_VARIABLE
    limit: float = 0.0
    step: float = 0.0

    @property
    def level_before(self) -> int:
        return self.level + (GOSUB_FRAME if self.variable == NO_VARIABLE else FOR_FRAME)


class Task(NamedTuple):
    """Work to do before the program goes on: `function(runtime, *arguments)`.

    Whatever can take long or wait for a key is a task, which schedules what remains of it and returns.
    The arguments are immutable, so a snapshot can be taken at any such moment.
    """

    function: "Callable[..., Status | None]"
    arguments: tuple[object, ...]


class State:
    __slots__ = (
        "announced",
        "at_prompt",
        "depth",
        "frames",
        "key",
        "last_target",
        "last_value",
        "last_variable",
        "level",
        "tasks",
        "traced",
        "went_deep",
    )

    def __init__(self) -> None:
        self.level = EMPTY_STACK  # the stack pointer between statements
        self.depth = 0  # how far below it a function or machine code has gone
        self.frames: list[Frame] = []
        self.tasks: list[Task] = []
        self.key = 0  # the last key read, which is also what machine code last returned in A
        self.last_value = 1.0  # `IF A$` tests this
        self.last_target = 0  # the address last assigned to
        self.last_variable = 0
        self.at_prompt = True
        self.announced = -1  # the cycle at which stepping last stopped before a statement
        self.traced = False  # TRACE has shown the coming statement
        self.went_deep = False

    def snapshot(self) -> tuple[object, ...]:
        values = (getattr(self, name) for name in self.__slots__)
        return tuple(tuple(value) if isinstance(value, list) else value for value in values)

    def restore(self, snapshot: tuple[object, ...]) -> None:
        for name, value in zip(self.__slots__, snapshot, strict=True):
            if isinstance(value, tuple):
                getattr(self, name)[:] = value
            else:
                setattr(self, name, value)

    def set_level(self, level: int) -> None:
        """Move the stack pointer. Frames above it are lost; a gap below the last one hides them all."""
        self.level, self.depth = wrapped(level), 0
        while self.frames and self.frames[-1].level < self.level:
            self.frames.pop()

    def leave_subroutine(self) -> Frame:
        """A flaw makes the search stop at a loop too, if its variable ends the page last assigned to."""
        frame = self.find_frame(self.last_target | 0xFF if self.last_target >> 8 else None)
        if frame is None or frame.variable != NO_VARIABLE:
            self._drop_loops(frame)
            raise BasicError(Error.RETURN_WITHOUT_GOSUB, leftover=0)
        self.set_level(frame.level_before)
        return frame

    def _drop_loops(self, until: Frame | None) -> None:
        while (frame := self.find_frame(None)) and frame is not until:
            self.set_level(frame.level_before)

    def unwind_to(self, variable: int | None) -> None:
        """Drop the loops inside that of a variable, for NEXT."""
        frame = self.find_frame(variable)
        if frame is None or frame.variable == NO_VARIABLE:
            raise BasicError(Error.NEXT_WITHOUT_FOR)
        self.set_level(frame.level)

    def find_frame(self, variable: int | None) -> Frame | None:
        """Search down through the loops for that of a variable, or any if None. A GOSUB ends the search."""
        level = self.level
        for frame in reversed(self.frames):
            if frame.level != level:
                break
            if frame.variable in (variable, NO_VARIABLE) or variable is None:
                return frame
            level = frame.level_before
        return None

    def lacks(self, room: int) -> bool:
        spare = self.level - self.depth - room
        self.went_deep |= spare < DEEP
        return spare < 0

    def require(self, room: int) -> None:
        if self.lacks(room):
            self.overflow()

    def overflow(self) -> NoReturn:
        """The original goes on down the stack until it finds no more room."""
        raise BasicError(Error.OUT_OF_MEMORY, leftover=max(self.level - _FULL_STACK, 4))
