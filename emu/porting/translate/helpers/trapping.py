"""What ONERR needs."""

from dataclasses import dataclass

from emu.porting.translate.helpers.plain import BasicError, fail

ERRORS = (BasicError, ArithmeticError, LookupError, ValueError, OSError)

# Applesoft's number for each error, by a part of its name or its message.
ERROR_CODES = {
    "NEXT WITHOUT": 0,
    "END OF DATA": 5,
    "FileNotFound": 6,
    "SYNTAX": 16,
    "RETURN WITHOUT": 22,
    "OUT OF DATA": 42,
    "Overflow": 69,
    "STATEMENT": 90,
    "list index": 107,
    "list assignment": 107,
    "ZeroDivision": 133,
    "TYPE MISMATCH": 163,
    "FUNCTION": 224,
    "REENTER": 254,
}
ILLEGAL_QUANTITY = 53


@dataclass
class Trap:
    """The line that ONERR has named, if any, and the last error."""

    handler: int | None = None
    code: int = 0
    line: int = 0
    place: int = 0  # for RESUME

    def catch(self, error: Exception, line: int, place: int = 0) -> None:
        if self.handler is None:
            raise error
        codes = (code for words, code in ERROR_CODES.items() if words in repr(error))
        self.code, self.line, self.place = next(codes, ILLEGAL_QUANTITY), line, place or line


trap = Trap()


def refuse_reply() -> None:
    if trap.handler is not None:
        fail("?REENTER")
    print("?REENTER")


def unsigned(count: int, least: int = 0) -> int:
    """Refuse a number that Python would count from the end."""
    return count if count >= least else fail("?ILLEGAL QUANTITY ERROR")
