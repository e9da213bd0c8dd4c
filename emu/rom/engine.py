"""The Engine that runs the ROM, and types at its prompt as a person would."""

from collections.abc import Callable
from typing import NamedTuple

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    AUTO_RUN,
    CURRENT_LINE,
    DIRECT_MODE,
    EMPTY_STACK,
    PROGRAM,
    SCREEN_OUTPUT,
    STACK_PAGE,
    STATEMENT_STACK,
    STATEMENT_START,
    TEXT_POINTER,
    forget_statement,
    reset_hooks,
    word,
)
from emu.applesoft.tokens import LINE_HEADER, read_lines
from emu.cpu import make_cpu
from emu.cpu.core import Halt, Registers, stop_at, stop_outside
from emu.engine import (
    Device,
    OpenGosub,
    OpenLoop,
    Position,
    Status,
    Visit,
    Wait,
    follow_by_steps,
    keeps_lower_case,
    type_own_keys,
)
from emu.errors import InputError, Note, NoteKind
from emu.hardware.bus import Bus
from emu.rom import landmarks
from emu.rom.landmarks import KEY_WAIT_HAS_READ, RAISING_CASE, RUN, STATEMENT, THEN_TAKEN, WAIT_HAS_READ
from emu.rom.stack import read_frames
from emu.rom.waiting import skip_laps, wants_key
from emu.rom.watcher import Phase, Watcher, WatcherState

_RESET_HOOK = slice(1010, 1013)  # where RESET goes, and a check byte without which it wipes the program
_TRAP_CYCLES = 6  # so that a device that leads back to itself still reaches a deadline
_WAIT_OVER = stop_outside(landmarks.WAIT_LOOP)


class _Snapshot(NamedTuple):
    registers: Registers
    watcher: WatcherState
    at_goal: bool


class RomEngine:
    def __init__(self, bus: Bus, cpu_name: str | None = None) -> None:
        self._bus = bus
        self._cpu = make_cpu(bus, cpu_name, onlookers=[*landmarks.CTRL_C_CHECK, *landmarks.CTRL_S_CHECK])
        self._devices: list[Device] = []
        self._watcher = Watcher(bus, self._devices)
        self._traps: dict[int, Callable[[Registers], Registers | None]] = {RAISING_CASE: self._keep_case}
        self._set_stops()
        self._goal_reached: int | None = None  # the cycle at which a goal last gave control back
        self.reset()
        if self._watcher.phase is not Phase.PROMPT:
            reasons = [
                *bus.transcript.take_notes(),
                "it did not reach Applesoft's prompt, so it cannot be used",
            ]
            raise InputError("; ".join(reasons))
        self._usual_reset_hook = bytes(bus.memory[_RESET_HOOK])
        bus.transcript.take_output()

    def start(self, seed: int | None) -> None:
        memory = self._bus.memory
        memory[AUTO_RUN], memory[_RESET_HOOK] = 0, self._usual_reset_hook  # two ways to lock out a typist
        for device in self._devices:
            device.connect()
        commands = "HOME:RUN\n" if seed is None else f"X=RND(-{seed})\nHOME:RUN\n"
        if self._watcher.phase is Phase.PROMPT and self._reaches(RUN, commands):
            return
        self.reset()
        if not self._reaches(RUN, commands):
            raise InputError("RUN no longer works on this machine, even after RESET; start a new one")

    def run(self, deadline: int) -> Status:
        return self._run_to((), deadline)

    def step(self, deadline: int, into_then: bool = False) -> Status:
        return self._run_to((STATEMENT, THEN_TAKEN) if into_then else (STATEMENT,), deadline)

    def follow(self, deadline: int, visit: Visit) -> Status:
        return follow_by_steps(self, self._bus, deadline, visit)

    def waiting_for(self) -> Wait:
        memory, registers = self._bus.memory, self._cpu.registers
        if self._watcher.phase is not Phase.RUNNING:
            return Wait.PROMPT
        if registers.pc == WAIT_HAS_READ:
            return Wait.WAIT
        stacked = memory[STACK_PAGE + registers.sp + 1 : STACK_PAGE + memory[STATEMENT_STACK] + 1]
        return Wait.INPUT if landmarks.READING_A_LINE in stacked else Wait.GET

    def attach(self, device: Device) -> None:
        self._devices.append(device)
        self._traps |= dict.fromkeys(device.traps, device.trap)
        if self._bus.transcript.is_at_the_screen:
            self._watcher.handlers[SCREEN_OUTPUT] = self._watcher.on_screen_output
        self._set_stops()

    def idle(self, deadline: int) -> None:
        skip_laps(self._bus, self._cpu.registers.pc, deadline)

    def reset(self) -> None:
        self._pull_reset_line()
        self._reaches(STATEMENT, "")  # a program may have arranged to be run by RESET

    def position(self) -> Position | None:
        memory = self._bus.memory
        line = word(memory, CURRENT_LINE)
        if self._watcher.phase is not Phase.RUNNING or line >= DIRECT_MODE:
            return None
        if self._cpu.registers.pc == STATEMENT:
            return Position(line, word(memory, TEXT_POINTER) + 1)
        if self._cpu.registers.pc == THEN_TAKEN and self._at_goal:
            return Position(line, word(memory, TEXT_POINTER))
        return Position(line, _running_statement(memory, line))

    def frames(self) -> list[OpenLoop | OpenGosub]:
        if self._watcher.phase is not Phase.RUNNING:
            return []
        memory = self._bus.memory
        return read_frames(memory, max(memory[STATEMENT_STACK], self._cpu.registers.sp))

    def registers(self) -> Registers:
        return self._cpu.registers

    def snapshot(self) -> object:
        return _Snapshot(self._cpu.registers, self._watcher.snapshot(), self._at_goal)

    def restore(self, state: object) -> None:
        if not isinstance(state, _Snapshot):
            raise InputError("that snapshot is of a machine without a ROM")
        self._cpu.registers = state.registers
        self._watcher.restore(state.watcher)
        self._goal_reached = self._bus.cycles if state.at_goal else None

    def memory_changed(self) -> None:
        """Do nothing, since the ROM keeps all that it knows in RAM."""

    def watch(self, address: int, observer: Callable[[Registers], None]) -> None:
        """Call `observer` whenever the 6502 is about to run an address that is not one of the landmarks."""
        self._watcher.handlers[address] = observer
        self._set_stops()

    def _set_stops(self) -> None:
        always = {*self._watcher.handlers, *self._traps, KEY_WAIT_HAS_READ, WAIT_HAS_READ} - {STATEMENT}
        self._few_stops = stop_at(always)  # stopping at each statement would slow the fast core fourfold
        self._all_stops = stop_at([*always, STATEMENT, THEN_TAKEN, RUN])

    @property
    def _at_goal(self) -> bool:
        return self._goal_reached == self._bus.cycles

    def _pull_reset_line(self) -> None:
        self._cpu.registers = self._cpu.registers._replace(pc=word(self._bus.memory, landmarks.RESET_VECTOR))
        self._watcher.enter(Phase.TYPING)

    def _reaches(self, goal: int, keys: str) -> bool:
        """Type keys of our own, and say whether the ROM reaches `goal` before it wants more."""

        def run(deadline: int) -> Status:
            status = self._run_to((goal,), deadline)
            # It could jam again at once, with no time passing.
            return Status.WAITING if self._watcher.phase is Phase.JAMMED else status

        type_own_keys(self._bus, keys, run)
        return self._at_goal

    def _run_to(self, goals: tuple[int, ...], deadline: int) -> Status:
        bus, cpu, watcher = self._bus, self._cpu, self._watcher
        if watcher.phase is Phase.JAMMED:
            self._pull_reset_line()
        while True:
            at_full_speed = not goals and watcher.phase is Phase.RUNNING
            halt = cpu.run(deadline, self._few_stops if at_full_speed else self._all_stops)
            if halt is Halt.DEADLINE:
                return Status.RUNNING
            if halt is Halt.UNDOCUMENTED:
                return self._jam()
            registers = cpu.registers
            if registers.pc in self._traps and self._spring_trap(registers):
                continue
            if handler := watcher.handlers.get(registers.pc):
                if status := handler(registers):
                    return status
            elif wants_key(bus, cpu):
                return Status.WAITING
            if registers.pc in goals and not self._at_goal and not self._is_at_an_empty_then():
                self._goal_reached = bus.cycles
                return Status.RUNNING
            if registers.pc == KEY_WAIT_HAS_READ and watcher.phase is Phase.PROMPT:
                watcher.phase = Phase.TYPING
            if not cpu.step():
                return self._jam()
            if registers.pc == WAIT_HAS_READ:
                cpu.run(deadline, _WAIT_OVER)  # it is not for a key, so no other lap needs a look

    def _is_at_an_empty_then(self) -> bool:
        memory = self._bus.memory
        return self._cpu.registers.pc == THEN_TAKEN and memory[word(memory, TEXT_POINTER)] in b"\0:"

    def _keep_case(self, registers: Registers) -> Registers | None:
        """Patch the line editor, as the lower-case adapter's software did."""
        return (
            registers._replace(pc=landmarks.CASE_RAISED) if keeps_lower_case(self._bus, registers.x) else None
        )

    def _spring_trap(self, registers: Registers) -> bool:
        """Have a device act in place of the 6502, and say whether it did."""
        try:
            following = self._traps[registers.pc](registers)
        except UnsupportedError as reason:
            following = self._give_up(reason)
        if following:
            self._cpu.registers = following
            self._bus.cycles += _TRAP_CYCLES
        return following is not None

    def _give_up(self, reason: UnsupportedError) -> Registers:
        """Tell the user, and return the registers that lead to the prompt as an error would."""
        memory, position = self._bus.memory, self.position()
        place = f"in line {position.line}, " if position else ""
        self._bus.transcript.note(Note(place, reason), reason.kind, address=reason.address)
        forget_statement(memory)
        reset_hooks(memory)
        for device in self._devices:
            device.connect()
        self._watcher.give_up()
        return Registers(landmarks.PROMPT_RETURN, sp=EMPTY_STACK)

    def _jam(self) -> Status:
        pc = self._cpu.registers.pc
        self._bus.transcript.note(
            f"the 6502 met the undocumented opcode ${self._bus.memory[pc]:02X} at ${pc:04X}, and was reset",
            NoteKind.CRASH,
        )
        self._watcher.enter(Phase.JAMMED)
        return Status.ERROR


def _running_statement(memory: bytearray, number: int) -> int:
    """Find the running statement. The ROM does not note the first after RUN, but that one starts its line."""
    noted = word(memory, STATEMENT_START) + 1
    for link, line in read_lines(memory, word(memory, PROGRAM)):
        if line.number == number:
            start = link + LINE_HEADER
            return noted if start < noted <= start + len(line.body) else start
    return noted
