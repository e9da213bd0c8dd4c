"""How things that go wrong reach the user: an exception for bad input, and notes about a run."""

from enum import Enum, auto


class InputError(ValueError):
    """A file, key or option that cannot be used. The commands print its message and exit 2."""


class NoteKind(Enum):
    REMARK = auto()  # such as what the loader guessed
    INEXACT = auto()  # the run goes on, but a real Apple might do something else
    LACKING = auto()  # the program needs hardware that this machine does not have
    NOT_OFFERED = auto()  # the program calls a routine that has no stand-in
    DAMAGED = auto()  # the program has damaged Applesoft's own pointers
    CRASH = auto()  # the program has crashed, as it would on a real Apple


class Note(str):
    """A message for the user, with its kind for programs that must tell one from another."""

    kind = NoteKind.REMARK
    address: int | None = None  # of the routine that is not offered
