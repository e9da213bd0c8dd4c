"""A port of undercut.bas.

The number at the end of a row is the line of the listing that it comes from.
"""

import atexit
import importlib
import io
import os
import random
import re
import select
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

my_move: list[int] = [0] * 201
weights: list[list[list[float]]] = [[[0.0] * 6 for _ in range(6)] for _ in range(6)]
your_move: list[int] = [0] * 201


def main() -> None:
    """Lines 1 to 310."""
    my_score = 0
    pick = 0
    your_score = 0
    home()
    a = "UNDERCUT "
    b = "]"
    c = "["
    d = "BY M.PRICE"
    e = "PRESS ANY KEY TO CONT."
    for x in range(1, max(1, len(a)) + 1):  # 1
        vtab(3)
        print(a[-x:])
        pause()
    for x in range(1, 17):
        vtab(3)
        htab(x)
        print(f" {a}")
        pause()
    dx = 1  # 2
    dy = 1
    xx = 2
    yy = 15
    oy = yy
    for _ in range(171):
        vtab(oy)
        print(tab(41), end="")
        vtab(yy)
        htab(xx)
        print(b, end="")
        htab(41 - xx)
        print(c)
        if xx in (39, 1):
            dx = -dx
        if yy in (23, 5):  # 3
            dy = -dy
        xx += dx  # 4
        oy = yy
        yy += dy
    set_window(top=5)
    vtab(23)
    htab(16)
    print(d)
    for _ in range(16):
        control("S")
    set_window(top=0)
    pause()
    vtab(15)
    for x in range(1, 12):
        htab(10)
        print(f"{e[:x]}{e[-x:]}", end="")
    a = get_key()
    home()
    vtab(3)
    print(f"{tab(15)}UNDERCUT ][")
    vtab(6)
    print("I HAVE MADE MY SELECTION FOR ROUND ")
    vtab(8)
    print(f"{tab(3)}NOW YOU CHOOSE A NUMBER IN THE\n")
    print(f"{' ' * 8}RANGE ONE TO FIVE.")
    vtab(15)
    print(f"{tab(5)}YOUR CHOICE{tab(25)}MY CHOICE")
    # P1(X) IS YOUR MOVE FOR ROUND X
    # P2(X) IS MY MOVE FOR ROUND X
    vtab(13)
    print("SCORE#1       ROUND#       SCORE#2")
    # R REPRESENTS THE ROUND NUMBER
    for round_number in range(1, 201):  # 100
        vtab(6)
        htab(36)
        print(f"{round_number}. ")
        pick = my_pick(pick, round_number)
        my_move[round_number] = pick
        pick = your_pick()
        your_move[round_number] = pick
        if your_move[round_number] + 1 == my_move[round_number]:  # 200
            your_score += your_move[round_number] + my_move[round_number]
        elif my_move[round_number] + 1 == your_move[round_number]:  # 210
            # S1 IS YOUR SCORE
            # S2 IS MY SCORE
            my_score += your_move[round_number] + my_move[round_number]
        else:
            your_score += your_move[round_number]  # 220
            my_score += my_move[round_number]
        vtab(17)  # 230
        htab(10)
        print(your_move[round_number], end="")
        htab(30)
        print(my_move[round_number])
        vtab(13)
        htab(9)
        if your_score > my_score:  # 240
            inverse()
        print(your_score, end="")  # 250
        normal()
        htab(22)
        print(round_number, end="")
        if my_score > your_score:
            inverse()
        htab(36)  # 260
        print(my_score)
        normal()
        if round_number > 1:  # 300
            weights[your_move[round_number - 1]][my_move[round_number - 1]][your_move[round_number]] += (
                1.05**round_number
            )


def your_pick() -> int:
    """Lines 1000 to 1010."""
    while True:  # 1000
        a = get_key()
        pick = int(val(a))
        if 1 <= pick <= 5:
            return pick  # 1010


def my_pick(pick: int, round_number: int) -> int:
    """Lines 1100 to 1130."""
    if round_number < 9:  # 1100
        return random_pick()
    your_last = your_move[round_number - 1]  # 1110
    my_last = my_move[round_number - 1]
    heaviest = 0
    for x in range(1, 6):
        if weights[your_last][my_last][x] > heaviest:
            heaviest = weights[your_last][my_last][x]
            pick = x
    pick -= 1  # 1120
    if pick < 1:
        return 4
    return pick  # 1130


def random_pick() -> int:
    """Line 1200."""
    return random.randint(1, 5)  # 1200


def pause() -> None:
    """Line 10000."""
    time.sleep(0.1)  # 10000


# What follows stands in for Applesoft itself.


NUMERAL = re.compile(r"([-+]?)(\d*\.?\d*)(?:E([-+]?)(\d*))?")


def val(text: str) -> float:
    """Read as much of a string as looks like a number."""
    sign, digits, power_sign, power = NUMERAL.findall(text.replace(" ", ""))[0]
    return float(f"{sign}0{digits}E{power_sign}0{power}")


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


if __name__ == "__main__":
    sys.stdout = screen
    main()
