"""A program with all that it needs to run, and the places where its text may be cut."""

import re
from typing import NamedTuple

from emu.applesoft.tokens import KEYWORDS

_UNQUOTED_BREAK = re.compile(r'(?<!MEM): (?=[^"]*(?:"[^"]*"[^"]*)*$)')
_WORD = re.compile("|".join(['"[^"]*"', *map(re.escape, KEYWORDS), r"[\d.]+", r"\S"]))
_NEEDS_COLON = re.compile(r" *(\d|$)")
_FRAGILE = re.compile("POKE|CALL|WAIT|HGR|MEM:")


class Line(NamedTuple):
    number: int
    text: str

    def __str__(self) -> str:
        """Spell the line. Without the colon, a digit would join its number, and a blank would delete it."""
        return f"{self.number} {':' if _NEEDS_COLON.match(self.text) else ''}{self.text}"


class Program(NamedTuple):
    lines: tuple[Line, ...]
    keys: str = ""
    seed: int | None = None  # Applesoft's
    typed: str = ""  # keys for the prompt, once the program has stopped

    @property
    def listing(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def with_text(self, index: int, text: str) -> "Program":
        """Return a copy in which one line says something else."""
        line = self.lines[index]._replace(text=text)
        return self._replace(lines=(*self.lines[:index], line, *self.lines[index + 1 :]))


def statements(text: str) -> list[str]:
    """Return a line's statements.

    Those joined by a colon with no space after it belong together, and stay so.
    """
    return _UNQUOTED_BREAK.split(text)


def words(statement: str) -> list[re.Match[str]]:
    """Return the words that may be altered: none, if one wrong number could wreck the machine."""
    return [] if _FRAGILE.search(statement) else list(_WORD.finditer(statement))
