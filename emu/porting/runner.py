"""Runs a listing on a script, and records what each statement prints and draws."""

import re
from array import array
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from emu.applesoft.memory import PROGRAM_END, word
from emu.applesoft.model import END, Program, Site, Way
from emu.engine import Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.porting.script import RunError, Script
from emu.porting.subject import ERROR_MESSAGE, Subject, error_message

_BREAK = re.compile(r"\nBREAK IN \d+\Z")
_IDLE_SECONDS = 10  # of polling an empty keyboard in silence, after which a program counts as waiting


class Printing(NamedTuple):
    """What one statement printed, and how far the run had got."""

    site: Site
    output: str  # as sent
    text: str  # as laid out
    sources: list[int]  # the address that each character of `output` came from, or 0
    passage: int  # the same for statements that ran together, with no branch between them
    keys: int  # how many had been read when it began
    draws: int  # how many random numbers had been drawn when it ended
    step: int  # its place in the run's trail


class Draw(NamedTuple):
    number: float
    line: int


class ListingRun(NamedTuple):
    script: Script  # with a last Return, if it lacked one
    stop: Status
    text: str
    printings: list[Printing]
    strings: str  # all that the program has in quotes or in DATA
    program_end: int
    last_line: int
    reached: list[int]
    unread: str
    draws: list[Draw]
    error: RunError | None
    notes: list[str]
    trail: "array[int]"  # the address of each statement that ran; 1 for those of a program from a disk
    readers: dict[int, int]  # for each place in the keys where a statement began to read, its address
    title: str  # the screen when the first key was wanted
    placers: dict[int, str]  # the VTABs and HTABs, by their addresses

    @property
    def ending(self) -> str:
        """The error or BREAK message that Applesoft printed last, which a port may leave out."""
        pattern = {Status.BREAK: _BREAK, Status.ERROR: ERROR_MESSAGE}.get(self.stop)
        return found[0] if pattern and (found := pattern.search(self.text)) else ""

    @property
    def ways(self) -> set[Way]:
        return set(pairwise([*self.trail, *[END] * (self.stop is Status.END)]))


def run_listing(
    subject: Subject, script: Script, each_second: Callable[[], None] = lambda: None
) -> ListingRun:
    """Run a listing until it ends, wants a key that the script lacks, or has used up its time."""
    script = script._replace(keys=re.sub(r"\r\n?", "\n", script.keys))
    recorder = _Recorder(subject, script)
    stop = recorder.follow(each_second)
    if stop is Status.WAITING and recorder.machine.wants_a_line and script.keys[-1:] not in ("", "\n"):
        # The port reads a last line that has no newline, so the listing must too.
        return run_listing(subject, script._replace(keys=script.keys + "\n"), each_second)
    return recorder.result(stop)


class _Recorder:
    def __init__(self, subject: Subject, script: Script) -> None:
        self._subject, self._script = subject, script
        self.machine, draws = subject.started(script)
        draws.listener = lambda number: self._draws.append(Draw(number, self._site.line))
        self._bus = self.machine.bus
        self._bus.transcript.sources = self._sources = list[int]()
        self._own_program = self._program = subject.program
        self._site: Site = Site(0, 0, [], b"", 0)  # the one that is running
        self._trail, self._readers = array("H"), dict[int, int]()
        self._printings: list[Printing] = []
        self._draws: list[Draw] = []
        self._passage = self._keys = 0
        self._title = ""

    def follow(self, each_second: Callable[[], None]) -> Status:
        bus, idle = self._bus, 0
        deadline = bus.cycles + round(self._subject.max_seconds * CYCLES_PER_SECOND)
        while bus.cycles < deadline and idle < _IDLE_SECONDS:
            printed = len(self._printings)
            status = self.machine.follow(self._visit, min(CYCLES_PER_SECOND, deadline - bus.cycles))
            if status is not Status.RUNNING:
                return status
            idle = idle + 1 if self.machine.is_polling and printed == len(self._printings) else 0
            each_second()
        return Status.WAITING if idle else Status.RUNNING

    def result(self, stop: Status) -> ListingRun:
        self._finish_statement()
        script, line, notes = self._script, self._site.line, self.machine.take_notes()
        text = "".join(each.text for each in self._printings)
        return ListingRun(
            script,
            stop,
            text,
            self._printings,
            " ".join(literal for site in self._program.values() for literal in site.literals()),
            word(self._bus.memory, PROGRAM_END),
            line,
            self._own_program.lines_at(set(self._trail)),
            script.keys[self._bus.keyboard.typed :],
            self._draws,
            RunError(line, error_message(text, notes), script) if stop is Status.ERROR else None,
            notes,
            self._trail,
            self._readers,
            self._title or "\n".join(self.machine.screen) * (stop is Status.WAITING),
            {at: site.verb for at, site in self._own_program.items() if site.verb in ("VTAB", "HTAB")},
        )

    def _visit(self, address: int) -> bool:
        if self._sources or self._keys != self._bus.keyboard.typed:
            self._finish_statement()
        if address == Program.first and self._subject.disks and not self._program.fits(self.machine.program):
            self._program = Program(self.machine.program)  # it has run another from a disk
        if site := self._program.get(address):
            self._passage += site.block != self._site.block or address <= self._site.address
            self._site = site
        self._trail.append(address if self._program is self._own_program else 1)
        return False

    def _finish_statement(self) -> None:
        if self._sources:
            output, text = self._bus.transcript.take_output()
            progress = self._passage, self._keys, len(self._draws), len(self._trail) - 1
            self._printings.append(Printing(self._site, output, text, self._sources[:], *progress))
            self._sources.clear()
        if self._keys != self._bus.keyboard.typed:
            self._title = self._title or "\n".join(self.machine.screen)
            self._readers[self._keys], self._keys = self._site.address, self._bus.keyboard.typed
