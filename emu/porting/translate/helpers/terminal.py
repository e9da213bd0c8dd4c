"""The screen and the keyboard."""

import atexit
import importlib
import io
import os
import re
import select
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

WIDTH, HEIGHT = 40, 24


class Screen(io.TextIOBase):
    """Follows the cursor, for TAB and for the tab character, which acts as a comma does in PRINT."""

    def __init__(self, terminal: TextIO) -> None:
        self.terminal, self.is_live = terminal, terminal.isatty()
        self.row = self.column = self.printed = 0
        self.delay = 0.0

    def write(self, text: str) -> int:
        for code, letter, character in re.findall(r"\x1b\[([\d;]*)(\w)|(.)", text, re.DOTALL):
            if letter == "t":
                self.write(" " * ((int(code) - 1) % 256 - self.column))
            elif letter:
                self.obey(code, letter)
            elif character == "\t" and self.column < 24:
                self.obey(str(self.column // 16 * 16 + 17), "G")
            elif character == "\b":
                self.obey(str(max(self.column, 1)), "G")
            elif character in "\t\r\n\x8d":
                self.terminal.write("\n")
                self.row, self.column, self.printed = min(self.row + 1, HEIGHT - 1), 0, 0
            elif character >= " " or character == "\a":
                self.show(character)
        self.terminal.flush()
        return len(text)

    def obey(self, code: str, letter: str) -> None:
        if letter in "GH":
            self.column = int(code or 1) - 1
        if letter in "dH":
            self.row = int(code or 1) - 1
        if self.is_live:
            self.terminal.write(f"\x1b[{code}{letter}")

    def show(self, character: str) -> None:
        gap = 0 if self.is_live else self.column - self.printed
        self.terminal.write(" " * gap + chr(ord(character) % 128))
        self.column = self.printed = (self.column + (character != "\a")) % WIDTH
        if self.is_live and self.delay:
            self.terminal.flush()
            time.sleep(self.delay)
        if self.is_live and not self.column and character != "\a":
            self.write("\n")


screen = Screen(sys.stdout)


undoings: list[Callable[[], None]] = []  # for a terminal that has been set to give single keys


def want_lines() -> None:
    while undoings:
        undoings.pop()()


def read_line(prompt: str) -> str:
    want_lines()
    try:
        line = input(prompt).upper()
    except EOFError:
        sys.exit("\nStopped at the end of input.")
    screen.row, screen.column, screen.printed = min(screen.row + 1, HEIGHT - 1), 0, 0
    return line


def tab(column: int) -> str:
    """Stand for the spaces up to a column. The screen works out how many that is."""
    return f"\x1b[{column}t"


def control(*codes: str) -> None:
    screen.write("".join(f"\x1b[{code}" for code in codes))


def home() -> None:
    control("2J", "H")


def vtab(row: int) -> None:
    control(f"{row}d")


def htab(column: int) -> None:
    rows, column = divmod((column - 1) % 256, WIDTH)
    screen.write("\n" * rows)
    control(f"{column + 1}G")


def normal() -> None:
    control("0m")


def inverse() -> None:
    control("0;7m")


def flash() -> None:
    control("0;5;7m")


window = {"top": 0, "bottom": HEIGHT}


def set_window(**edges: int) -> None:
    """Set the rows that scroll."""
    window.update(edges)
    row, column = screen.row, screen.column
    control(f"{window['top'] + 1};{window['bottom']}r", f"{row + 1}d", f"{column + 1}G")


def typed_key(wait: bool) -> str:
    """Take a key with no need for Return. Unless it is to wait, there may be none."""
    if not sys.stdin.isatty():
        return sys.stdin.read(1)
    if os.name == "nt":
        console: Any = importlib.import_module("msvcrt")
        return str(console.getwch()) if wait or console.kbhit() else ""
    if not undoings:
        termios, tty = map(importlib.import_module, ("termios", "tty"))
        undoings.append(partial(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0)))
        atexit.register(want_lines)
        tty.setcbreak(0, termios.TCSANOW)
    is_ready = select.select([0], [], [], None if wait else 0.005)[0]
    return os.read(0, 1).decode(errors="ignore") if is_ready else ""


latch = 0  # the last key's code, plus 128 until the program has taken it
empty_looks = 0


def keyboard(wait: bool = False) -> int:
    """Look at the keyboard, as PEEK (-16384) does."""
    global latch, empty_looks
    sys.stdout.flush()
    if latch < 128 and (key := typed_key(wait)):
        latch = ord(key.upper().replace("\n", "\r")[0]) % 128 + 128
    elif latch < 128 and not sys.stdin.isatty():
        empty_looks += 1
        if wait or empty_looks > 20_000:
            sys.exit("\nStopped at the end of input.")
    return latch


def clear_key() -> int:
    global latch
    latch %= 128
    return latch


def get_key() -> str:
    while keyboard(wait=True) < 128:
        pass
    return chr(clear_key())
