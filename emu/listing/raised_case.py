"""Notices where turning a listing into capitals may change what the program does."""

import re
from collections.abc import Iterator

from emu.applesoft.lexer import code_of, zones
from emu.applesoft.memory import PROGRAM_START
from emu.applesoft.tokens import COLON, TOKENS, Zone, detokenize
from emu.errors import Note, Remedy
from emu.listing.program import Listing, about_lines, split_number, typed_body

_TEXT_PAGE = 0x400
_RAISED = re.compile("[`-~]")
_WORD = re.compile(r'(?<=[ "])[A-Za-z][a-z]+\b')
_JUMP = re.compile(r"(?:GOTO|GOSUB|THEN) [\d,]+")
_SHARE_OF_WORDS = 1 / 3  # of the characters, in text that is meant for people
_PROGRAM_POINTER = re.compile(r"PEEK \((103|121|123|125|175)\)")


def raised_case_notes(listing: Listing) -> Iterator[str]:
    """Name the lines whose lower case the program may look at. Text that is only shown does not count."""
    code = "\n".join(_JUMP.sub("", detokenize(code_of(line.body))) for line in listing.lines)
    reads_strings = "ASC (" in code or "&" in code
    reads_itself = _reads_itself(code, PROGRAM_START + len(listing.image))
    texts = dict(filter(None, map(split_number, listing.typed)))
    doubtful = [
        number
        for number, _ in listing.lines
        for statement in _statements(typed_body(texts[number], lower_case=True))
        if _RAISED.search(statement)
        and (_is_looked_at(statement, reads_strings) or (reads_itself and not _is_words(statement)))
    ]
    note = "changed the lower case in {} to capitals, which may change what the program does"
    return (Note(each, "; ", Remedy.KEEP_LOWER_CASE) for each in about_lines(note, doubtful))


def _statements(body: bytes) -> list[str]:
    """Split a line at each colon and THEN in its code."""
    ends = (COLON, TOKENS["THEN"])
    pairs = zip(body, zones(body), strict=True)
    marked = bytes(0 if zone is Zone.CODE and byte in ends else byte for byte, zone in pairs)
    return [detokenize(statement).strip() for statement in marked.split(b"\0")]


def _reads_itself(code: str, end: int) -> bool:
    """Say whether a program may PEEK or CALL its own text, or what it has printed on the screen."""
    has_address = any(_TEXT_PAGE <= int(digits) < end for digits in re.findall(r"\d+", code))
    return bool(_PROGRAM_POINTER.search(code)) or (has_address and ("PEEK" in code or "CALL" in code))


def _is_words(statement: str) -> bool:
    """Tell words for people from machine code or numbers that are packed into characters."""
    text = statement.removeprefix("REM")
    return sum(map(len, _WORD.findall(text))) > len(text) * _SHARE_OF_WORDS


def _is_looked_at(statement: str, reads_strings: bool) -> bool:
    if statement.startswith(("PRINT", "INPUT")):
        return 'ASC ("' in statement
    return statement.startswith("IF") or (reads_strings and not statement.startswith("REM"))
