"""Shows as much of a page as fits in its place."""

from emu.inspector.layout import Area
from emu.inspector.sheet import LOOKS_A_SECOND, Block, Page

_LOOKS_BETWEEN_JUMPS = LOOKS_A_SECOND  # at full speed, or nothing could be read
_LOOKS_AFTER_SCROLLING = 5 * LOOKS_A_SECOND


class Scroller:
    """Remembers which rows are on show, and follows the page's focus unless the user has just scrolled."""

    def __init__(self) -> None:
        self._first = 0
        self._followed: range | None = None
        self._looks_to_wait = 0

    def scroll(self, rows: int) -> None:
        self._first += rows
        self._looks_to_wait = _LOOKS_AFTER_SCROLLING

    def follow_again(self) -> None:
        self._followed, self._looks_to_wait = None, 0

    def block(self, page: Page, place: Area, hurried: bool) -> Block:
        """Return the rows on show. While the program is `hurried`, they jump only once a second."""
        heading = [page.heading] if page.heading else []
        height = place.height - len(heading)
        if self._looks_to_wait > 0 and (hurried or self._looks_to_wait > _LOOKS_BETWEEN_JUMPS):
            self._looks_to_wait -= 1
        elif page.focus != self._followed:
            self._follow(page.focus, height)
        self._first = max(min(self._first, page.length - height + page.stride - 1), 0)
        self._first -= self._first % page.stride
        last = min(self._first + height, page.length)
        rows = (*heading, *map(page.row, range(self._first, last)), *[()] * (self._first + height - last))
        shown = (self._first / page.length, last / page.length) if page.length else (0, 1)
        return Block(place.column, place.top, place.width, rows, shown, place.banded)

    def _follow(self, focus: range, height: int) -> None:
        """Bring the focus into sight, a little below the top."""
        before = self._first
        if focus and not (self._first <= focus.start and focus.stop <= self._first + height):
            self._first = focus.start - max(height - len(focus), 0) // 3
        self._followed = focus
        self._looks_to_wait = _LOOKS_BETWEEN_JUMPS * (self._first != before)
