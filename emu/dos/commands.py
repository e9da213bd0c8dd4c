"""What each of DOS 3.3's commands does."""

from collections.abc import Callable
from contextlib import suppress

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import (
    ARRAYS,
    FREE_SPACE,
    HIMEM,
    KEYBOARD_INPUT,
    ONERR_ARMED,
    PROGRAM,
    PROGRAM_END,
    PROMPT,
    SCREEN_OUTPUT,
    VARIABLES,
    set_word,
    word,
)
from emu.applesoft.program import relink
from emu.disk.dos33 import Dos33, label
from emu.disk.volume import RETURN, Contents, Disk, DiskError, Entry, Fault, File, UndoneError, Volume
from emu.dos import cells
from emu.dos.drives import Drives
from emu.dos.files import Files
from emu.dos.state import PAUSE, OpenFile, Sequel, State, codes_of
from emu.dos.syntax import Command, Grammar, UnfitError
from emu.errors import Note
from emu.hardware.bus import KEYBOARD, RAM_SIZE, Bus

_USUAL_BUFFERS = 3
_FIRST_PAGE, _LATER_PAGES = 18, 21  # files in the catalog
_SEEK_CYCLES = 20_000  # far less than a real drive takes, but enough that a loop of commands spends its time
STARTING_VERBS = {"A": "RUN", "B": "BRUN", "T": "EXEC"}


class Commands:
    """Carries out commands: `do_load` is LOAD, and so on. Each may return a Sequel for the 6502 to finish."""

    system, catalog_verb, grammar = "DOS", "CATALOG", Grammar()

    def __init__(self, bus: Bus, state: State, drives: Drives) -> None:
        self.files = Files(bus, state, drives)
        self._bus, self._ram = bus, bus.memory
        self._state = state
        self._drives = drives

    def set_up(self) -> None:
        cells.install(self._ram)
        self.make_usual_buffers()

    def make_usual_buffers(self) -> None:
        cells.make_buffers(self._ram, _USUAL_BUFFERS)

    def obey(self, verb: str, rest: str) -> Sequel:
        """Parse a command's arguments, and carry it out."""
        if self.grammar.forms[verb].needs_a_program and not cells.is_running(self._ram):
            raise DiskError(Fault.NOT_DIRECT_COMMAND)
        return self.carry_out(self.grammar.parse(verb, rest))

    def carry_out(self, command: Command) -> Sequel:
        self._remember(command)
        method = {"PR#": "pr", "IN#": "in", "-": "dash"}.get(command.verb, command.verb.lower())
        action: Callable[[Command], Sequel | None] = getattr(self, f"do_{method}")
        try:
            sequel = action(command) or Sequel()
        finally:
            if command.verb not in ("READ", "WRITE"):  # their file's CLOSE will do it
                self.files.commit()
        if command.verb not in ("READ", "WRITE"):
            self._copy_vtoc()
        return sequel

    def open_any(self, command: Command, new_kind: str | None) -> tuple[OpenFile, bool]:
        """Open a file of any type, and say whether it is new. With `new_kind`, a missing one is created."""
        self._remember(command)
        volume, entry = self._look_up(command)
        if not isinstance(volume, Dos33):
            raise not_offered("DOS's file manager on a disk that is not a DOS 3.3 image")
        if new_kind and not entry:
            return OpenFile(self._disk_index(), volume.create(command.name, new_kind)), True
        return OpenFile(self._disk_index(), volume.open(checked(entry, ""))), False

    def _remember(self, command: Command) -> None:
        """Store a command's file name and numbers in the cells where programs can PEEK the latest ones."""
        ram = self._ram
        for keyword, value in command.values.items():
            if keyword in cells.KEYWORDS:
                set_word(ram, cells.KEYWORDS[keyword], value)
        if command.names:
            name = label(command.name)
            ram[cells.LAST_NAME : cells.LAST_NAME + len(name)] = name

    def failure(self, error: DiskError) -> tuple[int, str]:
        """Stop any READ or WRITE after an error, and return the error's code and message."""
        state = self._state
        state.reading = state.writing = ""
        if error.cause:
            self._bus.transcript.note(
                error.cause, once=None if isinstance(error, UndoneError) else error.cause
            )
        if error.fault is Fault.DISK_FULL and self.files.closes_after_errors:
            with suppress(DiskError):
                self.files.close_all()
        fault = Fault.IO_ERROR if error.fault is Fault.NO_DEVICE_CONNECTED else error.fault
        return fault.value, fault.message

    def starting_command(self, disk: Disk, entry: Entry | None) -> Command:
        """Return the RUN, BRUN or EXEC that starts a file, or CATALOG if there is none to start."""
        if damage := disk.catalog()[1]:
            self._bus.transcript.note(damage, once=damage)
        if entry and entry.kind in STARTING_VERBS:
            return Command(STARTING_VERBS[entry.kind], (entry.name,))
        problem = (
            f"its greeting, {entry.name}, is {entry.description}" if entry else "it has no greeting program"
        )
        self._bus.transcript.note(Note(f"{disk.name}: {problem}; ", disk.advice()))
        return Command(self.catalog_verb)

    # Finding things

    def _disk_index(self) -> int:
        return self._drives.index(self._ram[cells.KEYWORDS["S"]], self._ram[cells.KEYWORDS["D"]])

    def _volume(self, command: Command) -> Volume:
        """Return the volume in the current drive, after checking for a free buffer and the V number."""
        ram = self._ram
        self._before_using(command.name)
        if len(self._state.files) >= ram[cells.MAXFILES]:
            raise DiskError(Fault.NO_BUFFERS_AVAILABLE)
        self._bus.cycles += _SEEK_CYCLES
        volume = self._drives.disks[self._disk_index()].volume
        volume.lower_case = self._bus.lower_case
        block = cells.RWTS_BLOCK
        ram[cells.KEYWORDS["V"]] = ram[block + 14] = volume.number
        ram[block + 2] = ram[block + 16] = ram[cells.KEYWORDS["D"]]
        if command.verb not in ("CATALOG", "INIT") and not volume.answers_to(command.values.get("V", 0)):
            raise DiskError(Fault.VOLUME_MISMATCH)
        return volume

    def _before_using(self, name: str) -> None:
        self.files.close(name)

    def _copy_vtoc(self) -> None:
        """Copy the disk's map of free sectors to RAM, where programs add up the free space."""
        with suppress(DiskError):
            if isinstance(volume := self._drives.disks[self._disk_index()].volume, Dos33):
                vtoc = volume.vtoc()
                self._ram[cells.VTOC_COPY : cells.VTOC_COPY + len(vtoc)] = vtoc

    def _look_up(self, command: Command) -> tuple[Volume, Entry | None]:
        volume = self._volume(command)
        return volume, volume.find(command.whole_name or command.name)

    def _find(self, command: Command, kind: str = "", to_change: bool = False) -> tuple[Volume, Entry]:
        volume, entry = self._look_up(command)
        return volume, checked(entry, kind, to_change)

    def _open_or_create(self, command: Command, kind: str, to_change: bool) -> tuple[Volume, File]:
        volume, entry = self._look_up(command)
        if entry is None:
            return volume, volume.create(command.whole_name or command.name, kind)
        return volume, volume.open(checked(entry, kind, to_change))

    # The catalog

    def do_catalog(self, command: Command) -> Sequel:
        volume = self._volume(command)
        codes = list(codes_of(f"\n\nDISK VOLUME {volume.number:03}\n\n"))
        try:
            for count, entry in enumerate(volume.entries(), 1):
                codes += codes_of(f"{' *'[entry.locked]}{entry.kind[0].upper()} {entry.sectors % 256:03} ")
                codes += (*(entry.label or label(entry.name)), RETURN)
                codes += [PAUSE] * (count % _LATER_PAGES == _FIRST_PAGE)
        except DiskError as error:
            self._state.trouble = self.failure(error)
        return Sequel(tuple(codes))

    def do_delete(self, command: Command) -> None:
        volume, entry = self._find(command, to_change=True)
        volume.delete(entry)

    def do_rename(self, command: Command) -> None:
        volume, entry = self._find(command, to_change=True)
        volume.rename(entry, command.names[1])

    def do_lock(self, command: Command) -> None:
        volume, entry = self._find(command)
        volume.lock(entry, command.verb == "LOCK")

    do_unlock = do_lock

    def do_verify(self, command: Command) -> None:
        volume, entry = self._find(command)
        volume.read(entry)

    def do_init(self, command: Command) -> None:
        volume = self._volume(command)
        volume.format(command.values.get("V") or Volume.number, command.name)
        self.files.forget_all_on(self._disk_index())
        self.do_save(command._replace(values={}))

    # Programs and binary files

    def _save(self, command: Command, kind: str, start: int, length: int) -> None:
        volume, file = self._open_or_create(command, kind, to_change=True)
        try:
            volume.write(file, Contents(bytes(self._ram[start : start + length]).ljust(length, b"\0"), start))
        finally:
            volume.close(file)

    def do_save(self, command: Command) -> None:
        start = word(self._ram, PROGRAM)
        self._save(command, "A", start, (word(self._ram, PROGRAM_END) - start) & 0xFFFF)

    def do_bsave(self, command: Command) -> None:
        if not {"A", "L"} <= command.values.keys():
            raise UnfitError
        self._save(command, "B", command.values["A"], command.values["L"])

    def _load(self, volume: Volume, entry: Entry) -> Contents:
        contents = volume.load(entry)
        if not contents.data and (flaw := volume.flaw(entry)):
            raise DiskError(Fault.END_OF_DATA, flaw)
        self._note_any_flaw(volume, entry)
        return contents

    def _note_any_flaw(self, volume: Volume, entry: Entry) -> None:
        with suppress(DiskError):  # which comes when the program reaches the damage
            if flaw := volume.flaw(entry):
                self._bus.transcript.note(flaw, once=flaw)

    def do_load(self, command: Command) -> Sequel:
        self.files.close_all()
        self._place_program(self._program(command))
        return Sequel(jump=cells.BASIC_RELINK)

    def _program(self, command: Command) -> bytes:
        """Read a program that there is room for."""
        volume, entry = self._find(command)
        if entry.kind == "I":
            raise DiskError(Fault.LANGUAGE_NOT_AVAILABLE, f"{entry.name} is {entry.description}")
        program = self._load(volume, checked(entry, "A")).data
        self._drives.last_program = self._drives.last_program[0] + 1, entry.name
        if word(self._ram, PROGRAM) + len(program) >> 8 >= min(word(self._ram, HIMEM), RAM_SIZE) >> 8:
            raise DiskError(Fault.PROGRAM_TOO_LARGE)
        return program

    def _place_program(self, program: bytes) -> None:
        ram, start = self._ram, word(self._ram, PROGRAM)
        end = start + len(program)
        ram[start:end] = program
        for pointer in (PROGRAM_END, VARIABLES, ARRAYS, FREE_SPACE):
            set_word(ram, pointer, end)
        set_word(ram, cells.LAST_LENGTH, len(program))

    do_chain = do_load

    def do_run(self, command: Command) -> Sequel:
        self.do_load(command)
        relink(self._ram, word(self._ram, PROGRAM))
        self._ram[ONERR_ARMED] = self._ram[PROMPT] = 0
        return Sequel((RETURN,), jump=cells.BASIC_RUN)

    def do_bload(self, command: Command) -> None:
        volume, entry = self._find(command, "B")
        self._store(command, self._load(volume, entry))

    def _store(self, command: Command, contents: Contents) -> None:
        ram, start = self._ram, command.values.get("A", contents.address)
        set_word(ram, cells.KEYWORDS["A"], start)
        set_word(ram, cells.LAST_LENGTH, len(contents.data))
        kept = contents.data[: max(RAM_SIZE - start, 0)]
        if len(kept) < len(contents.data):
            message = f"{command.name} is loaded beyond the 48K of memory, as if there were a language card"
            self._bus.transcript.note(message, once=message)
        ram[start : start + len(kept)] = kept

    def do_brun(self, command: Command) -> Sequel:
        self.do_bload(command)
        return Sequel(call=word(self._ram, cells.KEYWORDS["A"]))

    # Text files

    def _keep_open(self, command: Command, file: File) -> None:
        self._state.files[command.name] = OpenFile(self._disk_index(), file, command.values.get("L", 1))

    def _open_existing(self, command: Command) -> None:
        volume, entry = self._find(command, "T")
        self._note_any_flaw(volume, entry)
        self._keep_open(command, volume.open(entry))

    def do_open(self, command: Command) -> None:
        volume, file = self._open_or_create(command, "T", to_change=False)
        self._keep_open(command, file)
        self._note_any_flaw(volume, file.entry)

    def do_append(self, command: Command) -> None:
        volume, entry = self._find(command, "T")
        self._keep_open(command, volume.open_at_the_end(entry))

    def _opened(self, command: Command) -> OpenFile:
        if command.name not in self._state.files:
            self._open_existing(command)
        return self._state.files[command.name]

    def _go_to_record(self, command: Command) -> None:
        _, file, length = self._opened(command)
        if command.values:
            file.position = word(self._ram, cells.KEYWORDS["R"]) * length + command.values.get("B", 0)

    def do_read(self, command: Command) -> None:
        self._go_to_record(command)
        self._state.reading = command.name

    def do_write(self, command: Command) -> None:
        self._go_to_record(command)
        self._state.writing = command.name

    def do_position(self, command: Command) -> None:
        self._opened(command)
        set_word(self._ram, cells.KEYWORDS["R"], 0)
        self.files.skip_lines(command.name, command.values.get("F", command.values.get("R", 0)))

    def do_close(self, command: Command) -> None:
        if command.names:
            self.files.close(command.name)
        else:
            self.files.close_all()

    def do_exec(self, command: Command) -> None:
        self._open_existing(command)
        self.files.close(self._state.executing)
        self._state.executing, self._ram[cells.EXECUTING] = command.name, 1
        self.do_position(command)

    # DOS's own settings

    def do_mon(self, command: Command) -> None:
        self._ram[cells.MON] |= sum(cells.MON_BITS[letter] for letter in command.values)

    def do_nomon(self, command: Command) -> Sequel:
        self._ram[cells.MON] &= ~sum(cells.MON_BITS[letter] for letter in command.values)
        return Sequel((RETURN,) * ("C" in command.values))

    def do_maxfiles(self, command: Command) -> None:
        self.files.close(self._state.executing)
        self.files.close_all()
        cells.make_buffers(self._ram, command.values["#"])

    def do_pr(self, command: Command) -> None:
        set_word(self._ram, cells.TRUE_OUTPUT, _handler(command) or SCREEN_OUTPUT)

    def do_in(self, command: Command) -> None:
        set_word(self._ram, cells.TRUE_INPUT, _handler(command) or KEYBOARD_INPUT)

    def do_fp(self, command: Command) -> Sequel:
        state = self._state
        state.files = {name: each for name, each in state.files.items() if name == state.executing}
        state.is_starting, self._ram[cells.MON] = True, 0
        return Sequel(jump=cells.BASIC_COLD_START)

    def do_int(self, command: Command) -> None:
        raise DiskError(Fault.LANGUAGE_NOT_AVAILABLE, "this machine has Applesoft, but not Integer BASIC")


def _handler(command: Command) -> int:
    """Return the address that PR# or IN# names, or 0 for the screen and the keyboard."""
    slot = command.values["#"] % 16
    return command.values.get("A", slot and KEYBOARD + 0x100 * slot)


def checked(entry: Entry | None, kind: str, to_change: bool = False) -> Entry:
    """Return the entry, or raise DOS's error if the file is missing, of another kind, or locked."""
    if entry is None:
        raise DiskError(Fault.FILE_NOT_FOUND)
    if kind and entry.kind != kind:
        raise DiskError(Fault.FILE_TYPE_MISMATCH)
    if to_change and entry.locked:
        raise DiskError(Fault.FILE_LOCKED)
    return entry


def not_offered(what: str) -> UnsupportedError:
    return UnsupportedError(f"the program needs {what}, which this machine does not offer")
