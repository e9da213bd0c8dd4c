"""Shows on stderr how far long work has come."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 0.5
LOG_SECONDS = 5.0


class Progress:
    """A terminal gets a bar that is erased at the end, and a log gets a plain line every few seconds.

    Quick work shows nothing, and does not even import tqdm.

        with Progress("games", total=100) as progress:
            for game in games:
                progress.advance()
    """

    def __init__(self, unit: str, total: int | None = None) -> None:
        self._total = total
        self._words = (
            f"{{n:,}} of {total:,} {unit}, {{remaining}} left" if total else f"{{n:,}} {unit} in {{elapsed}}"
        )
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None
        self._on_terminal = bool(sys.stderr) and sys.stderr.isatty()
        self._started = monotonic()
        self._due = self._started + (QUIET_SECONDS if self._on_terminal else LOG_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, amount: int = 1) -> None:
        """Count so many more units as done."""
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif monotonic() >= self._due:
            if self._on_terminal:
                self._open_bar()
            else:
                self._log()

    def advance_to(self, done: int) -> None:
        self.advance(done - self._done)

    def clear(self) -> None:
        """Erase the bar, before printing something else. A later `advance` brings it back."""
        if self._bar is not None:
            self._bar.clear()

    def _open_bar(self) -> None:
        from shutil import get_terminal_size

        from tqdm import tqdm

        tqdm.monitor_interval = 0  # tqdm would start a thread, and workers may yet be forked
        columns, rows = get_terminal_size()  # unlike tqdm, this copes with a terminal that reports no size
        self._bar = tqdm(
            total=self._total,
            initial=self._done,
            bar_format="|{bar:20}| " + self._words if self._total else self._words,
            leave=False,
            miniters=1,
            ncols=columns - 1,
            nrows=rows,
        )

    def _log(self) -> None:
        from tqdm import tqdm

        elapsed = monotonic() - self._started
        self._due = monotonic() + max(LOG_SECONDS, elapsed / 4)  # so that hours of work make a short log
        line = tqdm.format_meter(self._done, self._total or 0, elapsed, bar_format=self._words)
        print(line, file=sys.stderr, flush=True)
