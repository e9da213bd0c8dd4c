"""The program as compiled steps. They are a cache: it can be dropped at any moment with no visible effect."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable

from emu.applesoft.memory import PROGRAM, word
from emu.applesoft.tokens import LINE_HEADER, TOKENS, read_lines
from emu.interpreter.state import Place
from emu.interpreter.variables import Slot

Run = Callable[[], "Step | None"]  # returns where to jump, if anywhere
Evaluate = Callable[[], float]
Integer = Callable[[], int]  # returns a whole number, an address, or the address of a string's descriptor

_FAR_REACHING = TOKENS["ONERR"], TOKENS["USR"]  # either, anywhere, changes how other lines are compiled


class Priced:
    """Compiled code, with the cycles that it costs whatever the values, and the stack that it needs."""

    __slots__ = ("cost", "slots", "stack_needed")

    def __init__(self) -> None:
        self.cost = self.stack_needed = 0
        self.slots: list[Slot] = []

    def look_up(self, slot: Slot) -> Slot:
        """Add the search for a name to the cost, now and as it changes."""
        self.cost += slot.search_cost
        self.slots.append(slot)
        slot.users.append(self)
        return slot

    def release(self) -> None:
        for slot in self.slots:
            slot.users.remove(self)
        self.slots.clear()
        self.cost = self.stack_needed = 0


class Step(Priced):
    """One action of a statement. There is only one for a place, and it is compiled when first reached."""

    __slots__ = ("begins_statement", "end", "evaluate", "line", "next", "place", "run", "start", "then_part")

    begins_statement: bool
    line: int
    start: int  # of its statement
    then_part: int  # where its text starts if it is the first step after a THEN, and otherwise 0
    end: int  # the text pointer once the arguments have been read; 0 until compiled
    run: Run
    evaluate: Run  # the real work, if `run` only schedules it
    next: "Step"

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place


class Formula(Priced):
    """An expression on its own, such as the body of a DEF FN."""

    __slots__ = ("evaluate",)

    evaluate: Evaluate


class _Source:
    """A copy of the program's bytes, and which steps were compiled from each of its lines."""

    def __init__(self, ram: bytearray) -> None:
        self.pointer = ram[PROGRAM : PROGRAM + 2]
        first = last = word(ram, PROGRAM)
        while last < (following := word(ram, last)) < 0xFFFE:
            last = following
        self.start, self.stop = max(first - 1, 0), last + 2
        self.copy = ram[self.start : self.stop]
        lines = dict(read_lines(ram, first))
        self._links, self._lengths = list(lines), [len(line.body) for line in lines.values()]
        self._steps: defaultdict[int, list[Step]] = defaultdict(list)  # by the index of their line
        text = b"".join(line.body for line in lines.values())
        self.traps_errors, self.calls_usr = (token in text for token in _FAR_REACHING)

    def add(self, step: Step, pointer: int) -> None:
        self._steps[bisect_right(self._links, pointer + 1) - 1].append(step)

    def is_intact(self, ram: bytearray) -> bool:
        return ram.startswith(self.copy, self.start) and ram.startswith(self.pointer, PROGRAM)

    def take_change(self, ram: bytearray) -> list[Step] | None:
        """Take over a change within one line, and give up the steps that read it. None if more changed."""
        now = ram[self.start : self.stop]
        change = int.from_bytes(now, "little") ^ int.from_bytes(self.copy, "little")
        first, stop = (change & -change).bit_length() - 1 >> 3, change.bit_length() + 7 >> 3
        index = bisect_right(self._links, self.start + first - LINE_HEADER) - 1
        if (
            index < 0
            or not ram.startswith(self.pointer, PROGRAM)
            or self.start + stop > self._links[index] + LINE_HEADER + self._lengths[index]
            or not {0, *_FAR_REACHING}.isdisjoint(now[first:stop] + self.copy[first:stop])
        ):
            return None
        self.copy = now
        steps, beyond = self._steps[index], self.start + stop
        self._steps[index] = [step for step in steps if step.place.pointer >= beyond]
        return [step for step in steps if step.place.pointer < beyond]


class Code(dict[Place, Step]):
    """Machine code writes RAM unseen, so changes are found by comparing bytes, not by watching writes."""

    def __init__(self, ram: bytearray, compile_step: Callable[[Step], None]) -> None:
        super().__init__()
        self._ram = ram
        self._compile = compile_step
        self.formulas: dict[int, Formula] = {}
        self.is_stale = False
        self._source: _Source | None = None
        self._other_sources: list[tuple[int, bytearray]] = []  # mostly direct statements
        self._others: list[Step] = []

    def __missing__(self, place: Place) -> Step:
        step = self[place] = Step(place)
        self._reset(step)
        return step

    def _reset(self, step: Step) -> None:
        def compile_first() -> Step:
            self._compile(step)
            return step

        step.release()
        step.run, step.end = compile_first, 0

    def compiled(self, step: Step) -> Step:
        if not step.end:
            self._compile(step)
        return step

    @property
    def source(self) -> _Source:
        self._source = self._source or _Source(self._ram)
        return self._source

    def depend_on(self, start: int, end: int, step: Step | None = None) -> None:
        """Note that a step or formula was made from these bytes."""
        source = self.source
        if start < source.start or end > source.stop:
            self._other_sources.append((start, self._ram[start:end]))
            self._others += [step] if step else []
        elif step:
            source.add(step, start)

    def overlaps(self, start: int, end: int) -> bool:
        return self._source is not None and start < self._source.stop and end > self._source.start

    def notice_changes(self) -> bool:
        """Look for changes, and say whether `drop_stale` must be called before another step runs."""
        self.is_stale = self._source is not None and not self._source.is_intact(self._ram)
        for start, text in self._other_sources:
            self.is_stale |= not self._ram.startswith(text, start)
        return self.is_stale

    def drop_stale(self) -> None:
        if self._source and not self._source.is_intact(self._ram):
            changed = self._source.take_change(self._ram)
            if changed is None:
                self._source, changed = None, [step for step in self.values() if step.end]
            self._others += changed
        for step in self._others:
            self._reset(step)
        for formula in self.formulas.values():
            formula.release()
        self.formulas.clear()
        self._others, self._other_sources, self.is_stale = [], [], False
