"""Notices where turning a listing into capitals may change what the program does."""

import re
from collections.abc import Iterator

from emu.applesoft.memory import PROGRAM_START
from emu.applesoft.tokens import detokenize
from emu.listing.program import Listing, about_lines, split_number, typed_body

_TEXT_PAGE = 0x400
_RAISED = re.compile("[`-~]")
_WORD = re.compile(r'(?<=[ "])[A-Za-z][a-z]+\b')
_STATEMENT = re.compile(r'REM.*|(?:"[^"]*"?|(?!THEN|REM)[^":])+')
_NO_VALUES = re.compile(r'"[^"]*"?|REM.*|DATA[^:]*|(?:GOTO|GOSUB|THEN) [\d,]+')
_PROGRAM_POINTER = re.compile(r"PEEK \((103|121|123|125|175)\)")


def raised_case_notes(listing: Listing) -> Iterator[str]:
    """Name the lines whose lower case the program may look at. Text that is only shown does not count."""
    code = "\n".join(_NO_VALUES.sub("", detokenize(line.body)) for line in listing.lines)
    reads_strings = "ASC (" in code or "&" in code
    reads_itself = _reads_itself(code, PROGRAM_START + len(listing.image))
    texts = dict(filter(None, map(split_number, listing.typed)))
    doubtful = [
        number
        for number, _ in listing.lines
        for statement in _STATEMENT.findall(detokenize(typed_body(texts[number], lower_case=True)))
        if _RAISED.search(statement)
        and (_is_looked_at(statement.strip(), reads_strings) or (reads_itself and not _is_words(statement)))
    ]
    note = "changed the lower case in {} to capitals, which may change what the program does"
    return about_lines(f"{note}; use --lower-case to keep it", doubtful)


def _reads_itself(code: str, end: int) -> bool:
    """Say whether a program may PEEK or CALL its own text, or what it has printed on the screen."""
    has_address = any(_TEXT_PAGE <= int(digits) < end for digits in re.findall(r"\d+", code))
    return bool(_PROGRAM_POINTER.search(code)) or (has_address and ("PEEK" in code or "CALL" in code))


def _is_words(statement: str) -> bool:
    """Tell words for people from machine code or numbers that are packed into characters."""
    text = statement.strip().removeprefix("REM")
    return sum(map(len, _WORD.findall(text))) > len(text) / 3


def _is_looked_at(statement: str, reads_strings: bool) -> bool:
    if statement.startswith(("PRINT", "INPUT")):
        return 'ASC ("' in statement
    return statement.startswith("IF") or (reads_strings and not statement.startswith("REM"))
