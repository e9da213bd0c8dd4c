"""Plays a port that is a separate program. Each round it prints its pick, and then reads the human's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO

from emu import InputError
from emu.host.processes import started
from emu.porting.randomness import rnd_variables
from pyundercut.games import UNDERCUT, Move
from pyundercut.prices.screen import MOVE_KEYS

_LONGEST_LINE = 200
_ERROR_LINES_KEPT = 12
_GLANCE_SECONDS = 0.1
_PARTING_SECONDS = 0.5


@contextmanager
def running(
    command: Sequence[str], seed: int | None, timeout: float, share_rnd: bool
) -> Iterator["CommandPlayer"]:
    """Start the command for one game. It ends with the block, and so does all that it started."""
    with (
        rnd_variables(seed, UNDERCUT.rounds, share=share_rnd) as variables,
        started(command, {**variables, "PYTHONUNBUFFERED": "1"}, PIPE, PIPE, PIPE) as process,
    ):
        player = CommandPlayer(process, timeout)
        try:
            yield player
        finally:
            player.part()


class CommandPlayer:
    """Threads read the program's output, because Windows has no other way to give a pipe a time limit."""

    def __init__(self, process: Popen[bytes], timeout: float) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._input = process.stdin
        self._timeout = timeout
        self._picks: SimpleQueue[str] = SimpleQueue()
        self._errors: deque[str] = deque(maxlen=_ERROR_LINES_KEPT)
        self._readers = [
            _read_in_background(process.stdout, self._picks.put, most=UNDERCUT.rounds),
            _read_in_background(process.stderr, self._errors.append),
        ]

    def choose(self) -> Move:
        line = self._next_line().strip()
        if line not in MOVE_KEYS:
            raise self._failure(f"it printed {line!r:.60}, where a pick from 1 to 5 was due")
        return int(line)

    def observe(self, mine: Move, theirs: Move) -> None:
        with suppress(OSError):  # if it has gone, the next `choose` says so
            self._input.write(b"%d\n" % theirs)
            self._input.flush()

    def part(self) -> None:
        """End the program's input, and give it a moment to finish by itself."""
        with suppress(OSError):
            self._input.close()
        with suppress(TimeoutExpired):
            self._process.wait(_PARTING_SECONDS)

    def _next_line(self) -> str:
        deadline = monotonic() + self._timeout
        while monotonic() < deadline:
            with suppress(Empty):
                return self._picks.get(timeout=_GLANCE_SECONDS)
            if (status := self._process.poll()) is not None and not self._readers[0].is_alive():
                if not self._picks.empty():
                    continue
                self._readers[1].join(_PARTING_SECONDS)
                ending = f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
                raise self._failure(f"it {ending} before it printed a pick")
        raise self._failure(
            f"it printed no pick within {self._timeout:g} seconds (--timeout). "
            "It must print each pick on a line, and flush it, before it reads the human's"
        )

    def _failure(self, reason: str) -> InputError:
        errors = list(self._errors)
        return InputError("\n".join([f"{reason}. Its stderr ends:", *errors]) if errors else reason)


def _read_in_background(stream: IO[bytes], keep: Callable[[str], None], most: int | None = None) -> Thread:
    """Pass the first `most` lines that are not blank to `keep`, and discard any more."""

    def read() -> None:
        with stream:
            lines = iter(partial(stream.readline, _LONGEST_LINE), b"")
            for line in islice(filter(bytes.strip, lines), most):
                keep(line.decode("utf-8-sig", "replace").rstrip())
            deque(lines, maxlen=0)

    thread = Thread(target=read, daemon=True)
    thread.start()
    return thread
