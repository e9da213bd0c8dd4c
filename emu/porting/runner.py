"""Runs a listing on a script, and records what it prints and why."""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple

from emu.applesoft import floats
from emu.applesoft.memory import PROGRAM_END, RND_SEED, word
from emu.engine import Status, Wait
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.listing import Listing
from emu.porting.compare.messages import Message, Printing, messages_of
from emu.porting.compare.templates import escaped, words_of
from emu.porting.explore.sites import Site, Sites
from emu.porting.randomness import stream
from emu.porting.script import RunError, Script
from emu.porting.subject import ERROR_MESSAGE, Subject, error_message

_BREAK = re.compile(r"\nBREAK IN \d+\Z")
_IDLE_SECONDS = 10  # of polling an empty keyboard in silence, after which a program counts as waiting
_MOST_DRAWS = 100  # by one statement; if none of them gives the new seed, the program has set its own


class ListingRun(NamedTuple):
    script: Script  # with a last Return, if it lacked one
    stop: Status
    text: str
    messages: list[Message]  # without the error or BREAK that ends the text
    last_line: int
    reached: list[int]
    unread: str
    draws: int | None  # of random numbers; None if the program seeds RND itself
    error: RunError | None
    notes: list[str]

    @property
    def ending(self) -> str:
        """Applesoft's own last words, which a port may print or leave out."""
        pattern = {Status.BREAK: _BREAK, Status.ERROR: ERROR_MESSAGE}.get(self.stop)
        return found[0] if pattern and (found := pattern.search(self.text)) else ""


def run_listing(
    subject: Subject, script: Script, each_second: Callable[[], None] = lambda: None
) -> ListingRun:
    script = script._replace(keys=script.keys.replace("\r\n", "\n").replace("\r", "\n"))
    recorder = _Recorder(subject, script)
    stop = recorder.follow(each_second)
    if stop is Status.WAITING and recorder.is_in_a_line and script.keys[-1:] not in ("", "\n"):
        # The port reads a last line that has no newline, so the listing must too.
        return run_listing(subject, script._replace(keys=script.keys + "\n"), each_second)
    return recorder.result(stop)


class _Recorder:
    def __init__(self, subject: Subject, script: Script) -> None:
        self._subject = subject
        self._script = script
        self._machine = subject.machine()
        self._machine.start(script.seed)
        self._machine.type(self._script.keys)
        self._bus = self._machine.bus
        self._bus.transcript.sources = self._sources = list[int]()
        self._own_sites = self._sites = Sites(subject.listing)
        self._site: Site = Site(0, 0, [], b"", 0)  # the one that is running
        self._addresses: set[int] = set()
        self._printings: list[Printing] = []
        self._passage = self._keys = 0
        self._stream, self._seed = stream(script.seed), self._bus.memory[RND_SEED : RND_SEED + 5]
        self._draws: int | None = 0

    @property
    def is_in_a_line(self) -> bool:
        return self._machine.engine.waiting_for() is Wait.INPUT

    def result(self, stop: Status) -> ListingRun:
        self._finish_statement()
        script, line, notes = self._script, self._site.line, self._machine.take_notes()
        text, unread = "".join(each.text for each in self._printings), script.keys[self._bus.keyboard.typed :]
        error = RunError(line, error_message(text, notes), script) if stop is Status.ERROR else None
        reached = self._own_sites.lines_at(self._addresses)
        run = ListingRun(script, stop, text, [], line, reached, unread, self._draws, error, notes)
        return run._replace(messages=self._messages(text.removesuffix(run.ending), stop))

    def follow(self, each_second: Callable[[], None]) -> Status:
        bus, keyboard, idle = self._bus, self._bus.keyboard, 0
        deadline = bus.cycles + round(self._subject.max_seconds * CYCLES_PER_SECOND)
        while bus.cycles < deadline and idle < _IDLE_SECONDS:
            polls, activity = keyboard.polls, (len(self._printings), keyboard.typed)
            status = self._machine.engine.follow(min(bus.cycles + CYCLES_PER_SECOND, deadline), self._visit)
            if status is not Status.RUNNING:
                return status
            is_quiet = activity == (len(self._printings), keyboard.typed) and not keyboard.has_key
            idle = idle + 1 if is_quiet and keyboard.polls > polls else 0
            each_second()
        return Status.WAITING if idle else Status.RUNNING

    def _visit(self, address: int) -> bool:
        self._finish_statement()
        if (
            address == self._sites.first
            and self._subject.disks
            and not self._sites.fits(self._machine.program)
        ):
            self._sites = Sites(Listing(tuple(self._machine.program)))  # it has run another from a disk
        if site := self._sites.get(address):
            self._passage += site.block != self._site.block or address <= self._site.address
            self._site, self._keys = site, self._bus.keyboard.typed
            if self._sites is self._own_sites:
                self._addresses.add(address)
        return False

    def _finish_statement(self) -> None:
        memory = self._bus.memory
        if self._draws is not None and not memory.startswith(self._seed, RND_SEED):
            self._seed = memory[RND_SEED : RND_SEED + 5]
            seed, coming = (
                floats.load(self._seed),
                enumerate(islice(self._stream, _MOST_DRAWS), self._draws + 1),
            )
            self._draws = next((draws for draws, value in coming if value == seed), None)
        if self._sources:
            output, text = self._bus.transcript.take_output()
            self._printings.append(
                Printing(self._site, output, text, self._sources[:], self._passage, self._keys, self._draws)
            )
            self._sources.clear()

    def _messages(self, text: str, stop: Status) -> list[Message]:
        literals = (literal for site in self._sites.values() for literal in site.literals())
        vocabulary = set(words_of(escaped(" ".join(literals)))) - set(words_of(escaped(self._script.keys)))
        messages = messages_of(self._printings, text, word(self._bus.memory, PROGRAM_END), vocabulary)
        questions = [
            following.is_echo or following.printing.keys > message.printing.keys
            for message, following in pairwise(messages)
        ]
        return [
            message._replace(is_question=is_question and not message.is_echo)
            for message, is_question in zip(messages, [*questions, stop is Status.WAITING], strict=False)
        ]
