"""Runs a listing on a script, and records what each statement prints."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from emu.applesoft import floats
from emu.applesoft.memory import PROGRAM_END, RND_SEED, word
from emu.applesoft.model import Program, Site
from emu.engine import Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.porting.randomness import stream
from emu.porting.script import RunError, Script
from emu.porting.subject import ERROR_MESSAGE, Subject, error_message

_BREAK = re.compile(r"\nBREAK IN \d+\Z")
_SEED_BYTES = slice(RND_SEED, RND_SEED + 5)
_IDLE_SECONDS = 10  # of polling an empty keyboard in silence, after which a program counts as waiting
_MOST_DRAWS = 100  # by one statement; if none of them gives the new seed, the program has set its own


class Printing(NamedTuple):
    """What one statement printed, and how far the run had got."""

    site: Site
    output: str  # as sent
    text: str  # as laid out
    sources: list[int]  # the address that each character of `output` came from, or 0
    passage: int  # the same for statements that ran together, with no branch between them
    keys: int  # how many had been read when it began
    draws: int | None  # how many random numbers had been drawn when it ended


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
    draws: int | None  # of random numbers; None if the program seeds RND itself
    error: RunError | None
    notes: list[str]

    @property
    def ending(self) -> str:
        """The error or BREAK message that Applesoft printed last, which a port may leave out."""
        pattern = {Status.BREAK: _BREAK, Status.ERROR: ERROR_MESSAGE}.get(self.stop)
        return found[0] if pattern and (found := pattern.search(self.text)) else ""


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
        self.machine = subject.machine()
        self.machine.start(script.seed)
        self.machine.type(script.keys)
        self._bus = self.machine.bus
        self._bus.transcript.sources = self._sources = list[int]()
        self._own_program = self._program = Program(subject.listing.lines)
        self._site = Site(0, 0, [], b"", 0)  # the one that is running
        self._addresses: set[int] = set()
        self._printings: list[Printing] = []
        self._passage = self._keys = 0
        self._stream, self._seed = stream(script.seed), self._bus.memory[_SEED_BYTES]
        self._draws: int | None = 0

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
        strings = " ".join(literal for site in self._program.values() for literal in site.literals())
        end, unread = word(self._bus.memory, PROGRAM_END), script.keys[self._bus.keyboard.typed :]
        error = RunError(line, error_message(text, notes), script) if stop is Status.ERROR else None
        reached = self._own_program.lines_at(self._addresses)
        printings, draws = self._printings, self._draws
        return ListingRun(
            script, stop, text, printings, strings, end, line, reached, unread, draws, error, notes
        )

    def _visit(self, address: int) -> bool:
        self._finish_statement()
        if address == Program.first and self._subject.disks and not self._program.fits(self.machine.program):
            self._program = Program(self.machine.program)  # it has run another from a disk
        if site := self._program.get(address):
            self._passage += site.block != self._site.block or address <= self._site.address
            self._site, self._keys = site, self._bus.keyboard.typed
            if self._program is self._own_program:
                self._addresses.add(address)
        return False

    def _finish_statement(self) -> None:
        if self._draws is not None and not self._bus.memory.startswith(self._seed, RND_SEED):
            self._seed = self._bus.memory[_SEED_BYTES]
            last = floats.load(self._seed)
            coming = enumerate(islice(self._stream, _MOST_DRAWS), self._draws + 1)
            self._draws = next((draws for draws, value in coming if value == last), None)
        if self._sources:
            output, text = self._bus.transcript.take_output()
            self._printings.append(
                Printing(self._site, output, text, self._sources[:], self._passage, self._keys, self._draws)
            )
            self._sources.clear()
