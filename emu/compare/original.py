"""What a listing prints for a script of keys."""

import re
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from emu.engine import Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.progress import Progress
from emu.listing import Listing
from emu.machine import Machine

_ECHO = re.compile(r"\0([^\0\n]*)")  # Applesoft prints a zero before it reads each line
_VISIBLE = re.compile(r"[!-~]")


class Trial(NamedTuple):
    listing: Listing
    keys: str = ""
    seed: int | None = None
    max_seconds: float = 600
    rom: Path | None = None
    cpu: str | None = None


class Original(NamedTuple):
    stop: str
    text: str
    unechoed: str  # the same, with spaces for what INPUT echoed
    notes: list[str]
    lengths: list[tuple[int, int]]  # of the text so far, after the cycles of each second


def run_listing(trial: Trial) -> Original:
    machine = _started(trial)
    deadline = trial.max_seconds * CYCLES_PER_SECOND
    results = []
    with Progress("emulated seconds") as progress:
        while True:
            results.append(machine.run(min(1, (deadline - machine.cycles) / CYCLES_PER_SECOND)))
            if results[-1].stop != "limit" or deadline - machine.cycles < 1:
                break
            progress.advance()
    text, output = "".join(each.text for each in results), "".join(each.output for each in results)
    lengths = accumulate(len(each.text) for each in results)
    by_second = [(each.cycles, length) for each, length in zip(results, lengths, strict=True)]
    unechoed = _unechoed(text, output, trial.keys)
    return Original(results[-1].stop, text, unechoed, machine.take_notes(), by_second)


def line_that_prints(trial: Trial, original: Original, offset: int) -> int | None:
    """The number of the line that prints the character at an offset in the text, found by running again."""
    if offset >= len(original.text):
        return None
    machine = _started(trial)
    cycles = max((cycles for cycles, length in original.lengths if length <= offset), default=0)
    printed = len(machine.run(cycles / CYCLES_PER_SECOND).text) if cycles else 0
    deadline = machine.bus.cycles + 2 * CYCLES_PER_SECOND
    while machine.bus.cycles < deadline:
        position, status = machine.engine.position(), machine.engine.step(deadline)
        printed += len(machine.bus.transcript.take_output()[1])
        if printed > offset or status is not Status.RUNNING:
            return position.line if position else None
    return None


def _started(trial: Trial) -> Machine:
    machine = Machine(trial.rom, trial.cpu)
    machine.load(trial.listing._replace(notes=()))
    machine.start(trial.seed)
    machine.type(trial.keys)
    return machine


def _unechoed(text: str, output: str, keys: str) -> str:
    """`text` and `output` differ only in spaces and control characters, so the rest can be counted off."""
    typed = "".join(_VISIBLE.findall(keys.upper()))

    def hidden(echo: re.Match[str]) -> str:
        # A program may print a zero of its own.
        return _VISIBLE.sub("\x80", echo[0]) if "".join(_VISIBLE.findall(echo[1])) in typed else echo[0]

    marks = iter(re.findall(r"[!-~\x80]", _ECHO.sub(hidden, output)))
    return _VISIBLE.sub(lambda found: " " if next(marks, "") == "\x80" else found[0], text)
