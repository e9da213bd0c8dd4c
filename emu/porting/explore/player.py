"""Plays a listing one turn at a time, and counts the work that this takes."""

import zlib
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from math import inf

from emu.applesoft import floats
from emu.applesoft.functions import rnd
from emu.applesoft.liveness import live_names
from emu.applesoft.memory import DATA_POINTER, RND_SEED, word
from emu.applesoft.model import END, Site
from emu.applesoft.names import kind_of
from emu.applesoft.reach import Reach
from emu.applesoft.readout import Array, array_headers, value_at, variable_slots
from emu.engine import Status, Visit, Wait
from emu.hardware.bus import CYCLES_PER_SECOND, KEYBOARD
from emu.machine import Snapshot
from emu.porting.explore.probes import Probe, Reading, probes_of
from emu.porting.explore.turns import Answer, Chosen, Goal, Question, Trace, Turn, with_ram
from emu.porting.formulas import APPLESOFT, FAILURES, QUICK, Formula, Formulas
from emu.porting.subject import Subject, error_message

_WAITS = {"INPUT": Wait.INPUT, "START GET": Wait.GET, "WAIT": Wait.WAIT}
_FIRST_READINGS = 60  # of a turn, which are the ones that its answer is likely to have caused
_READINGS_OF_A_SITE = 6  # in the rest of a turn
_ANSWERS_TOLD_APART = 4  # an answer should differ from so many before it
_LOADED_IN_A_TURN, _MOST_CHOSEN = 12, 300  # draws; a program may draw until it gets another number
_TEXT_KEPT, _WORDS_KEPT = 400, 1000  # characters
_SPARE_SECONDS, _ENDLESS_SECONDS = 2, 30
_IDLE_SECONDS = 20  # that a program which polls the keyboard is left to itself

# A unit of work is a few microseconds on a common computer. These are what things cost.
_WORK_OF_A_TURN = 60
_WORK_OF_A_KEY = 8
_WORK_OF_A_READING = 2
_STATEMENTS_PER_WORK, _CHARACTERS_PER_WORK, _CYCLES_PER_WORK = 2, 4, 10_000


class Player:
    """Runs the machine from one question to the next.

    It pauses before a statement that reads the keyboard, and does not let it wait. So a turn runs just as it
    does when all the keys are queued at the start, as a script's are. `Machine.is_polling` would tell of a
    PEEK at the keyboard only after it had found no key, so a PEEK's address is worked out beforehand.
    """

    def __init__(self, subject: Subject, reach: Reach) -> None:
        program, self._live = reach.program, live_names(reach)
        self.work = 0
        self.trace = Trace()  # of the last turn
        self.machine = subject.machine()
        self._subject, self._program = subject, program
        self.loaded: dict[int, float] = {}  # the number that the statement at each address is to draw
        self.patch: tuple[int, bytes] | None = None  # makes a mutant of the program; nothing is then probed
        self._draws = self.machine.control_draws()
        self._switched_on = self.machine.snapshot()
        self._started: dict[int, Snapshot] = {}  # by the length of the seed, which is typed
        self._at: Turn | None = None  # the turn that the machine has just played
        formulas, exact = (
            Formulas(program, self._draws, self.machine.bus.memory, it) for it in (QUICK, APPLESOFT)
        )
        self.drawing = {at: count for at, site in program.items() if (count := formulas.draws_of(site))}
        self._probes = {
            at: found for at, site in program.items() if (found := probes_of(site, formulas, exact))
        }
        self._waits = {at: _WAITS[site.verb] for at, site in program.items() if site.verb in _WAITS}
        self._peeks = {at: peeks for at, site in program.items() if (peeks := _peeked(site, formulas))}
        self._entry = program.first if subject.disks else None  # where another program would start
        self._watched = {self._entry, *self._probes, *self._waits, *self._peeks, *self.drawing}

    def begin(self, seed: int, chosen: Chosen | None = None, seconds: float = inf) -> Turn:
        if len(str(seed)) not in self._started:
            self.machine.restore(self._switched_on)
            self.machine.start(seed)
            self._started[len(str(seed))] = self.machine.snapshot()
        self._restore(self._started[len(str(seed))])
        floats.store(self.machine.bus.memory, RND_SEED, rnd(0.0, -float(seed)))
        turn = self._run(Turn(None, seed, Answer(""), chosen=chosen or {}), seconds)
        turn.rank = *turn.grade, 0, len(turn.chosen)
        return turn

    def replay(self, before: Turn | None, like: Turn, chosen: Chosen) -> Turn:
        """Give the answer of another turn, and run for not much longer than that took."""
        seconds = _ENDLESS_SECONDS if like.stop is Status.RUNNING else 2 * like.seconds + _SPARE_SECONDS
        return (
            self.play(before, like.answer, seconds, chosen)
            if before
            else self.begin(like.seed, chosen, seconds)
        )

    def mutate(self, patch: tuple[int, bytes] | None) -> None:
        if patch != self.patch:
            self.patch, self._at = patch, None

    def _restore(self, snapshot: Snapshot) -> None:
        if self.patch:
            at, text = self.patch
            snapshot = with_ram(snapshot, lambda ram: ram[:at] + text + ram[at + len(text) :])
        self.machine.restore(snapshot)

    def go_to(self, turn: Turn) -> None:
        """Put the machine where it was after a turn."""
        if turn is not self._at and (snapshot := turn.snapshot):
            self._restore(with_ram(snapshot, zlib.decompress) if turn.is_packed else snapshot)
            self._at = turn

    def play(self, before: Turn, answer: Answer, seconds: float, chosen: Chosen | None = None) -> Turn:
        """Answer a turn's question, and run for at most so many of the Apple's seconds."""
        self.go_to(before)
        self.machine.type(answer.keys)
        self.work += _WORK_OF_A_KEY * len(answer.keys)
        oddness, length = before.oddness + answer.oddness, before.length + len(answer.keys)
        turn = Turn(before, before.seed, answer, oddness, length, chosen or before.chosen)
        self._run(turn, seconds if answer.keys else _IDLE_SECONDS)
        turn.was_refused = turn.question is not None and turn.state == before.state
        turn.oddness += turn.was_refused
        turn.goals += () if self.patch or turn.was_refused else tuple(_told_apart(turn))
        turn.rank = *turn.grade, turn.oddness, turn.length + len(turn.chosen)
        return turn

    def _run(self, turn: Turn, seconds: float) -> Turn:
        machine, bus = self.machine, self.machine.bus
        asked = turn.before and turn.before.question
        is_last = bool(asked and not turn.answer.keys)
        trail, readings, text = [asked.address if asked else 0], list[Reading](), ""
        self._draws.chosen, first, drawers = dict(turn.chosen), self._draws.count + 1, list[int]()
        self._draws.listener = lambda _: drawers.append(trail[-1])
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
        if turn.question:
            turn.snapshot, turn.state = machine.snapshot(), self._state(turn.question)
        turn.draws, turn.drawers = range(first, first + len(drawers)), array("H", drawers)
        turn.chosen = {at: number for at, number in self._draws.chosen.items() if at < turn.draws.stop}
        words = "".join(text.split())
        turn.seconds, turn.said = (
            (bus.cycles - started) / CYCLES_PER_SECOND,
            (words[:_WORDS_KEPT], hash(words)),
        )
        self._at, self.trace = (
            turn,
            Trace(Counter(pairwise(trail + [END] * (status is Status.END))), readings),
        )
        outcomes = [(each.probe, each.outcome) for each in readings if each.outcome is not None]
        turn.goals = (*self.trace.steps, *dict.fromkeys(outcomes))
        self.work += _WORK_OF_A_TURN + len(trail) // _STATEMENTS_PER_WORK + len(text) // _CHARACTERS_PER_WORK
        self.work += _WORK_OF_A_READING * len(readings) + (bus.cycles - started) // _CYCLES_PER_WORK
        return turn

    def _visitor(self, turn: Turn, trail: list[int], readings: list[Reading], is_last: bool) -> Visit:
        """Make the function that fills in the trail and the readings, and pauses at the next question."""
        watched, visits, keyboard = self._watched, Counter[int](), self.machine.bus.keyboard
        probed = {} if self.patch else self._probes
        most_chosen = min(len(turn.chosen) + _LOADED_IN_A_TURN, _MOST_CHOSEN)

        def visit(address: int) -> bool:
            trail.append(address)
            if address not in watched:
                return False
            if address == self._entry and not self._program.fits(self.machine.program):
                trail.pop()
                return True  # it has run another program from a disk, which is not explored
            if address in self.loaded and len(self._draws.chosen) < most_chosen:
                places = range(self._draws.count + 1, self._draws.count + 1 + self.drawing[address])
                self._draws.chosen |= dict.fromkeys(places, self.loaded[address])
            if probes := probed.get(address):
                if len(readings) < _FIRST_READINGS:
                    _read([probe for probe in probes if not probe.is_spent], readings)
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

    def _state(self, question: Question) -> int:
        """Hash all that the rest of a game may depend on, from a question that the machine has come to."""
        memory, live = self.machine.bus.memory, self._live[question.address]
        slots = ((key, at) for key, at in variable_slots(memory) if (key, False) in live)
        values = frozenset((key, value) for key, at in slots if (value := value_at(memory, at, kind_of(key))))
        arrays = [Array(memory, header) for header in array_headers(memory) if (header.key, True) in live]
        contents = (tuple(each) if each.name.endswith("$") else each.data for each in arrays)
        loops = (frame[2:] or frame for frame in self.machine.engine.frames())
        return hash((question, values, *contents, *loops, word(memory, DATA_POINTER), self._draws.count))


def _peeked(site: Site, formulas: Formulas) -> list[Formula]:
    return [each for call in site.calls("PEEK") if (each := formulas.of(call.arguments[0], site))]


def _told_apart(turn: Turn) -> Iterator[Goal]:
    """Yield a goal for each recent question that got another answer, since a port might mix the two up."""
    recent = [
        (it.before.question, it.answer.keys)
        for it in islice(turn.history(), _ANSWERS_TOLD_APART + 1)
        if it.before
    ]
    (question, keys), items = recent[0], recent[0][1].strip().split(",")
    if question and question.wait is Wait.INPUT:
        yield from [(question, 0)] * (len(set(items)) == len(items) > 1)
        yield from ((question, other.address) for other, its in recent[1:] if other and its != keys)


def _read(probes: list[Probe], readings: list[Reading]) -> None:
    for probe in probes:
        try:
            readings.append(probe.read())
        except FAILURES:
            continue
