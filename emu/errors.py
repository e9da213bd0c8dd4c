"""How things that go wrong reach the user: an exception for bad input, and notes about a run."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Self


class InputError(ValueError):
    """A file, key or option that cannot be used. The commands print its message and exit 2.

    To suggest a remedy, give it a Note as its message.
    """


class NoteKind(Enum):
    REMARK = auto()  # such as what the loader guessed
    INEXACT = auto()  # the run goes on, but a real Apple might do something else
    LACKING = auto()  # the program needs hardware that this machine does not have
    NOT_OFFERED = auto()  # the program calls a routine that has no stand-in
    DAMAGED = auto()  # the program has damaged Applesoft's own pointers
    CRASH = auto()  # the program has crashed, as it would on a real Apple


class Remedy(StrEnum):
    """Something that the user can do about a message, in the words for a shell.

    The window and the page have words of their own, in ui/remedies.py and web/live/remedies.py.
    """

    TRY_A_ROM = "try --rom"
    GIVE_THE_RIGHT_ROM = "--rom needs"
    KEEP_LOWER_CASE = "use --lower-case to keep it"
    ADD_A_DISK = "--disk FOLDER or --disk IMAGE gives it one, as does the window's menu"
    ADD_A_DRIVE = "--disk gives it one"
    USE_A_DISK = "use --disk FOLDER"
    FILL_DRIVE_2 = "a second --disk fills drive 2"
    ADD_A_PRINTER = "--printer FILE gives it one"
    NAME_A_PROGRAM = "--file can name one of its Applesoft programs"
    SEE_THE_CATALOG = "`applesoft catalog` lists"
    OPEN_AS_A_DISK = "'applesoft catalog' lists the files on a disk, and --file NAME takes a program from one"
    CHECK_THE_LISTING = "'applesoft check' lists all such damage"


class Note(str):
    """A message for the user, joined from words, remedies, and other notes or errors.

    As a string it reads as it should in a shell. It keeps its remedies, which an f-string would lose.
    """

    parts: list[str]
    kind = NoteKind.REMARK  # for programs that must tell one note from another
    address: int | None = None  # of the routine that is not offered

    def __new__(cls, *pieces: str | Exception) -> Self:
        parts: list[str] = []
        for piece in pieces:
            message = next(iter(piece.args), "") if isinstance(piece, Exception) else piece
            if isinstance(message, Note):
                parts += message.parts
            else:
                parts.append(piece if isinstance(piece, str) else str(piece))
        note = super().__new__(cls, "".join(parts))
        note.parts = parts
        return note

    def worded(self, remedies: Mapping[Remedy, str]) -> str:
        """Write the message with a front end's own words for its remedies."""
        return "".join(remedies.get(part, part) if isinstance(part, Remedy) else part for part in self.parts)
