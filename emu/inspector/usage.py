"""Tells the variables that a program may still use from those that it has left behind.

This only orders the display, and is asked many times a second. So it scans a line's bytes and parses nothing.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from emu.applesoft.tokens import TOKENS, Line


def _pattern(template: str) -> re.Pattern[bytes]:
    """Compile a pattern in which `<GOTO>` stands for that keyword's token."""
    return re.compile(re.sub(r"<(\w+)>", lambda word: chr(TOKENS[word[1]]), template).encode("latin-1"), re.S)


_NOT_CODE = _pattern(r'"[^"]*"?|:?<REM>.*|<DATA>[^:]*')
_NAME = _pattern(r"(<FN>)?([A-Z][A-Z0-9]?)[A-Z0-9]*([$%]?\(?)")
_JUMP = _pattern(r"[<GOTO><GOSUB><THEN>]([0-9,]+)")
_NEVER_GOES_ON = _pattern(r"(?:[^<IF>]*:)?[<GOTO><RETURN><END><RUN><RESUME>]")


class _Summary(NamedTuple):
    names: set[str]
    leads_to: list[int]


class Usage:
    """Names are as the inspector shows them, with a bracket after an array's: "S1", "A$", "PX(", "FN F"."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._summaries = {
            line.number: _summary(line.body, lines[index + 1 : index + 2]) for index, line in enumerate(lines)
        }

    def names_ahead(self, starts: Iterable[int]) -> set[str]:
        """Return the names in these lines, and in all the lines that they can lead to."""
        waiting, unvisited = list(starts), dict(self._summaries)
        names: set[str] = set()
        while waiting:
            if summary := unvisited.pop(waiting.pop(), None):
                names |= summary.names
                waiting += summary.leads_to
        return names


def _summary(body: bytes, following: Sequence[Line]) -> _Summary:
    code = _NOT_CODE.sub(b"", body)
    names = {
        f"FN {letters.decode()}" if is_function else (letters + ending).decode()
        for is_function, letters, ending in _NAME.findall(code)
    }
    jumps = [int(number[:6]) for numbers in _JUMP.findall(code) for number in numbers.split(b",") if number]
    return _Summary(names, jumps + [line.number for line in following if not _NEVER_GOES_ON.match(code)])
