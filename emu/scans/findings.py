"""Defines the findings that the checker reports, and the edits that repair them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from emu.errors import Note

Severity = Literal["error", "warning"]


class Edit(NamedTuple):
    """Gives new text for some columns of a line."""

    start: int
    end: int
    text: str


class Finding(NamedTuple):
    line: int
    severity: Severity
    kind: str
    cause: str
    fix: str  # empty if none is likely
    text: str  # the line as written, with its number
    start: int  # the columns of `text` that are at fault
    end: int
    repair: Edit | None = None  # of `text`, if the fix is certain

    @property
    def message(self) -> str:
        return Note(self.cause, "; ", self.fix) if self.fix else self.cause


def edited(text: str, edits: Iterable[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text
