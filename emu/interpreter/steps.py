"""The program as compiled steps. They are a cache: it can be dropped at any moment with no visible effect."""

from collections.abc import Callable

from emu.applesoft.memory import PROGRAM, word
from emu.applesoft.tokens import TOKENS, read_lines
from emu.interpreter.state import Place
from emu.interpreter.variables import Slot

Run = Callable[[], "Step | None"]  # returns where to jump, if anywhere
Evaluate = Callable[[], float]
Integer = Callable[[], int]  # returns a whole number, an address, or the address of a string's descriptor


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


class Code(dict[Place, Step]):
    """Machine code writes RAM unseen, so changes are found by comparing bytes, not by watching writes."""

    def __init__(self, ram: bytearray, compile_step: Callable[[Step], None]) -> None:
        super().__init__()
        self._ram = ram
        self._compile = compile_step
        self.formulas: dict[int, Formula] = {}
        self.is_stale = False
        self._program = range(0)
        self._program_text = b""
        self._program_sources: list[tuple[int, bytearray]] = []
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

    def depend_on(self, start: int, end: int, step: Step | None = None) -> None:
        """Note that a step or formula was made from these bytes."""
        ram = self._ram
        if not self._program_sources:
            first = last = word(ram, PROGRAM)
            while last < (following := word(ram, last)) < 0xFFFE:
                last = following
            self._program = range(max(first - 1, 0), last + 2)
            self._program_text = b"".join(line.body for _, line in read_lines(ram, first))
            self._program_sources = [
                (PROGRAM, ram[PROGRAM : PROGRAM + 2]),
                (self._program.start, ram[self._program.start : self._program.stop]),
            ]
        if start not in self._program or end - 1 not in self._program:
            self._other_sources.append((start, ram[start:end]))
            self._others += [step] if step else []

    def mentions(self, keyword: str) -> bool:
        return TOKENS[keyword] in self._program_text

    def overlaps(self, start: int, end: int) -> bool:
        return start < self._program.stop and end > self._program.start

    def _intact(self, sources: list[tuple[int, bytearray]]) -> bool:
        return all(self._ram.startswith(source, start) for start, source in sources)

    def notice_changes(self) -> bool:
        """Look for changes, and say whether `drop_stale` must be called before another step runs."""
        self.is_stale = not (self._intact(self._program_sources) and self._intact(self._other_sources))
        return self.is_stale

    def drop_stale(self) -> None:
        if not self._intact(self._program_sources):
            self._program_sources = []
            self._others = [step for step in self.values() if step.end]
        for step in self._others:
            self._reset(step)
        for formula in self.formulas.values():
            formula.release()
        self.formulas.clear()
        self._others, self._other_sources, self.is_stale = [], [], False
