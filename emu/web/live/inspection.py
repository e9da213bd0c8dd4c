"""Gives the page the inspector's parts as rows of cells, and takes its clicks."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from time import monotonic

from emu.inspector.board import Board
from emu.inspector.sheet import Meter, Page, Row, Span
from emu.session.session import Session
from emu.web.live.wire import State

Sights = Mapping[str, Sequence[int]]  # for each part that scrolls, the first row in sight and how many are

_PARTS = ("state", "listing", "frames", "variables", "tabs", "view")
_HEADING = -1  # in place of a row's number
_SECONDS_BETWEEN_LOOKS = 0.06


class Inspection:
    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session
        self._shown: dict[str, dict[int, list[Row]]] = {}  # the cells of each row of each part
        self._sights: Sights = {}
        self._next_look = 0.0

    def state(self, sights: Sights) -> State:
        """Look a few times a second, and at once if the user has scrolled."""
        board = self._board
        if board is None or (monotonic() < self._next_look and sights == self._sights):
            return {}
        self._sights, self._next_look = sights, monotonic() + _SECONDS_BETWEEN_LOOKS
        transport, timeline, pages = board.transport, board.transport.timeline, board.parts()
        state: State = {f"part {name}": self._part(board, name, pages[name], sights) for name in _PARTS}
        state["transport"] = {
            "held": transport.paused or transport.stepping,
            "rate": transport.rate,
            "reveal": board.reveal if self._session().options.panel else None,
            "moment": round(timeline.moment / timeline.length, 3) if timeline.length else 1,
        }
        return state

    def press(self, key: str) -> None:
        if board := self._board:
            board.press(key)

    def seek(self, fraction: float) -> None:
        if board := self._board:
            board.transport.seek(fraction)

    def click(self, part: str, row: int, cell: int, other: bool) -> None:
        """Take a click on a cell as it was last sent. `other` asks for what a right-click does."""
        for span, *_ in self._shown[part].get(row, [])[cell : cell + 1]:
            if isinstance(span, Span) and (act := (other and span.right_click) or span.click):
                act()

    @property
    def _board(self) -> Board | None:
        return self._session().inspector

    def _part(self, board: Board, name: str, page: Page, sights: Sights) -> dict[str, object]:
        first, count = sights.get(name, (0, 1))
        numbers = range(first, min(first + count, page.length))
        shown = {number: _cells(page.row(number)) for number in numbers} | {_HEADING: _cells(page.heading)}
        self._shown[name] = shown
        return {
            "length": page.length,
            "first": first,
            "rows": [_as_json(shown[number]) for number in numbers],
            "heading": _as_json(shown[_HEADING]),
            "focus": (page.focus.start, page.focus.stop),
            "choice": board.views.choices if name == "view" else 0,
        }


def _cells(row: Row) -> list[Row]:
    """Group the neighbours that a click treats alike, so that a line of the listing is one button."""
    return [
        tuple(run) for _, run in groupby(row, lambda part: part.click if isinstance(part, Span) else id(part))
    ]


def _as_json(cells: list[Row]) -> str:
    return json.dumps(list(map(_described, cells)))


def _described(cell: Row) -> dict[str, object]:
    first = cell[0]
    if isinstance(first, Meter):
        return {"width": first.width, "start": first.start, "end": first.end, "ink": first.ink.name.lower()}
    spans = [(span.text, span.ink.name.lower()) for span in cell if isinstance(span, Span)]
    return {"spans": spans, "clicks": first.click is not None and any(text.strip() for text, _ in spans)}
