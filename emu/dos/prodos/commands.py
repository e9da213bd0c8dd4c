"""The commands of a ProDOS disk, where they differ from DOS 3.3's."""

from collections.abc import Mapping

from emu.applesoft.memory import (
    CURRENT_LINE,
    DATA_POINTER,
    DIRECT_MODE,
    EMPTY_STACK,
    INPUT_BUFFER,
    ONERR_ARMED,
    PROGRAM,
    PROMPT,
    TEXT_POINTER,
    VARIABLES,
    forget_statement,
    set_word,
    word,
)
from emu.applesoft.program import relink
from emu.applesoft.tokens import TOKENS
from emu.disk.prodos.layout import type_name
from emu.disk.volume import RETURN, Contents, Disk, DiskError, Entry, Fault
from emu.dos import cells
from emu.dos.commands import not_offered
from emu.dos.drives import Drives
from emu.dos.prodos import variables
from emu.dos.prodos.catalog import BASIC_TYPES, NARROW, WIDE, catalog_rows
from emu.dos.prodos.paths import as_prodos, volume_name
from emu.dos.prodos.text_files import TextFileCommands, file_holding
from emu.dos.state import Sequel, State, codes_of
from emu.dos.syntax import Command, ProdosGrammar, UnfitError
from emu.hardware.bus import Bus

_BUFFERS = 8
_LAST_ADDRESS, _LAST_LENGTH, _SLOT_AND_DRIVE, _MACHINE = 48825, 48840, 48700, 49048
_STARTS, _WARM_START, _ONLY_DOS_HAS = (976, 979), 0xBE00, range(982, 1008)  # to tell the systems apart
_APPLE_II_PLUS = 0x60
_ERRORS = {
    Fault.VOLUME_MISMATCH: (7, "PATH NOT FOUND"),
    Fault.FILE_NOT_FOUND: (6, "PATH NOT FOUND"),
    Fault.SYNTAX_ERROR: (16, "SYNTAX ERROR"),
}
_INVALID_PARAMETER = (11, "INVALID PARAMETER")
PREFIX_REPLY = "/"  # the name under which the reply to PREFIX waits to be read


class ProdosCommands(TextFileCommands):
    system, catalog_verb, grammar = "ProDOS", "CAT", ProdosGrammar(BASIC_TYPES)

    def __init__(self, bus: Bus, state: State, drives: Drives) -> None:
        super().__init__(bus, state, drives)
        self.files.closes_after_errors = False

    def set_up(self) -> None:
        super().set_up()
        self._state.mends_the_stack = True
        ram = self._ram
        ram[_ONLY_DOS_HAS.start : _ONLY_DOS_HAS.stop] = bytes(len(_ONLY_DOS_HAS))
        for start in _STARTS:
            cells.put_jump(ram, start, _WARM_START)
        cells.put_jump(ram, _WARM_START, cells.WARM_START)
        cells.put_jump(ram, cells.PRODOS_CALL, cells.IN_PRODOS)
        ram[_SLOT_AND_DRIVE], ram[_SLOT_AND_DRIVE + 1], ram[_MACHINE] = cells.SLOT, 1, _APPLE_II_PLUS

    def make_usual_buffers(self) -> None:
        super().make_usual_buffers()
        self._ram[cells.MAXFILES] = _BUFFERS

    def failure(self, error: DiskError) -> tuple[int, str]:
        super().failure(error)
        if isinstance(error, UnfitError) and error.has_wrong_keyword:
            return _INVALID_PARAMETER
        return _ERRORS.get(error.fault, (error.fault.value, error.fault.message))

    def starting_command(self, disk: Disk, entry: Entry | None) -> Command:
        command = super().starting_command(disk, entry)
        if not entry or not command.names:
            return command
        folder = entry.name.rpartition("/")[0]  # it will look for its own files there
        self._state.prefix = f"/{volume_name(disk.volume)}/{folder}/" if folder else ""
        return command._replace(names=(f"/{volume_name(disk.volume)}/{entry.name}",))

    # Folders

    def do_prefix(self, command: Command) -> None:
        state = self._state
        if command.name == "/":
            state.prefix = ""
        elif command.names or command.values:
            if (path := self._locate(command))[1] and not path[0].find(path[1]):
                raise DiskError(Fault.VOLUME_MISMATCH)
            volume, folder = self._folder(command)
            state.prefix = f"/{volume_name(volume)}/" + (f"{folder.name}/" if folder else "")

    def obey(self, verb: str, rest: str) -> Sequel:
        if verb != "PREFIX" or rest.strip(" "):
            return super().obey(verb, rest)
        command = Command(verb, (PREFIX_REPLY,))
        prefix = self._state.prefix or f"/{volume_name(self._volume(command))}/"
        if not cells.is_running(self._ram):
            return Sequel(codes_of(f"\n{prefix}\n"))
        self._keep_open(command, file_holding(f"{prefix}\n"))  # a program gets it from its next INPUT
        self._state.reading = PREFIX_REPLY
        return Sequel()

    def do_catalog(self, command: Command) -> Sequel:
        width = NARROW if command.verb == "CAT" else WIDE
        rows, only = [], type_name(command.values["T"]) if "T" in command.values else ""
        try:
            for row in catalog_rows(*self._folder(command), width, only):
                rows.append(row)
        except DiskError as error:
            if not rows:
                raise
            self._state.trouble = self.failure(error)
        return Sequel(codes_of("\n".join(["", rows[0].ljust(width), "", *rows[1:], "", ""])))

    do_cat = do_catalog

    def do_create(self, command: Command) -> None:
        if self._look_up(command)[1]:
            raise DiskError(Fault.DUPLICATE_FILE_NAME)
        self._create(command, type_name(command.values["T"]) if "T" in command.values else "DIR")

    def do_rename(self, command: Command) -> None:
        (volume, old), new = self._locate(command), command.names[1].rstrip("/")
        if not old and new.rfind("/") == 0:
            as_prodos(volume, command).rename_volume(new[1:])
            return
        entry = self._find(command, to_change=True)[1]
        other, path = self._locate(command._replace(names=(new,)))
        if other is not volume or path.rpartition("/")[0] != old.rpartition("/")[0]:
            raise DiskError(Fault.SYNTAX_ERROR)
        volume.rename(entry, path)

    # Programs

    def do_dash(self, command: Command) -> Sequel:
        entry = self._find(command)[1]
        if entry.kind == "SYS":
            raise not_offered(f"the real ProDOS to run the system program {entry.name}")
        verb = {"B": "BRUN", "T": "EXEC"}.get(entry.kind, "RUN")
        return self.carry_out(command._replace(verb=verb))

    def do_run(self, command: Command) -> Sequel:
        sequel = super().do_run(command)
        return self._going_to("RUN", command.values["@"], sequel) if "@" in command.values else sequel

    def _going_to(self, verb: str, line: int, sequel: Sequel) -> Sequel:
        """Have a sequel end with RUN or GOTO, as if that had been typed."""
        statement = b":%c%d\0" % (TOKENS[verb], line)
        self._ram[INPUT_BUFFER : INPUT_BUFFER + len(statement)] = statement
        set_word(self._ram, TEXT_POINTER, INPUT_BUFFER)
        set_word(self._ram, CURRENT_LINE, DIRECT_MODE)
        return sequel._replace(jump=cells.BASIC_NEXT_STATEMENT)

    def do_chain(self, command: Command) -> Sequel:
        ram, start = self._ram, word(self._ram, PROGRAM)
        program, kept = self._program(command), variables.pack(ram)
        variables.unpack(bytearray(ram), kept, start + len(program))  # to fail before anything has changed
        self._place_program(program)
        relink(ram, start)
        variables.unpack(ram, kept, start + len(program))
        set_word(ram, DATA_POINTER, start - 1)
        forget_statement(ram)
        ram[ONERR_ARMED] = ram[PROMPT] = 0
        if not ram[start + 1]:
            return Sequel(jump=cells.BASIC_PROMPT)
        return self._going_to(
            "GOTO", command.values.get("@", word(ram, start + 2)), Sequel((RETURN,), sp=EMPTY_STACK)
        )

    def do_store(self, command: Command) -> None:
        volume, file = self._open_or_create(command, "VAR", to_change=True)
        try:
            data = variables.pack(self._ram)
            volume.write(file, Contents(data, variables.address_of(data)))
        finally:
            volume.close(file)

    def do_restore(self, command: Command) -> None:
        volume, entry = self._find(command, "VAR")
        variables.unpack(self._ram, volume.load(entry).data, word(self._ram, VARIABLES))

    def do_bye(self, command: Command) -> Sequel:
        self.files.close_all()
        self._bus.transcript.note(
            "BYE leaves BASIC for ProDOS's menu of programs; here it only ends the program"
        )
        return Sequel(jump=cells.BASIC_PROMPT)

    # Binary files

    def do_bload(self, command: Command) -> None:
        values = command.values
        volume, entry = self._find(command, "" if "T" in values else "B")
        if "T" in values and entry.type != type_name(values["T"]):
            raise DiskError(Fault.FILE_TYPE_MISMATCH)
        if "T" in values and "A" not in values:
            raise UnfitError(has_wrong_keyword=True)
        (data, address), start = volume.load(entry), values.get("B", 0)
        if "B" in values and start >= len(data):
            raise DiskError(Fault.END_OF_DATA if start == len(data) else Fault.RANGE_ERROR)
        self._store(command, Contents(data[start:][: _length(values, address, len(data))], address))
        set_word(self._ram, _LAST_ADDRESS, values.get("A", address))
        set_word(self._ram, _LAST_LENGTH, values.get("B", len(data)))

    def do_bsave(self, command: Command) -> None:
        """Save a part of memory. A file that is there already supplies a missing address or length."""
        values = command.values
        volume, entry = self._look_up(command)
        if not entry and not ("A" in values and values.keys() & {"L", "E"}):
            raise DiskError(Fault.FILE_NOT_FOUND)
        old = volume.read(entry) if entry else Contents(b"")
        start, length = values.get("A", old.address), _length(values, old.address, len(old.data))
        data = bytes(self._ram[start : start + length]).ljust(length, b"\0")
        volume, file = self._open_or_create(command, "B", to_change=True)
        try:
            if "B" not in values:
                volume.write(file, Contents(data, start))
                return
            if not entry:
                as_prodos(volume, command).set_auxiliary(file.entry, start)
            file.position = values["B"]
            as_prodos(volume, command).put(file, data)
        finally:
            volume.close(file)

    def do_verify(self, command: Command) -> None:
        if self._locate(command)[1]:
            self._find(command)

    # The rest

    def do_nomon(self, command: Command) -> Sequel:
        return Sequel()

    do_fre = do_nomon


def _length(values: Mapping[str, int], address: int, usual: int) -> int:
    """Work out how many bytes a BLOAD or BSAVE is for, from its L or E."""
    if "E" not in values:
        return values.get("L", usual)
    if "L" in values:
        raise UnfitError(has_wrong_keyword=True)
    if (length := values["E"] + 1 - values.get("A", address)) <= 0:
        raise DiskError(Fault.RANGE_ERROR)
    return length
