"""The parts of the interpreter that compiled code works on."""

from collections.abc import Callable, Mapping
from struct import Struct
from typing import NamedTuple

from emu.applesoft.memory import (
    CURRENT_LINE,
    DATA_POINTER,
    DIRECT_MODE,
    FREE_SPACE,
    HEAP,
    HIMEM,
    INPUT_BUFFER,
    LAST_NAME,
    PROGRAM,
    STATEMENT_STACK,
    STATEMENT_START,
    TEXT_POINTER,
    VARIABLES,
    forget_statement,
    set_word,
    word,
)
from emu.applesoft.numerals import format_number
from emu.applesoft.program import LineEntry
from emu.cpu.choosing import Cores
from emu.cpu.core import Registers, stop_at, stop_outside
from emu.engine import Device, Status
from emu.errors import Note, NoteKind, Remedy
from emu.hardware.bus import RAM_SIZE, Bus, BusState
from emu.hardware.keyboard import CTRL_C, STROBE
from emu.interpreter.costs import printing_cost
from emu.interpreter.screen import Screen
from emu.interpreter.stack import SavedStack, Stack
from emu.interpreter.state import Place, State, Task
from emu.interpreter.steps import Code, Formula, Step
from emu.interpreter.strings import Strings
from emu.interpreter.variables import Variables

BEFORE_THE_BUFFER, _END_OF_THE_BUFFER = INPUT_BUFFER - 1, INPUT_BUFFER + 0x100
_write_word, _write_name_and_address = Struct("<H").pack_into, Struct("<BBH").pack_into

NEXT_BYTE, THIS_BYTE = 0xB1, 0xB7  # (CHRGET, CHRGOT) which the ROM would have copied to the zero page
_STOPS_OF_A_BARE_MACHINE = stop_at([NEXT_BYTE, THIS_BYTE], stop_outside(range(RAM_SIZE)))


class Saved(NamedTuple):
    place: Place
    next_place: Place
    state: tuple[object, ...]
    stack: SavedStack


Moment = tuple[BusState, Saved]


class Runtime:
    def __init__(
        self,
        bus: Bus,
        compile_step: "Callable[[Runtime, Step], None]",
        entry_points: "Callable[[], Mapping[int, EntryPoint]]",
        cores: Callable[[], Cores],
    ) -> None:
        """Set up the parts. `entry_points` and `cores` are called for only when machine code runs."""
        self.bus = bus
        self.ram = bus.memory
        self.state = State()
        self.stack = Stack()
        self.line_entry = LineEntry()
        self.screen = Screen(bus, self.memory_changed)
        self.strings = Strings(bus, self.state)
        self.variables = Variables(bus, self.strings)
        self.code = Code(self.ram, lambda step: compile_step(self, step))
        self.entry_points = entry_points
        self.cores = cores
        self.attached: list[Device] = []
        self.devices: dict[int, Device] = {}  # by the address of each trap
        self.stops = _STOPS_OF_A_BARE_MACHINE  # where the 6502 must give control back
        self.step = self.code[Place(BEFORE_THE_BUFFER, DIRECT_MODE)]  # the last to begin; tasks belong to it
        self.next_step = self.step
        self.deadline = 0  # of this run
        self.pause = 0  # the statement loop gives way at this cycle
        self.later_tasks: list[Task] = []  # set aside while a task schedules its own
        self.usr_returns: tuple[Moment, ...] = ()  # when each USR of this expression returned
        self.usr_calls, self.most_usr_calls = 0, 0.0
        self.memory_may_have_changed = False  # so `memory_changed` is due before the next step or task

    def yield_now(self) -> None:
        """Have the statement loop give way after this step, so that something else can be seen to."""
        self.pause = 0

    def schedule(self, function: Callable[..., Status | None], *arguments: object) -> None:
        """Call `function(self, *arguments)` once all that this step or task has scheduled so far is done."""
        self.state.tasks.append(Task(function, arguments))
        self.pause = 0

    def then(self, function: Callable[..., None], *arguments: object) -> None:
        """Do as `schedule` does, but at once if there is nothing to wait for."""
        if self.state.tasks:
            self.schedule(function, *arguments)
        else:
            function(self, *arguments)

    def memory_changed(self) -> None:
        """Catch up after something may have overwritten the program, the variables or their pointers."""
        self.memory_may_have_changed = False
        if self.code.notice_changes():
            self.yield_now()
        self.variables.refresh()

    def catch_up(self) -> None:
        """Drop whatever was compiled from bytes that have changed. No step may be running."""
        if self.memory_may_have_changed:
            self.memory_changed()
        if self.code.is_stale:
            self.code.drop_stale()

    def wrote(self, start: int, end: int) -> None:
        """Do as `memory_changed` does, but quickly if these addresses hold nothing of Applesoft's."""
        if (
            start < _END_OF_THE_BUFFER
            or self.code.overlaps(start, end)
            or (start < word(self.ram, FREE_SPACE) and end > word(self.ram, VARIABLES))
        ):
            self.memory_changed()

    @property
    def is_interrupted(self) -> bool:
        return self.bus.keyboard.latch == CTRL_C | STROBE

    def search_start(self, target: int, line: int, pointer: int) -> int | None:
        """Start a jump's search at the next line if its target's high byte is greater. None is the top."""
        return self.ram.index(0, pointer) + 1 if target >> 8 > line >> 8 else None

    @property
    def line(self) -> int:
        """The current line's number. It is right in a task, and in a step after `publish`."""
        return word(self.ram, CURRENT_LINE)

    def publish(self, place: Place, line: int, text_pointer: int) -> None:
        """Write to the zero page what the original keeps there all the time, and we only when it is seen."""
        ram, variable = self.ram, self.state.last_variable
        _write_word(ram, CURRENT_LINE, line)
        _write_word(ram, TEXT_POINTER, text_pointer & 0xFFFF)
        name = self.variables.name_at(variable)
        _write_name_and_address(ram, LAST_NAME, name >> 8, name & 0xFF, variable & 0xFFFF)
        ram[STATEMENT_STACK] = self.stack.level & 0xFF
        if place.line < DIRECT_MODE:
            _write_word(ram, STATEMENT_START, place.pointer & 0xFFFF)

    def publish_step(self, text_pointer: int = 0) -> None:
        step = self.code.compiled(self.step)
        self.publish(step.place, step.line, text_pointer or step.end)

    def published_place(self) -> Place:
        """Say where the zero page says that the program is."""
        return Place(word(self.ram, TEXT_POINTER), self.line)

    def warn_inexact(self, reason: str) -> None:
        """Tell the user, once, of something that the interpreter cannot be exact about."""
        place = f"in line {self.step.line}, " if self.step.line < DIRECT_MODE else ""
        message = Note(place, reason, "; to be sure of the result, ", Remedy.TRY_A_ROM)
        self.bus.transcript.note(message, NoteKind.INEXACT, once=reason)

    def evaluate(self, formula: Formula, held: int = 0) -> float:
        """Evaluate a formula, while its caller holds so many bytes of the stack."""
        stack = self.stack
        stack.depth += held
        stack.require(formula.stack_needed)
        self.bus.cycles += formula.cost
        value = formula.evaluate()
        stack.depth -= held
        return value

    def spell(self, value: float) -> bytes:
        """Return a number's digits."""
        self.bus.cycles += printing_cost(value)
        if value:  # the original borrows this pointer's low byte
            self.state.last_variable = self.state.last_variable & 0xFF00 | 36
        return format_number(value).encode()

    def restore_data(self) -> None:
        set_word(self.ram, DATA_POINTER, word(self.ram, PROGRAM) - 1)

    def clear(self) -> None:
        """Forget the variables, the place in DATA and the stack, as CLEAR does."""
        set_word(self.ram, HEAP, word(self.ram, HIMEM))
        self.variables.clear()
        self.restore_data()
        self.empty_stack()

    def empty_stack(self) -> None:
        """Forget all open loops, GOSUBs and temporary strings. This also rules out CONT."""
        self.stack.empty()
        forget_statement(self.ram)

    def moment(self) -> Moment:
        return self.bus.snapshot(), self.snapshot()

    def snapshot(self) -> Saved:
        return Saved(self.step.place, self.next_step.place, self.state.snapshot(), self.stack.snapshot())

    def restore(self, saved: Saved) -> None:
        self.state.restore(saved.state)
        self.stack.restore(saved.stack)
        self.memory_changed()
        self.step, self.next_step = self.code[saved.place], self.code[saved.next_place]


class EntryPoint(NamedTuple):
    """What stands in for a routine in the ROM."""

    act: Callable[[Runtime, Registers], None]  # may schedule tasks
    result: Callable[[Runtime, Registers], Registers] | None = None  # called when they are done
    returns: bool = True
