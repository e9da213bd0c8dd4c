"""Stands in for DOS's machine code: when the 6502 reaches one of its addresses, a method here runs."""

from collections.abc import Callable

from emu.applesoft.memory import (
    COLUMN,
    INPUT_BUFFER,
    INPUT_HOOK,
    OUTPUT_HOOK,
    ROW_ADDRESS,
    SCREEN_OUTPUT,
    word,
)
from emu.cpu.core import Registers, after_return
from emu.disk.volume import RETURN, DiskError
from emu.dos import cells
from emu.dos.commands import Commands, not_offered
from emu.dos.drives import Drives
from emu.dos.file_manager import FileManager
from emu.dos.hooks import Hooks
from emu.dos.rwts import rwts
from emu.dos.sequels import CARRY, Sequels
from emu.dos.state import ECHOES, Mode, Sequel, State
from emu.dos.syntax import Command
from emu.hardware.bus import Bus


class Traps:
    def __init__(self, bus: Bus, state: State, drives: Drives, commands: Commands, hooks: Hooks) -> None:
        self._bus, self._ram = bus, bus.memory
        self._state = state
        self._drives = drives
        self._commands = commands
        self._hooks = hooks
        self._sequels = Sequels(bus.memory, state)
        self._routines: dict[int, Callable[[Registers], Registers]] = {
            cells.OUTPUT: self._output,
            cells.INPUT: self._input,
            cells.GO_ON: self._sequels.go_on,
            cells.AFTER_BRUN: self._sequels.after_brun,
            cells.RECONNECT: self._reconnect,
            cells.WARM_START: self._warm_start,
            cells.COLD_START: self._cold_start,
            cells.CATALOG: self._doing(Command("CATALOG")),
            cells.CLOSE_ALL: self._doing(Command("CLOSE")),
            cells.MAKE_BUFFERS: self._make_buffers,
            cells.FILE_MANAGER: self._file_manager,
            cells.RWTS: self._rwts,
            cells.RWTS_PROPER: self._rwts,
        }

    def spring(self, registers: Registers) -> Registers:
        """Run the routine at the 6502's address, and return the registers to go on with."""
        pc = registers.pc
        if pc == cells.IN_PRODOS:
            raise not_offered(f"ProDOS's machine language interface at ${cells.PRODOS_CALL:04X}")
        if pc not in self._routines:
            raise not_offered(f"the code inside {self._commands.system} at ${pc:04X} (CALL {pc})")
        try:
            return self._routines[pc](registers)
        except DiskError as error:
            self._state.trouble = self._commands.failure(error)
            return self._sequels.follow(Sequel(), registers)

    # Quick paths for the interpreter

    def take_text(self, hook: int, codes: bytes) -> bool | None:
        ram, hooks, state = self._ram, self._hooks, self._state
        if not codes:
            return False
        if not (hook == cells.OUTPUT and self._is_plainly_connected() and hooks.can_take_together(codes)):
            return None
        try:
            if not hooks.ends_a_command(codes[0]):
                return hooks.take(codes)
            if ram[cells.MODE] == Mode.COMMAND and not ram[cells.MON] and cells.is_running(ram):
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
        """Say whether DOS has both hooks, prints straight to the screen, and has no greeting due."""
        ram = self._ram
        return (
            word(ram, cells.TRUE_OUTPUT) == SCREEN_OUTPUT
            and ram[OUTPUT_HOOK : INPUT_HOOK + 2] == cells.CONNECTED
            and not self._state.greets
        )

    # The hooks

    def _output(self, registers: Registers) -> Registers:
        hooks, state, code = self._hooks, self._state, registers.a
        self._sequels.take_hooks()
        if state.trouble:
            return self._sequels.follow(Sequel(), registers)
        if state.greets and (greeting := state.greeting):
            state.greets, state.greeting = False, None
            sequel = self._commands.carry_out(greeting)
            return self._sequels.follow(sequel._replace(jump=sequel.jump or cells.BASIC_PROMPT), registers)
        if not hooks.ends_a_command(code):
            is_lowered = self._ram[cells.MODE] in ECHOES
            if not hooks.take(bytes([code]), registers.y):
                return after_return(self._ram, registers)
            return self._show(registers._replace(a=code | 0x80) if is_lowered else registers)
        if self._ram[cells.MODE] == Mode.COMMAND:
            return self._sequels.follow(hooks.obey_printed(*hooks.printed_command()), registers)
        if (typed := hooks.obey_typed()) is None:
            return self._show(registers)
        self._ram[INPUT_BUFFER] = RETURN  # BASIC gets an empty line
        return self._sequels.follow(typed, registers._replace(x=0))

    def _show(self, registers: Registers) -> Registers:
        if word(self._ram, cells.TRUE_OUTPUT) == SCREEN_OUTPUT:
            return registers._replace(pc=SCREEN_OUTPUT)
        return self._sequels.follow(Sequel((registers.a,)), registers)

    def _input(self, registers: Registers) -> Registers:
        ram = self._ram
        self._sequels.take_hooks()
        if self._hooks.finish_reading():  # DOS prints what is under the cursor, and so moves it on
            return self._sequels.follow(Sequel((registers.a,), jump=cells.READ_KEY), registers)
        cursor = (word(ram, ROW_ADDRESS) + ram[COLUMN]) & 0xFFFF
        flashing = ram[cursor]
        self._bus.write(cursor, registers.a)  # only the keyboard's own routine would take the cursor away
        if (key := self._hooks.next_key()) is not None:
            return after_return(ram, registers._replace(a=key))
        self._bus.write(cursor, flashing)
        return registers._replace(pc=word(ram, cells.TRUE_INPUT))

    # Routines that programs call

    def _reconnect(self, registers: Registers) -> Registers:
        self._sequels.take_hooks()
        return after_return(self._ram, registers)

    def _warm_start(self, registers: Registers) -> Registers:
        if word(self._ram, INPUT_HOOK) != cells.INPUT:  # as after RESET
            self._commands.files.close(self._state.executing)
        self._sequels.stop_transfers()
        return registers._replace(pc=cells.BASIC_PROMPT)

    def _cold_start(self, registers: Registers) -> Registers:
        self._sequels.stop_transfers()
        return self._sequels.follow(self._commands.carry_out(Command("FP")), registers)

    def _doing(self, command: Command) -> Callable[[Registers], Registers]:
        return lambda registers: self._sequels.follow(self._commands.carry_out(command), registers)

    def _make_buffers(self, registers: Registers) -> Registers:
        cells.make_buffers(self._ram, self._ram[cells.MAXFILES])
        return after_return(self._ram, registers)

    def _file_manager(self, registers: Registers) -> Registers:
        manager = FileManager(self._bus, self._state, self._commands)
        sequel, has_worked = manager.call(may_create=not registers.x)
        return self._sequels.follow(sequel, registers._replace(p=registers.p & ~CARRY | (not has_worked)))

    def _rwts(self, registers: Registers) -> Registers:
        has_failed = not rwts(self._bus, self._drives, self._commands.files, registers.a << 8 | registers.y)
        return after_return(self._ram, registers._replace(p=registers.p & ~CARRY | has_failed))
