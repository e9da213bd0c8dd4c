"""A printer whose paper is a text file."""

from pathlib import Path
from typing import NamedTuple

from emu.applesoft.memory import COLUMN
from emu.host.files import append_to, write_whole

_CTRL_I, _RETURN, _FORM_FEED = "\t", "\r", "\f"


class Paper(NamedTuple):
    """How far printing has got."""

    length: int = 0
    column: int = 0
    in_command: bool = False  # Ctrl-I, any digits and a letter are a command to the card, such as Ctrl-I 80N


class Printer:
    """It shares the screen's column, so that commas, TAB and HTAB lay a page out as they do the screen."""

    def __init__(self, memory: bytearray, path: Path) -> None:
        self.paper = Paper()
        self._memory = memory
        self._path = path
        self._text = bytearray()  # this goes on beyond `paper` after a rewind
        self._in_file: int | None = None  # how much of the text the file holds, unless it must start afresh

    def take(self, code: int) -> None:
        """Print a character, or obey it."""
        character = chr(code & 0x7F)
        if self.paper.in_command or character == _CTRL_I:
            self.paper = self.paper._replace(in_command=character.isdigit() or character == _CTRL_I)
        elif character in (_RETURN, _FORM_FEED):
            self._print("\n" if character == _RETURN else character, 0)
            self.flush()
        elif character.isprintable():
            gap = max(self._memory[COLUMN] - self.paper.column, 0)
            self._print(" " * gap + character, self.paper.column + gap + 1)

    def _print(self, text: str, column: int) -> None:
        self._text[self.paper.length :] = text.encode()
        self.paper = Paper(len(self._text), column)
        self._memory[COLUMN] = min(column, 255)

    def wind_to(self, paper: Paper) -> None:
        """Go to where a snapshot was taken, so that rewinding takes back what was printed since."""
        self.paper = paper._replace(length=min(paper.length, len(self._text)))
        if self.paper.length < (self._in_file or 0):
            self._in_file = None

    def flush(self) -> None:
        """Bring the file up to date."""
        if self._in_file == self.paper.length:
            return
        write = write_whole if self._in_file is None else append_to
        write(self._path, bytes(self._text[self._in_file : self.paper.length]))
        self._in_file = self.paper.length
