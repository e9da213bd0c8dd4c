"""The Apple in a terminal."""

import os
import sys
import textwrap
from contextlib import suppress
from itertools import zip_longest

from emu.hardware.text_page import COLUMNS, ROWS
from emu.machine import Machine
from emu.session.options import Options
from emu.session.session import Session, View
from emu.session.subjects import TextProgram
from emu.ui.cells import frame_cells, styled
from emu.ui.sitting import local_front_end, sitting
from emu.ui.tty import KeyDecoder, Pasted, codes, whole_terminal, write

_ROWS_UNDER = 2
_NARROWEST_SIDE = 8
_EDGE = "▏ "
_USUAL_SIZE = (80, 24)


def show_in_terminal(subject: Machine | TextProgram, options: Options) -> None:
    session = Session(subject, options, local_front_end(options, shows_inspector=False))
    if not options.inspect and _size()[0] < COLUMNS + len(_EDGE) + _NARROWEST_SIDE:
        session.tell("F1 is help. Ctrl-Q quits.")
    decoder, screen = KeyDecoder(), _Screen()
    with sitting(session), whole_terminal() as read, suppress(EOFError):
        while not session.over:
            session.pacer.wait_for_frame()
            for key in decoder.keys(read()):
                if isinstance(key, Pasted):
                    session.paste(key.text)
                else:
                    session.key(key)
            if _fits(size := _size()):
                session.tick()
            screen.draw(session.view(), size)


def terminal_rows(view: View, size: tuple[int, int]) -> list[str]:
    """Return all that the terminal shows. The status goes under the screen, beside it, or else over it."""
    columns, lines = size
    message = view.message + "_" * view.asking
    if not _fits(size):
        plea = f"The Apple needs {COLUMNS}x{ROWS} and this terminal is {columns}x{lines}. Enlarge it."
        return textwrap.wrap(message or f"{plea} Ctrl-Q quits.", columns)[:lines]
    cells = frame_cells(view.frame, view.colour, view.flash, columns)
    rows = [styled(row, view.colour) for row in cells]
    hints = [f"{key} {word}" for key, word in view.hints]
    side = columns - len(cells[0]) - len(_EDGE)
    if lines >= ROWS + _ROWS_UNDER:
        rows += [codes().dim(row) for row in [view.title[:columns], "  ".join(hints)[:columns]]]
    elif side >= _NARROWEST_SIDE:
        beside = [row for line in [view.title, "", *hints] for row in textwrap.wrap(line, side) or [""]]
        pairs = zip_longest(rows, beside[:ROWS], fillvalue="")
        rows = [row + codes().dim(_EDGE + words) for row, words in pairs]
    notice = [codes().reverse(row.ljust(len(cells[0]))) for row in textwrap.wrap(message, columns)][-lines:]
    return rows[: lines - len(notice)] + notice


class _Screen:
    """It sends only the rows that have changed."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._size = (0, 0)
        self._rows: list[str] = []

    def draw(self, view: View, size: tuple[int, int]) -> None:
        if size != self._size:
            write(codes().clear)
            self._view, self._size, self._rows = None, size, []
        if view != self._view:
            rows = terminal_rows(view, size)
            pairs = enumerate(zip_longest(rows, self._rows, fillvalue=""))
            write(
                "".join(
                    codes().move_xy(0, at) + codes().clear_eol + new for at, (new, old) in pairs if new != old
                )
            )
            self._view, self._rows = view, rows


def _size() -> tuple[int, int]:
    """Return the columns and lines. A serial line does not know its size, and says zero."""
    columns, lines = os.get_terminal_size(sys.stdout.fileno())
    return (columns, lines) if columns and lines else _USUAL_SIZE


def _fits(size: tuple[int, int]) -> bool:
    return size[0] >= COLUMNS and size[1] >= ROWS
