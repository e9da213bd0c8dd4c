"""A DOS of our own for both engines. Like the real one it adds no keywords, but sits on the hooks.

This module is the side that faces the 6502. `hooks` decides what becomes of each character, and `commands`
does the work.
"""

from collections.abc import Callable
from typing import NamedTuple

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    ARRAYS,
    COLUMN,
    FREE_SPACE,
    INPUT_BUFFER,
    INPUT_HOOK,
    ONERR_ARMED,
    OUTPUT_HOOK,
    PROMPT,
    RESET_HOOK,
    ROW_ADDRESS,
    SCREEN_OUTPUT,
    STACK_PAGE,
    VARIABLES,
    install_program,
    reset_hooks,
    set_word,
    word,
)
from emu.cpu.core import Registers, after_return
from emu.disk import Disk
from emu.disk.volume import RETURN, DiskError
from emu.dos import cells
from emu.dos.commands import STARTING_VERBS, Commands, not_offered
from emu.dos.drives import Drives, Saved
from emu.dos.file_manager import FileManager
from emu.dos.hooks import Hooks
from emu.dos.rwts import rwts
from emu.dos.state import PAUSE, Mode, Sequel, State, codes_of
from emu.dos.syntax import Command
from emu.engine import Device, Status
from emu.errors import InputError
from emu.hardware.bus import Bus

_CARRY, _ZERO = 1, 2
_HOOKS = ((OUTPUT_HOOK, cells.OUTPUT, cells.TRUE_OUTPUT), (INPUT_HOOK, cells.INPUT, cells.TRUE_INPUT))
_LOWEST_HIMEM = 38400


class _Snapshot(NamedTuple):
    is_prodos: bool
    state: tuple[object, ...]
    drives: Saved


class Dos(Device):
    """It does nothing until it has a disk, and again after going back to a snapshot from before that."""

    traps = (*cells.DOS, cells.BOOT, cells.POWER_UP)

    def __init__(self, bus: Bus) -> None:
        self.drives = Drives()
        self._bus, self._ram = bus, bus.memory
        self._state = State()
        self._is_present = False
        self._become(is_prodos=False)
        self._routines: dict[int, Callable[[Registers], Registers]] = {
            cells.OUTPUT: self._output,
            cells.INPUT: self._input,
            cells.GO_ON: self._go_on,
            cells.AFTER_BRUN: self._after_brun,
            cells.RECONNECT: self._reconnect,
            cells.WARM_START: self._warm_start,
            cells.COLD_START: self._cold_start,
            cells.BOOT: self._boot,
            cells.POWER_UP: self._boot,
            cells.CATALOG: self._doing(Command("CATALOG")),
            cells.CLOSE_ALL: self._doing(Command("CLOSE")),
            cells.MAKE_BUFFERS: self._make_buffers,
            cells.FILE_MANAGER: self._file_manager,
            cells.RWTS: self._rwts,
            cells.RWTS_PROPER: self._rwts,
        }

    def _become(self, is_prodos: bool) -> None:
        commands, hooks = Commands, Hooks
        if is_prodos:
            from emu.dos.prodos import ProdosCommands, ProdosHooks

            commands, hooks = ProdosCommands, ProdosHooks
        self._is_prodos = is_prodos
        self._commands = commands(self._bus, self._state, self.drives)
        self._hooks = hooks(self._ram, self._state, self._commands)

    # For the machine

    def needs_starting(self, disk: Disk, drive: int) -> bool:
        """Say whether putting in a disk means starting DOS, or the other DOS."""
        return not self._is_present or (drive == 1 and disk.volume.is_prodos != self._is_prodos)

    def check_room(self, program_end: int) -> None:
        if program_end >= _LOWEST_HIMEM:
            raise InputError("the program is too large to share the memory with DOS, so it can have no disk")

    def start(self) -> None:
        """Start afresh, with the program kept and its variables forgotten."""
        ram, state = self._ram, self._state
        self._is_present = self._bus.transcript.is_at_the_screen = True
        state.restore(State().snapshot())
        self._become(self.drives.loaded[0].volume.is_prodos)
        self._commands.set_up()
        set_word(ram, ARRAYS, word(ram, VARIABLES))
        set_word(ram, FREE_SPACE, word(ram, VARIABLES))
        reset_hooks(ram)
        self.connect()
        state.mode = Mode.TYPED  # the prompt is already waiting for a key

    def load_first_program(self, name: str | None) -> Command | None:
        """Start afresh and load the greeting or a named file. If RUN cannot start it, return what will."""
        disk = self.drives.loaded[0]
        entry = disk.greeting() if name is None else disk.file_named(name)
        if entry and name is not None and entry.kind not in STARTING_VERBS:
            raise InputError(f"{disk.name}: {entry.name} is {entry.description}; {disk.advice()}")
        self.start()
        install_program(self._ram, bytes(2))
        command = self._commands.starting_command(disk, entry)
        if command.verb != "RUN":
            return command
        try:
            self._commands.carry_out(command)
        except DiskError as error:
            problem = f"{disk.name}: {command.name} cannot be loaded: {error}"
            if name is not None:
                raise InputError(problem) from None
            self._bus.transcript.note(problem)
            return Command(self._commands.catalog_verb)
        return None

    def greet_with(self, command: Command | None) -> None:
        """Obey a command in place of the next prompt."""
        self._state.greeting = command

    @property
    def is_at_work(self) -> bool:
        """Whether a command, or the machine code that one started, may still be running."""
        return self._is_present and self._state.is_at_work

    def see_a_run(self) -> None:
        """Act as if the line that was just typed had been RUN alone."""
        if self._is_present:
            self._ram[PROMPT] = cells.AFTER_RUN

    def save(self) -> None:
        """Bring the host's files up to date."""
        for disk in self.drives.disks:
            disk.save()
            for note in disk.take_notes():
                self._bus.transcript.note(note)

    def snapshot(self) -> object:
        if not self._is_present:
            return None
        return _Snapshot(self._is_prodos, self._state.snapshot(), self.drives.snapshot())

    def restore(self, state: object) -> None:
        saved = state if isinstance(state, _Snapshot) else None
        self.drives.restore(saved and saved.drives)
        self._is_present = self._bus.transcript.is_at_the_screen = saved is not None
        if saved:
            self._state.restore(saved.state)
            if saved.is_prodos != self._is_prodos:
                self._become(saved.is_prodos)

    # For the engines

    def connect(self) -> None:
        if not self._is_present:
            return
        self._stop_transfers()
        self._commands.files.close(self._state.executing)
        self._state.greets, self._state.greeting = False, None
        set_word(self._ram, RESET_HOOK, cells.WARM_START)
        self._ram[RESET_HOOK + 2] = cells.WARM_START >> 8 ^ 0xA5

    def at_prompt(self, outcome: Status | None) -> Status | None:
        state = self._state
        if not self._is_present:
            return outcome
        if state.is_starting:
            state.is_starting = False
            self._commands.make_usual_buffers()
        state.outcome = Status.ERROR if state.has_failed else outcome or state.outcome
        state.has_failed = state.is_at_work = False
        state.greets = state.greeting is not None
        if state.greets or self._hooks.is_executing:
            return None
        outcome, state.outcome = state.outcome, None
        for name, (_, file, _) in state.files.items() if outcome and not state.writing else ():
            if file.is_dirty:
                advice = "the last of what was written is not on the disk until CLOSE"
                self._bus.transcript.note(
                    f"{file.entry.name} is still open, so {advice}", once=f"open {name}"
                )
        return outcome

    def take_text(self, hook: int, codes: bytes) -> bool | None:
        hooks, state = self._hooks, self._state
        if not codes:
            return False
        if not (hook == cells.OUTPUT and self._is_plainly_connected() and hooks.is_one_run(codes)):
            return None
        try:
            if not hooks.ends_a_command(codes[0]):
                return hooks.take(codes)
            if state.mode is Mode.COMMAND and not self._ram[cells.MON] and cells.is_running(self._ram):
                verb, rest = hooks.printed_command()
                if verb in ("READ", "WRITE", ""):  # these come in every lap of a loop, and have no sequel
                    hooks.obey_printed(verb, rest)
                    return False
        except DiskError as error:
            state.trouble = self._commands.failure(error)
        return None

    def give_line(self, hook: int) -> bytes | None:
        return self._hooks.next_line() if hook == cells.INPUT and self._is_plainly_connected() else None

    def _is_plainly_connected(self) -> bool:
        ram = self._ram
        return (
            word(ram, cells.TRUE_OUTPUT) == SCREEN_OUTPUT
            and ram[OUTPUT_HOOK : INPUT_HOOK + 2] == cells.CONNECTED
            and not self._state.greets
        )

    def trap(self, registers: Registers) -> Registers | None:
        pc = registers.pc
        if not self._is_present and pc == cells.BOOT:
            raise UnsupportedError("the program needs a disk in slot 6, and it has been taken out")
        if not self._is_present or (pc in cells.DOS and self._ram[pc]):
            return None  # the program has put code of its own there
        if pc == cells.IN_PRODOS:
            raise not_offered(f"ProDOS's machine language interface at ${cells.PRODOS_CALL:04X}")
        if pc not in self._routines:
            system = "ProDOS" if self._is_prodos else "DOS"
            raise not_offered(f"the code inside {system} at ${pc:04X} (CALL {pc})")
        try:
            return self._routines[pc](registers)
        except DiskError as error:
            self._state.trouble = self._commands.failure(error)
            return self._follow(Sequel(), registers)

    # The hooks

    def _take_hooks(self) -> None:
        """Take whatever else is in a hook as the true handler, and put DOS back."""
        ram = self._ram
        for hook, own, true in _HOOKS:
            if word(ram, hook) != own:
                set_word(ram, true, word(ram, hook))
                set_word(ram, hook, own)

    def _stop_transfers(self) -> None:
        state = self._state
        state.mode, state.reading, state.writing, state.trouble = Mode.LINE_START, "", "", None
        self._take_hooks()

    def _output(self, registers: Registers) -> Registers:
        hooks, state, code = self._hooks, self._state, registers.a
        self._take_hooks()
        if state.trouble:
            return self._follow(Sequel(), registers)
        if state.greets and (greeting := state.greeting):
            state.greets, state.greeting = False, None
            sequel = self._commands.carry_out(greeting)
            return self._follow(sequel._replace(jump=sequel.jump or cells.BASIC_PROMPT), registers)
        if not hooks.ends_a_command(code):
            is_lowered = state.mode in (Mode.READ_ECHO, Mode.EXEC_ECHO)
            if not hooks.take(bytes([code]), registers.y):
                return after_return(self._ram, registers)
            return self._show(registers._replace(a=code | 0x80) if is_lowered else registers)
        if state.mode is Mode.COMMAND:
            return self._follow(hooks.obey_printed(*hooks.printed_command()), registers)
        if (typed := hooks.obey_typed()) is None:
            return self._show(registers)
        self._ram[INPUT_BUFFER] = RETURN  # BASIC gets an empty line
        return self._follow(typed, registers._replace(x=0))

    def _show(self, registers: Registers) -> Registers:
        if word(self._ram, cells.TRUE_OUTPUT) == SCREEN_OUTPUT:
            return registers._replace(pc=SCREEN_OUTPUT)
        return self._follow(Sequel((registers.a,)), registers)

    def _input(self, registers: Registers) -> Registers:
        ram = self._ram
        self._take_hooks()
        if self._hooks.finish_reading():  # DOS prints what is under the cursor, and so moves it on
            return self._follow(Sequel((registers.a,), jump=cells.READ_KEY), registers)
        cursor = (word(ram, ROW_ADDRESS) + ram[COLUMN]) & 0xFFFF
        flashing = ram[cursor]
        self._bus.write(cursor, registers.a)  # only the keyboard's own routine would take the cursor away
        if (key := self._hooks.next_key()) is not None:
            return after_return(ram, registers._replace(a=key))
        self._bus.write(cursor, flashing)
        return registers._replace(pc=word(ram, cells.TRUE_INPUT))

    # Work that needs the 6502

    def _follow(self, sequel: Sequel, caller: Registers) -> Registers:
        self._state.sequel, self._state.caller, self._state.is_at_work = sequel, caller, True
        return self._next_step(caller)

    def _go_on(self, registers: Registers) -> Registers:
        self._take_hooks()
        return self._next_step(self._state.caller._replace(sp=registers.sp))

    def _next_step(self, registers: Registers) -> Registers:
        ram, state = self._ram, self._state
        codes, call, jump, x = state.sequel
        if codes:
            state.sequel = state.sequel._replace(codes=codes[1:])
            for hook, _, true in _HOOKS:  # a card may want to change its own
                set_word(ram, hook, word(ram, true))
            routine = cells.READ_KEY if codes[0] == PAUSE else word(ram, OUTPUT_HOOK)
            return _calling(ram, registers._replace(a=codes[0] & 0xFF), routine, cells.GO_ON)
        if trouble := state.trouble:
            self._stop_transfers()
            return self._follow(self._report(*trouble), registers)
        if call is not None:
            # The routine may print commands of its own, so all that is needed afterwards goes on the stack.
            kept = bytes([registers.x, registers.y, ram[INPUT_BUFFER], *jump.to_bytes(2)])
            return _calling(ram, _pushing(ram, registers, kept), call, cells.AFTER_BRUN)
        if not jump:
            return after_return(ram, registers)
        return registers._replace(pc=jump, x=x, p=registers.p | _CARRY | _ZERO)

    def _after_brun(self, registers: Registers) -> Registers:
        ram = self._ram
        x, y, first, *jump = (ram[STACK_PAGE + (registers.sp + depth) % 256] for depth in range(5, 0, -1))
        if first == RETURN:
            ram[INPUT_BUFFER] = RETURN
        caller = registers._replace(a=RETURN, x=x, y=y, sp=(registers.sp + 5) % 256)
        return self._follow(Sequel(jump=int.from_bytes(jump)), caller)

    def _report(self, code: int, message: str) -> Sequel:
        is_trapped, is_running = self._ram[ONERR_ARMED] >= 128, cells.is_running(self._ram)
        if is_trapped and is_running:
            return Sequel(jump=cells.BASIC_ERROR, x=code)
        self._state.has_failed = True
        codes = () if is_trapped else codes_of(f"\n\a\n{message}\n")
        return Sequel(codes, jump=cells.BASIC_STOP if is_running else cells.BASIC_PROMPT)

    # Routines that programs call

    def _reconnect(self, registers: Registers) -> Registers:
        self._take_hooks()
        return after_return(self._ram, registers)

    def _warm_start(self, registers: Registers) -> Registers:
        if word(self._ram, INPUT_HOOK) != cells.INPUT:  # as after RESET
            self._commands.files.close(self._state.executing)
        self._stop_transfers()
        return registers._replace(pc=cells.BASIC_PROMPT)

    def _cold_start(self, registers: Registers) -> Registers:
        self._stop_transfers()
        return self._follow(self._commands.carry_out(Command("FP")), registers)

    def _boot(self, registers: Registers) -> Registers:
        self.start()
        disk, state = self.drives.loaded[0], self._state
        state.greeting, state.is_starting = self._commands.starting_command(disk, disk.greeting()), True
        return self._follow(Sequel(call=cells.TEXT_MODE, jump=cells.BASIC_COLD_START), registers)

    def _doing(self, command: Command) -> Callable[[Registers], Registers]:
        return lambda registers: self._follow(self._commands.carry_out(command), registers)

    def _make_buffers(self, registers: Registers) -> Registers:
        cells.make_buffers(self._ram, self._ram[cells.MAXFILES])
        return after_return(self._ram, registers)

    def _file_manager(self, registers: Registers) -> Registers:
        manager = FileManager(self._bus, self._state, self._commands)
        sequel, has_worked = manager.call(may_create=not registers.x)
        return self._follow(sequel, registers._replace(p=registers.p & ~_CARRY | (not has_worked)))

    def _rwts(self, registers: Registers) -> Registers:
        has_failed = not rwts(self._bus, self.drives, registers.a << 8 | registers.y)
        return after_return(self._ram, registers._replace(p=registers.p & ~_CARRY | has_failed))


def _pushing(ram: bytearray, registers: Registers, data: bytes) -> Registers:
    for depth, byte in enumerate(data):
        ram[STACK_PAGE + (registers.sp - depth) % 256] = byte
    return registers._replace(sp=(registers.sp - len(data)) % 256)


def _calling(ram: bytearray, registers: Registers, routine: int, afterwards: int) -> Registers:
    return _pushing(ram, registers, (afterwards - 1).to_bytes(2))._replace(pc=routine)
