"""Gives a port its input a line at a time, as a person would.

Many ports lose whatever arrives early, as Node's `question` and a new `Scanner` in Java do.
"""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic

_LINE = re.compile(rb"[^\n]{1,2048}\n?|\n")  # which always fits in an empty pipe
_FIRST_GLANCE, _LONGEST_GLANCE = 0.0002, 0.004  # seconds
_PATIENCE = 0.05  # seconds, for a port that has read a line to print something
_SILENCES = 2  # in a row, after which a port is taken to read all its input first


@contextmanager
def fed(keys: bytes, printed: Callable[[], int]) -> Iterator[int]:
    """Yield a pipe for a port to read the keys from. `printed` says how much it has printed so far."""
    reader, writer = os.pipe()
    stop = Event()
    thread = Thread(target=_feed, args=(keys, reader, writer, printed, stop), daemon=True)
    thread.start()
    try:
        yield reader
    finally:
        stop.set()
        if sys.platform != "win32":  # there, only closing the pipe ends the thread's wait
            thread.join()
        os.close(reader)
        thread.join()


def _feed(keys: bytes, reader: int, writer: int, printed: Callable[[], int], stop: Event) -> None:
    def wait(is_over: Callable[[], bool]) -> None:
        glance = _FIRST_GLANCE
        while not (stop.wait(glance) or is_over()):
            glance = min(glance * 1.5, _LONGEST_GLANCE)

    silences = 0
    with suppress(OSError), os.fdopen(writer, "wb", buffering=0) as pipe:
        for line in _LINE.findall(keys):
            if stop.is_set():
                break
            size = printed()
            pipe.write(line)
            wait(lambda: _is_empty(reader, writer))
            deadline = monotonic() + _PATIENCE * (silences < _SILENCES)
            wait(lambda: printed() > size or monotonic() > deadline)  # noqa: B023 (it is used at once)
            silences = 0 if printed() > size else silences + 1


if sys.platform == "win32":

    def _is_empty(reader: int, writer: int) -> bool:
        os.fsync(writer)  # which waits until all has been read
        return True

else:
    import fcntl
    import termios

    def _is_empty(reader: int, writer: int) -> bool:
        return not any(fcntl.ioctl(reader, termios.FIONREAD, bytes(4)))
