"""Plays a listing one turn at a time. A turn is an answer, and all that runs until the next question."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from emu.applesoft.memory import ARRAYS, FREE_SPACE, RND_SEED, VARIABLES, word
from emu.applesoft.model import Program, Site
from emu.applesoft.readout import VARIABLE_SIZE
from emu.engine import Status, Visit, Wait
from emu.hardware.bus import CYCLES_PER_SECOND, KEYBOARD
from emu.machine import Snapshot
from emu.porting.explore.formulas import FAILURES, Formula, formula
from emu.porting.explore.probes import Probe, Reading, probes_of
from emu.porting.subject import Subject, error_message

# How odd an answer is. A plain one has 0, and one that the listing refuses adds 1 to its script.
ODD = 100  # a careful person would not give it
ABSURD = 100_000  # no person would

_WAITS = {"INPUT": Wait.INPUT, "START GET": Wait.GET, "WAIT": Wait.WAIT}
_FIRST_READINGS = 60  # of a turn, which are the ones that its answer is likely to have caused
_READINGS_OF_A_SITE = 6  # in the rest of a turn
_TEXT_KEPT = 400  # characters
_IDLE_SECONDS = 20  # that a program which polls the keyboard is left to itself

# A unit of work is a few microseconds on a common computer. These are what things cost.
_WORK_OF_A_START, _WORK_OF_A_TURN = 300, 60
_WORK_OF_A_KEY = 8
_WORK_OF_A_READING = 2
_STATEMENTS_PER_WORK, _CHARACTERS_PER_WORK, _CYCLES_PER_WORK = 2, 4, 10_000

_State = tuple[bytearray, bytearray]  # the bytes of the simple variables; those of the arrays and RND's seed
Goal = tuple[int | Probe, int]  # a step from one address to the next, or a probe and one of its outcomes


class Answer(NamedTuple):
    keys: str  # none, to a program that polls the keyboard, means that no more will come
    oddness: int = 0


class Question(NamedTuple):
    address: int
    wait: Wait | None  # None where the program only polls the keyboard


@dataclass(eq=False, slots=True)
class Turn:
    """An answer and its results. With the turns before it, it is a game that can be played on from."""

    before: "Turn | None"  # None for what runs before the first question
    seed: int
    answer: Answer
    oddness: int = 0  # of all the answers so far
    length: int = 0  # of all the keys so far
    stop: Status = Status.WAITING
    question: Question | None = None  # the next, if one can be answered
    error: tuple[int, str] | None = None  # its line and its message
    text: str = ""  # the last that was printed
    was_refused: bool = False  # the same question is back, and nothing else has changed
    goals: tuple[Goal, ...] = ()
    snapshot: Snapshot | None = None
    is_packed: bool = False
    rank: tuple[int, ...] = ()  # of two turns that meet a goal, the lower makes the better script

    @property
    def grade(self) -> tuple[bool, bool, bool]:
        """The game's faults as a script, worst first. A port need not fail or hang where the listing does."""
        return self.stop in (Status.ERROR, Status.RUNNING), self.oddness >= ABSURD, self.oddness >= ODD

    def history(self) -> Iterator["Turn"]:
        """Yield this turn and those before it, the latest first."""
        turn: Turn | None = self
        while turn:
            yield turn
            turn = turn.before

    def answers_to(self, question: Question | None) -> bool:
        """Say whether this turn gave an answer to a question, and the listing took it."""
        return self.before is not None and self.before.question == question and not self.was_refused

    def answers(self) -> list[Answer]:
        return [turn.answer for turn in self.history()][-2::-1]

    def keep(self) -> None:
        """Compress the snapshots of this turn and those before it, so that thousands can be kept."""
        for turn in self.history():
            if turn.is_packed:
                break
            turn.is_packed = True
            turn.snapshot = turn.snapshot and _with_ram(turn.snapshot, partial(zlib.compress, level=1))


@dataclass
class Trace:
    """What was seen during a turn, which is not kept with it."""

    steps: Counter[tuple[int, int]] = field(default_factory=Counter)  # from one address to the next
    readings: list[Reading] = field(default_factory=list)


class Player:
    """Runs the machine for one turn at a time, and counts the work that this takes.

    It pauses before a statement that reads the keyboard, and does not let it wait. So a turn runs just as it
    does when all the keys are queued at the start, as a script's are. `Machine.is_polling` would tell of a
    PEEK at the keyboard only after it had found no key, so a PEEK's address is worked out beforehand.
    """

    def __init__(self, subject: Subject, program: Program) -> None:
        self.work = 0
        self.trace = Trace()  # of the last turn
        self.machine = subject.machine()
        self._subject, self._program = subject, program
        self._switched_on = self.machine.snapshot()
        self._at: Turn | None = None  # the turn that the machine has just played
        memory = self.machine.bus.memory
        self._probes = {at: found for at, site in program.items() if (found := probes_of(site, memory))}
        self._waits = {at: _WAITS[site.verb] for at, site in program.items() if site.verb in _WAITS}
        self._peeks = {at: peeks for at, site in program.items() if (peeks := _peeked(site, memory))}
        self._entry = program.first if subject.disks else None  # where another program would start
        self._watched = {self._entry, *self._probes, *self._waits, *self._peeks}

    def begin(self, seed: int) -> Turn:
        self.machine.restore(self._switched_on)
        self.machine.start(seed)
        self.work += _WORK_OF_A_START
        turn = self._run(Turn(None, seed, Answer("")), self._subject.max_seconds)
        turn.rank = *turn.grade, 0, 0
        return turn

    def go_to(self, turn: Turn) -> None:
        """Put the machine where it was after a turn."""
        if turn is not self._at and (snapshot := turn.snapshot):
            self.machine.restore(_with_ram(snapshot, zlib.decompress) if turn.is_packed else snapshot)
            self._at = turn

    def play(self, before: Turn, answer: Answer, seconds: float) -> Turn:
        """Answer a turn's question, and run for at most so many of the Apple's seconds."""
        self.go_to(before)
        earlier = self._state()
        self.machine.type(answer.keys)
        self.work += _WORK_OF_A_KEY * len(answer.keys)
        oddness, length = before.oddness + answer.oddness, before.length + len(answer.keys)
        turn = Turn(before, before.seed, answer, oddness, length)
        self._run(turn, seconds if answer.keys else _IDLE_SECONDS)
        if turn.question and turn.question == before.question:
            turn.was_refused = _is_unchanged(earlier, self._state(), answer.keys.count(",") + 1)
            turn.oddness += turn.was_refused
        turn.rank = *turn.grade, turn.oddness, turn.length
        return turn

    def _run(self, turn: Turn, seconds: float) -> Turn:
        machine, bus = self.machine, self.machine.bus
        asked = turn.before and turn.before.question
        is_last = bool(asked and not turn.answer.keys)
        trail, readings, text = [asked.address if asked else 0], list[Reading](), ""
        visit = self._visitor(turn, trail, readings, is_last)
        started, left = bus.cycles, self._subject.max_seconds * CYCLES_PER_SECOND - machine.cycles
        deadline = started + int(min(left, seconds * CYCLES_PER_SECOND))
        while True:
            status = machine.follow(visit, deadline - bus.cycles)
            text += bus.transcript.take_output()[1]
            if not (turn.question and turn.question.wait and self._subject.disks and self._reads_a_file()):
                break
            turn.question = None
        notes = machine.take_notes()
        if status is Status.ERROR:
            site = self._program.get(trail[-1])
            turn.error = site.line if site else 0, error_message(text, notes)
        elif status is Status.WAITING and not is_last:  # in machine code, say, which we could not foresee
            wait = machine.engine.waiting_for()
            turn.question = None if wait is Wait.PROMPT else Question(trail[-1], wait)
        has_paused = status is Status.RUNNING and (is_last or bus.cycles < deadline)
        turn.stop = Status.WAITING if has_paused else status
        turn.text = ((turn.before.text if turn.before else "") + text)[-_TEXT_KEPT:]
        turn.snapshot = machine.snapshot() if turn.question else None
        self._at, self.trace = turn, Trace(Counter(pairwise(trail)), readings)
        turn.goals = (*self.trace.steps, *dict.fromkeys([(each.probe, each.outcome) for each in readings]))
        self.work += _WORK_OF_A_TURN + len(trail) // _STATEMENTS_PER_WORK + len(text) // _CHARACTERS_PER_WORK
        self.work += _WORK_OF_A_READING * len(readings) + (bus.cycles - started) // _CYCLES_PER_WORK
        return turn

    def _visitor(self, turn: Turn, trail: list[int], readings: list[Reading], is_last: bool) -> Visit:
        """Make the function that fills in the trail and the readings, and pauses at the next question."""
        watched, visits, keyboard = self._watched, Counter[int](), self.machine.bus.keyboard

        def visit(address: int) -> bool:
            trail.append(address)
            if address not in watched:
                return False
            if address == self._entry and not self._program.fits(self.machine.program):
                trail.pop()
                return True  # it has run another program from a disk, which is not explored
            if probes := self._probes.get(address):
                if len(readings) < _FIRST_READINGS:
                    _read(probes, readings)
                elif visits[address] < _READINGS_OF_A_SITE:
                    visits[address] += 1
                    _read([probe for probe in probes if probe.is_open], readings)
            asks = address in self._waits or (address in self._peeks and self._polls(address))
            if asks and not (is_last or keyboard.has_key):
                turn.question = Question(address, self._waits.get(address))
            return turn.question is not None

        return visit

    def _reads_a_file(self) -> bool:
        """Try the coming INPUT or GET, and say whether it is answered with no key."""
        machine, before = self.machine, self.machine.snapshot()
        status = machine.engine.step(machine.bus.cycles + _IDLE_SECONDS * CYCLES_PER_SECOND)
        machine.restore(before)
        machine.bus.transcript.take_output()
        self.work += _WORK_OF_A_TURN
        return status is not Status.WAITING

    def _polls(self, address: int) -> bool:
        with suppress(*FAILURES):
            return any(int(peeked()) % 0x10000 == KEYBOARD for peeked in self._peeks[address])
        return False

    def _state(self) -> _State:
        memory = self.machine.bus.memory
        start, middle, end = (word(memory, pointer) for pointer in (VARIABLES, ARRAYS, FREE_SPACE))
        return memory[start:middle], memory[middle:end] + memory[RND_SEED : RND_SEED + 5]


def _peeked(site: Site, memory: bytearray) -> list[Formula]:
    return [each for call in site.calls("PEEK") if (each := formula(call.arguments[0], site, memory))]


def _read(probes: list[Probe], readings: list[Reading]) -> None:
    for probe in probes:
        try:
            left, right = probe.left(), probe.right()
        except FAILURES:
            continue
        if isinstance(left, str) == isinstance(right, str):
            readings.append(Reading(probe, left, right))


def _is_unchanged(earlier: _State, later: _State, answered: int) -> bool:
    """Say whether no more variables have changed than an answer itself sets."""
    if earlier[1] != later[1]:
        return False
    slots = (slice(at, at + VARIABLE_SIZE) for at in range(0, len(later[0]), VARIABLE_SIZE))
    return sum(earlier[0][slot] != later[0][slot] for slot in slots) <= answered


def _with_ram(snapshot: Snapshot, change: Callable[[bytes], bytes]) -> Snapshot:
    return snapshot._replace(bus=snapshot.bus._replace(ram=change(snapshot.bus.ram)))
