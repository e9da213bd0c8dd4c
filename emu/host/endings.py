"""Turns SIGTERM and SIGHUP into an ordinary exit, so that `finally` blocks run and nothing is left behind."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def clean_endings() -> Iterator[None]:
    """Within the block, either signal raises SystemExit, with the status that a shell would report."""
    with ExitStack() as afterwards:
        for ending in ENDINGS:
            if signal.getsignal(ending) != signal.SIG_IGN:  # as it is under nohup
                with suppress(ValueError):  # only the main thread may set a handler
                    afterwards.callback(signal.signal, ending, signal.signal(ending, _exit))
        yield


def ignore_endings() -> None:
    """Let nothing cut the cleaning up short: a terminal that closes sends a second hangup."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)


def _exit(ending: int, _: object) -> None:
    ignore_endings()
    sys.exit(128 + ending)
