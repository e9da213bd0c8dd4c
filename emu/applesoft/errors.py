"""Applesoft's errors, by the code that ONERR handlers read from location 222."""

from enum import IntEnum

from emu.errors import NoteKind


class Error(IntEnum):
    NEXT_WITHOUT_FOR = 0
    SYNTAX = 16
    RETURN_WITHOUT_GOSUB = 22
    OUT_OF_DATA = 42
    ILLEGAL_QUANTITY = 53
    OVERFLOW = 69
    OUT_OF_MEMORY = 77
    UNDEFD_STATEMENT = 90
    BAD_SUBSCRIPT = 107
    REDIMD_ARRAY = 120
    DIVISION_BY_ZERO = 133
    ILLEGAL_DIRECT = 149
    TYPE_MISMATCH = 163
    STRING_TOO_LONG = 176
    FORMULA_TOO_COMPLEX = 191
    CANT_CONTINUE = 210
    UNDEFD_FUNCTION = 224
    BAD_REPLY = 254
    INTERRUPTED = 255

    @property
    def message(self) -> str:
        words = self.name.replace("_", " ")
        return words.replace("UNDEFD", "UNDEF'D").replace("REDIMD", "REDIM'D").replace("CANT", "CAN'T")


class BasicError(Exception):
    """An error that Applesoft reports, or hands to an ONERR handler."""

    def __init__(self, error: Error, leftover: int | None = None) -> None:
        super().__init__(error)
        self.error = error
        self.leftover = leftover  # bytes that it leaves on Applesoft's stack, if known

    def __str__(self) -> str:
        return f"?{self.error.message} ERROR"


class UnsupportedError(Exception):
    """The program needs something that this machine does not have. The message tells the user what."""

    def __init__(self, message: str, kind: NoteKind = NoteKind.LACKING, address: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.address = address
