"""Shows on stderr how far long work has come."""

import shutil
import sys
from time import monotonic
from typing import Self

BAR_WIDTH = 20
QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
LOG_SECONDS = 5.0


class Progress:
    """A line that a terminal redraws and finally erases; elsewhere, a plain line every few seconds.

    Quick work shows nothing at all.

        with Progress("games", total=100) as progress:
            for game in games:
                progress.advance()
    """

    def __init__(self, unit: str, total: int | None = None) -> None:
        self._unit = unit
        self._total = total
        self._done = 0
        self._drawn_width = 0
        self._on_terminal = sys.stderr.isatty()
        self._started = monotonic()
        self._due = self._started + (QUIET_SECONDS if self._on_terminal else LOG_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        now = monotonic()
        if now < self._due:
            return
        elapsed = now - self._started
        if self._on_terminal:
            self._due = now + REDRAW_SECONDS
            self._draw(self._bar() + self._summary(elapsed))
        else:
            self._due = now + max(LOG_SECONDS, elapsed / 4)  # so that hours of work make a short log
            print(self._summary(elapsed), file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Erase the line, before printing something else. A later `advance` brings it back."""
        if self._drawn_width:
            self._draw("")

    def _draw(self, line: str) -> None:
        line = line[: shutil.get_terminal_size().columns - 1]  # one that wrapped could not be redrawn
        print(line.ljust(self._drawn_width), end="\r", file=sys.stderr, flush=True)
        self._drawn_width = len(line)

    def _bar(self) -> str:
        if not self._total:
            return ""
        filled = BAR_WIDTH * min(self._done, self._total) // self._total
        return f"[{'#' * filled:.<{BAR_WIDTH}}] "

    def _summary(self, elapsed: float) -> str:
        if not self._total or not self._done:
            return f"{self._done:,} {self._unit} in {_clock(elapsed)}"
        left = elapsed * max(self._total - self._done, 0) / self._done
        return f"{self._done:,} of {self._total:,} {self._unit}, {_clock(left)} left"


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
