"""Holds a line as it was written, the edits tried on it, and what the parser makes of the result.

A *position* is an index into the tokenized body, as in the parser's trees. A *column* is one into the text.
"""

from bisect import bisect_left
from functools import cached_property

from emu.applesoft.lexer import QUOTED, zones_before
from emu.applesoft.parser import parse_line
from emu.applesoft.syntax import Statement, Variable
from emu.applesoft.tokens import WORDS, Zone
from emu.applesoft.walk import LEAVES_THE_LINE, is_never_true
from emu.listing.escapes import scan_escaped
from emu.listing.fragments import code_only
from emu.listing.program import split_number
from emu.scans.findings import Edit, Finding, Severity, edited

NO_NUMBER = -1


class SourceLine:
    def __init__(self, written: str, edits: tuple[Edit, ...] = ()) -> None:
        self.written = written
        self.edits = edits  # of `written`
        self.text = edited(written, edits)
        self.number, rest = split_number(self.text) or (NO_NUMBER, self.text)
        margin = len(self.text) - len(rest)
        scanned = list(scan_escaped(rest))
        self.body = bytes(byte for byte, _, _ in scanned)
        self._spans = [(margin + start, margin + end) for _, start, end in scanned]
        self._spans.append((len(self.text), len(self.text)))

    @cached_property
    def statements(self) -> list[Statement]:
        return parse_line(self.body)

    @cached_property
    def live_statements(self) -> list[Statement]:
        """List the statements that can be reached. What follows GOTO or `IF 0` is often a comment."""
        for index, statement in enumerate(self.statements):
            if any(map(is_never_true, statement.actions)):
                return [*self.statements[:index], statement._replace(actions=statement.actions[:1])]
            if any(action.verb in LEAVES_THE_LINE for action in statement.actions):
                return self.statements[: index + 1]
        return self.statements

    @cached_property
    def bare_code(self) -> str:
        """The text of the statements that can run, with their strings, remarks and DATA masked."""
        start, end = self.columns(0, self.live_statements[-1].end if self.live_statements else 0)
        return " " * start + code_only(self.text)[start:end]

    @property
    def has_open_quote(self) -> bool:
        return self.is_quoted(len(self.body))

    def is_quoted(self, position: int) -> bool:
        return self._zones[position] in QUOTED

    @cached_property
    def _zones(self) -> list[Zone]:
        return zones_before(self.body)

    @property
    def number_columns(self) -> tuple[int, int]:
        return 0, len(self.text[: self.start(0)].rstrip())

    def symbol(self, position: int) -> str:
        """Return the keyword or character at a position, or nothing beyond either end of the line."""
        if not 0 <= position < len(self.body):
            return ""
        return WORDS.get(self.body[position], chr(self.body[position]))

    def start(self, position: int) -> int:
        return self._spans[min(position, len(self.body))][0]

    def end(self, position: int) -> int:
        return self._spans[min(position, len(self.body))][1]

    def columns(self, first: int, stop: int) -> tuple[int, int]:
        """Return the columns of the positions from `first` up to `stop`."""
        return self.start(first), self.end(stop - 1) if stop > first else self.start(first)

    def spelling(self, first: int, stop: int) -> str:
        return self.text[slice(*self.columns(first, stop))]

    def name_columns(self, variable: Variable) -> tuple[int, int]:
        return self.columns(variable.position, variable.position + len(variable.name))

    def written_column(self, column: int) -> int:
        """Find where a column of the edited text stood before the edits."""
        index = bisect_left(self._edited_columns, (column,))
        if not index:
            return column
        start, edit = self._edited_columns[index - 1]
        beyond = column - start - len(edit.text)
        return edit.end + beyond if beyond >= 0 else min(edit.start + column - start, edit.end)

    @cached_property
    def _edited_columns(self) -> list[tuple[int, Edit]]:
        """List where each edit starts in the edited text."""
        starts, growth = [], 0
        for edit in sorted(self.edits):
            starts.append((edit.start + growth, edit))
            growth += len(edit.text) - (edit.end - edit.start)
        return starts

    def is_guessed(self, variable: Variable) -> bool:
        """Say whether an edit has put this name there."""
        start, end = self.name_columns(variable)
        return self.text[start:end] != self.written[self.written_column(start) : self.written_column(end)]

    def trying(self, edit: Edit) -> "SourceLine | None":
        """Make one more edit, unless it would undo an earlier one or change the line's number."""
        new = Edit(self.written_column(edit.start), self.written_column(edit.end), edit.text)
        if any(new.start == old.start or (old.start < new.end and new.start < old.end) for old in self.edits):
            return None
        line = SourceLine(self.written, (*self.edits, new))
        return line if line.number == self.number else None

    def finding(
        self, severity: Severity, kind: str, columns: tuple[int, int], cause: str, fix: str
    ) -> Finding:
        number, _ = split_number(self.written) or (self.number, "")
        start, end = map(self.written_column, columns)
        return Finding(number, severity, kind, cause, fix, self.written, start, end)

    def warning(self, kind: str, columns: tuple[int, int], cause: str, fix: str = "") -> Finding:
        return self.finding("warning", kind, columns, cause, fix)
