"""Runs disk commands such as CATALOG, LOAD and OPEN for both engines, as DOS 3.3 does.

Like real DOS it adds no keywords to BASIC. It takes over the hooks, the two pointers through which every
character is printed and every key is read, and watches for commands there.

`traps` is where the 6502 enters, and `hooks` decides what becomes of each character. `syntax` parses a
command, `commands` carries it out, and `sequels` does the part that needs the 6502, such as printing.
`prodos` has what is different for a ProDOS disk.
"""

from contextlib import suppress
from typing import NamedTuple

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    ARRAYS,
    FREE_SPACE,
    PROGRAM_START,
    PROMPT,
    RESET_HOOK,
    VARIABLES,
    install_program,
    reset_hooks,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.disk.volume import Disk, DiskError
from emu.dos import cells
from emu.dos.commands import STARTING_VERBS, Commands
from emu.dos.drives import Drives, Saved
from emu.dos.hooks import Hooks
from emu.dos.sequels import Sequels
from emu.dos.state import Mode, Sequel, State
from emu.dos.syntax import Command
from emu.dos.traps import Traps
from emu.engine import Device, Status
from emu.errors import InputError, Note
from emu.hardware.bus import Bus

_USUAL_HIMEM = 38400
_RESET_CHECK = 0xA5


class _Snapshot(NamedTuple):
    is_prodos: bool
    state: tuple[object, ...]
    drives: Saved


class Dos(Device):
    """DOS as the machine and its engines see it. It does nothing until a disk has been put in."""

    traps = (*cells.DOS, cells.BOOT, cells.POWER_UP)

    def __init__(self, bus: Bus) -> None:
        self.drives = Drives()
        self._bus, self._ram = bus, bus.memory
        self._state = State()
        self._sequels = Sequels(bus.memory, self._state)
        self._is_present = False
        self._become(is_prodos=False)

    def _become(self, is_prodos: bool) -> None:
        """Choose between DOS 3.3's commands and ProDOS's."""
        commands, hooks = Commands, Hooks
        if is_prodos:
            from emu.dos.prodos import ProdosCommands, ProdosHooks

            commands, hooks = ProdosCommands, ProdosHooks
        self._is_prodos = is_prodos
        self._commands = commands(self._bus, self._state, self.drives)
        self._hooks = hooks(self._ram, self._state, self._commands)
        self._traps = Traps(self._bus, self._state, self.drives, self._commands, self._hooks)

    # For the machine

    def needs_starting(self, disk: Disk, drive: int) -> bool:
        """Say whether putting in this disk must start DOS, or switch between DOS 3.3 and ProDOS."""
        return not self._is_present or (drive == 1 and disk.volume.is_prodos != self._is_prodos)

    def check_room(self, program_end: int) -> None:
        """Raise InputError if a program that ends at this address would overlap DOS."""
        if program_end >= _USUAL_HIMEM:
            raise InputError("the program is too large to share the memory with DOS, so it can have no disk")

    def start(self) -> None:
        """Set DOS up as after a boot. The program in memory is kept, and its variables are cleared."""
        ram, state = self._ram, self._state
        self._is_present = self._bus.transcript.is_at_the_screen = True
        state.restore(State().snapshot())
        self._become(self.drives.loaded[0].volume.is_prodos)
        self._commands.set_up()
        set_word(ram, ARRAYS, word(ram, VARIABLES))
        set_word(ram, FREE_SPACE, word(ram, VARIABLES))
        reset_hooks(ram)
        self.connect()
        self._ram[cells.MODE] = Mode.TYPED  # the prompt is already waiting for a key

    def load_first_program(self, name: str | None) -> Command | None:
        """Start DOS, and load the named program or else the greeting, the one that the disk starts with.

        If there is no Applesoft program to load, return the command to run instead: BRUN, EXEC or CATALOG.
        """
        disk = self.drives.loaded[0]
        entry = disk.greeting() if name is None else disk.file_named(name)
        if entry and name is not None and entry.kind not in STARTING_VERBS:
            raise InputError(Note(f"{disk.name}: {entry.name} is {entry.description}; ", disk.advice()))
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
        if self._ram[PROGRAM_START + 1]:
            return None
        self._bus.transcript.note(f"{disk.name}: {command.name} is a program with no lines")
        return Command(self._commands.catalog_verb)

    def greet_with(self, command: Command | None) -> None:
        """Have a command run when BASIC next reaches its prompt."""
        self._state.greeting = command

    @property
    def is_at_work(self) -> bool:
        """Whether a command, or the machine code that one started, may still be running."""
        return self._is_present and self._state.is_at_work

    def see_a_run(self) -> None:
        """Make DOS count the program as running, which it otherwise does only after a typed RUN."""
        if self._is_present:
            self._ram[PROMPT] = cells.AFTER_RUN
            if self._is_prodos:  # or the files that the last run left open would be busy
                with suppress(DiskError):  # which has left a note
                    self._commands.files.close_all()

    def save(self) -> None:
        """Write each disk's changes to its file or folder, and pass on any notes for the user."""
        self.drives.commits = False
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

    def take_disks_from(self, state: object) -> bool:
        """Have the disks as they are in a later snapshot, or return False if that is not safe."""
        if not isinstance(state, _Snapshot) or state.drives == self.drives.snapshot():
            return True
        # An open file remembers which sectors are its own, and they may since have gone to another.
        if self._state.files or not self._is_present or state.is_prodos != self._is_prodos:
            return False
        self.drives.restore(state.drives)
        return True

    # For the engines

    def connect(self) -> None:
        if not self._is_present:
            return
        self._sequels.stop_transfers()
        self._commands.files.close(self._state.executing)
        self._state.greets, self._state.greeting = False, None
        set_word(self._ram, RESET_HOOK, cells.WARM_START)
        self._ram[RESET_HOOK + 2] = cells.WARM_START >> 8 ^ _RESET_CHECK

    def at_prompt(self, outcome: Status | None) -> Status | None:
        """Return how the run ended, or None while a greeting or an EXEC file has more to do."""
        state = self._state
        if not self._is_present:
            return outcome
        if state.is_starting:
            state.is_starting = False
            self._commands.make_usual_buffers()
        try:
            self._hooks.finish_writing()
        except DiskError as error:
            state.trouble, state.has_failed = self._commands.failure(error), True
        state.outcome = Status.ERROR if state.has_failed else outcome or state.outcome
        state.has_failed = state.is_at_work = False
        state.greets = state.greeting is not None
        if state.greets or self._hooks.is_executing:
            return None
        outcome, state.outcome = state.outcome, None
        if outcome:
            self._warn_of_open_files()
        return outcome

    def _warn_of_open_files(self) -> None:
        for _, file, _ in self._state.files.values():
            if file.is_dirty:
                note = f"{file.entry.name} is still open, so its last changes are not on the disk until CLOSE"
                self._bus.transcript.note(note, once=note)

    def has_lost_work(self) -> bool:
        """Say whether anything that was to be saved on the host is not where it should be, and note why."""
        disks = self.drives.disks
        if any(file.is_dirty and disks[index].writes_back for index, file, _ in self._state.files.values()):
            self._warn_of_open_files()
            return True
        return any(disk.has_failed for disk in disks)

    def take_text(self, hook: int, codes: bytes) -> bool | None:
        return self._traps.take_text(hook, codes)

    def give_line(self, hook: int) -> bytes | None:
        return self._traps.give_line(hook)

    def trap(self, registers: Registers) -> Registers | None:
        pc = registers.pc
        if not self._is_present and pc == cells.BOOT:
            raise UnsupportedError("the program needs a disk in slot 6, and it has been taken out")
        if not self._is_present or (pc in cells.DOS and self._ram[pc]):
            return None  # the program has put code of its own there
        return self._traps.spring(registers) if pc in cells.DOS else self._boot(registers)

    def _boot(self, registers: Registers) -> Registers:
        self.start()
        disk, state = self.drives.loaded[0], self._state
        state.greeting, state.is_starting = self._commands.starting_command(disk, disk.greeting()), True
        return self._sequels.follow(Sequel(call=cells.TEXT_MODE, jump=cells.BASIC_COLD_START), registers)
