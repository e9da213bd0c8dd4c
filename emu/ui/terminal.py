"""The Apple in a terminal."""

import os
import sys
import textwrap
from contextlib import suppress
from itertools import takewhile, zip_longest

from emu.hardware.text_page import COLUMNS, ROWS
from emu.session.cards import Text, Tone
from emu.session.menu import MENU_KEY
from emu.session.session import Session, View
from emu.ui.card_rows import aside_rows, card_rows
from emu.ui.cells import frame_cells, styled_cells
from emu.ui.tty import KeyDecoder, Pasted, codes, styled, whole_terminal, write

_ROWS_UNDER = 2
_NARROWEST_SIDE = 8
_WIDEST_SIDE = 60
_EDGE = "▏ "
_USUAL_SIZE = (80, 24)


def show_in_terminal(session: Session) -> None:
    """Show the session until the user leaves, or the terminal closes."""
    _tell_what_has_no_room(session)
    with suppress(EOFError):
        while not session.over:
            _take_terminal(session)
            session.run_errand()


def _take_terminal(session: Session) -> None:
    decoder, screen = KeyDecoder(), _Screen()
    with whole_terminal() as read:
        while not (session.over or session.errand):
            session.pacer.wait_for_frame()
            for key in decoder.keys(read()):
                if isinstance(key, Pasted):
                    session.paste(key.text)
                else:
                    session.key(key)
            if _fits(size := _size()):
                session.tick()
            screen.draw(session.view(), size)


def _tell_what_has_no_room(session: Session) -> None:
    view, side = session.view(), _size()[0] - COLUMNS - len(_EDGE)
    if view.aside and side < view.aside.least_columns:
        texts = (part for part in view.aside.body if isinstance(part, Text))
        words = [text.words for text in takewhile(lambda text: text.tone is Tone.PLAIN, texts)]
        session.overlay.tell(" ".join([*filter(None, words), f"{MENU_KEY} is the menu."]))
    elif side < _NARROWEST_SIDE and not view.message:
        session.overlay.tell(f"{MENU_KEY} is the menu. Ctrl-Q quits.")


def terminal_rows(view: View, size: tuple[int, int]) -> list[str]:
    """Return all that the terminal shows. A card goes beside the screen, or else in its place."""
    columns, lines = size
    if not _fits(size):
        plea = f"The Apple needs {COLUMNS}x{ROWS} and this terminal is {columns}x{lines}. Enlarge it."
        return (
            card_rows(view.card, *size)[:lines]
            if view.card
            else textwrap.wrap(f"{plea} Ctrl-Q quits.", columns)[:lines]
        )
    cells = frame_cells(view.frame, view.colour, view.flash, columns)
    rows = [styled_cells(row, view.colour) for row in cells]
    side = min(columns - len(cells[0]) - len(_EDGE), _WIDEST_SIDE)
    status_is_under = lines >= ROWS + _ROWS_UNDER
    if view.card and side < view.card.least_columns:
        rows = card_rows(view.card, min(columns, _WIDEST_SIDE), lines)
        rows += [""] * (ROWS - len(rows))
    else:
        if side >= _NARROWEST_SIDE and (beside := _beside(view, side, with_status=not status_is_under)):
            pairs = zip_longest(rows, beside[:ROWS], fillvalue="")
            rows = [row + styled(_EDGE, "dim") + words for row, words in pairs]
        if status_is_under:
            rows += [styled(row[:columns], "dim") for row in (view.title, "  ".join(_hints(view)))]
    notice = [styled(row.ljust(len(cells[0])), "reverse") for row in textwrap.wrap(view.message, columns)][
        -lines:
    ]
    return rows[: lines - len(notice)] + notice


def _beside(view: View, columns: int, with_status: bool) -> list[str]:
    if view.card:
        return card_rows(view.card, columns, ROWS)
    status = [row for line in [view.title, *_hints(view), ""] for row in textwrap.wrap(line, columns) or [""]]
    rows = [styled(row, "dim") for row in status] if with_status else []
    return rows + (
        aside_rows(view.aside, columns) if view.aside and columns >= view.aside.least_columns else []
    )


def _hints(view: View) -> list[str]:
    return [f"{key} {word}" for key, word in view.hints]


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
