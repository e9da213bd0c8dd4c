"""The commands of a ProDOS disk, where they differ from DOS 3.3's. Those that write are refused."""

from collections.abc import Iterator

from emu.applesoft.memory import (
    CURRENT_LINE,
    DIRECT_MODE,
    INPUT_BUFFER,
    PROMPT,
    STATEMENT_START,
    TEXT_POINTER,
    set_word,
    word,
)
from emu.applesoft.parser import parse_statement
from emu.applesoft.tokens import TOKENS
from emu.disk.prodos import TYPES, Prodos, details
from emu.disk.volume import HIGH_BITS, RETURN, Contents, Disk, DiskError, Entry, Fault, File, Volume
from emu.dos import cells
from emu.dos.commands import Commands, not_offered
from emu.dos.drives import DRIVES
from emu.dos.hooks import Hooks
from emu.dos.state import Mode, OpenFile, Sequel, codes_of
from emu.dos.syntax import Command, ProdosGrammar, UnfitError

_BUFFERS = 8
_LAST_ADDRESS, _LAST_LENGTH, _SLOT_AND_DRIVE, _MACHINE = 48825, 48840, 48700, 49048
_APPLE_II_PLUS = 0x60
_ERRORS = {Fault.FILE_NOT_FOUND: (6, "PATH NOT FOUND"), Fault.SYNTAX_ERROR: (16, "SYNTAX ERROR")}
_INVALID_PARAMETER = (11, "INVALID PARAMETER")
_CTRL_D, _NO_PROMPT = 0x84, 0x80
_PREFIX = "/"  # the name under which the reply to PREFIX waits to be read
_NARROW, _WIDE = 39, 79
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_HEADING = " NAME           TYPE  BLOCKS  MODIFIED         CREATED          ENDFILE SUBTYPE"


class ProdosCommands(Commands):
    system, catalog_verb, grammar = "ProDOS", "CAT", ProdosGrammar(TYPES)

    def set_up(self) -> None:
        super().set_up()
        ram = self._ram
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
        self._state.prefix = f"/{_volume_name(disk.volume)}/{folder}/" if folder else ""
        return command._replace(names=(f"/{_volume_name(disk.volume)}/{entry.name}",))

    # Paths

    def _locate(self, command: Command) -> tuple[Volume, str]:
        """Return the volume that a command's path is on, and the path from that volume's top folder."""
        path = command.name
        if not path.startswith("/") and not command.values.keys() & {"S", "D"}:
            path = self._state.prefix + path
        if not path.startswith("/"):
            return self._volume(command._replace(values={})), path.rstrip("/")
        name, _, path = path.strip("/").partition("/")
        for drive in DRIVES[: len(self._drives.loaded)]:
            if _volume_name(self._drives.disks[self._drives.index(cells.SLOT, drive)].volume) == name:
                self._ram[cells.KEYWORDS["S"]], self._ram[cells.KEYWORDS["D"]] = cells.SLOT, drive
                return self._volume(command._replace(values={})), path
        raise DiskError(Fault.FILE_NOT_FOUND)

    def _look_up(self, command: Command) -> tuple[Volume, Entry | None]:
        volume, path = self._locate(command)
        return volume, volume.find(path)

    def _folder(self, command: Command) -> tuple[Volume, Entry | None]:
        """Find the folder that a command names, and its volume. None stands for the top folder."""
        volume, path = self._locate(command)
        return (volume, self._find(command, "DIR")[1]) if path else (volume, None)

    def do_prefix(self, command: Command) -> None:
        state = self._state
        if command.name == "/":
            state.prefix = ""
        elif command.names or command.values:
            volume, folder = self._folder(command)
            state.prefix = f"/{_volume_name(volume)}/" + (f"{folder.name}/" if folder else "")

    def obey(self, verb: str, rest: str) -> Sequel:
        if verb != "PREFIX" or rest.strip(" "):
            return super().obey(verb, rest)
        command = Command(verb, (_PREFIX,))
        prefix = self._state.prefix or f"/{_volume_name(self._volume(command))}/"
        if not cells.is_running(self._ram):
            return Sequel(codes_of(f"\n{prefix}\n"))
        self._keep_open(command, _file_holding(f"{prefix}\n"))  # a program gets it from its next INPUT
        self._state.reading = _PREFIX
        return Sequel()

    def do_catalog(self, command: Command) -> Sequel:
        width = _NARROW if command.verb == "CAT" else _WIDE
        rows = []
        try:
            for row in _catalog(*self._folder(command), width):
                rows.append(row)
        except DiskError as error:
            if not rows:
                raise
            self._state.trouble = self.failure(error)
        return Sequel(codes_of("\n".join(["", rows[0].ljust(width), "", *rows[1:], "", ""])))

    do_cat = do_catalog

    # Programs

    def do_dash(self, command: Command) -> Sequel:
        entry = self._find(command)[1]
        if entry.kind == "SYS":
            raise not_offered(f"the real ProDOS to run the system program {entry.name}")
        verb = {"B": "BRUN", "T": "EXEC"}.get(entry.kind, "RUN")
        return self.carry_out(command._replace(verb=verb))

    def do_run(self, command: Command) -> Sequel:
        sequel, ram = super().do_run(command), self._ram
        if "@" not in command.values:
            return sequel
        statement = b":%c%d\0" % (TOKENS["RUN"], command.values["@"])
        ram[INPUT_BUFFER : INPUT_BUFFER + len(statement)] = statement
        set_word(ram, TEXT_POINTER, INPUT_BUFFER)
        set_word(ram, CURRENT_LINE, DIRECT_MODE)
        return sequel._replace(jump=cells.BASIC_NEXT_STATEMENT)

    def do_bload(self, command: Command) -> None:
        values = command.values
        volume, entry = self._find(command)
        if entry.type != TYPES.get(code := values.get("T", 6), f"${code:02X}"):
            raise DiskError(Fault.FILE_TYPE_MISMATCH)
        data, address = volume.read(entry)
        length = values["E"] + 1 - values.get("A", address) if "E" in values else values.get("L", len(data))
        self._store(command, Contents(data[values.get("B", 0) :][: max(length, 0)], address))
        set_word(self._ram, _LAST_ADDRESS, values.get("A", address))
        set_word(self._ram, _LAST_LENGTH, values.get("B", len(data)))

    def do_bsave(self, command: Command) -> None:
        values = command.values
        length = values.get("E", 0) + 1 - values.get("A", 0)
        super().do_bsave(command._replace(values={"L": max(length, 0), **values}))

    def do_verify(self, command: Command) -> None:
        if self._locate(command)[1]:
            self._find(command)

    # Text files

    def do_open(self, command: Command) -> None:
        kind = TYPES.get(command.values.get("T", 4), "")
        if kind == "DIR":
            rows = _catalog(*self._folder(command), _WIDE)
            quoted = "".join(f'"{row}\n' for row in rows)  # so that INPUT keeps spaces and colons
            self._keep_open(command, _file_holding(quoted))
            return
        volume, file = self._open_or_create(command, "T" if kind == "TXT" else "", to_change=False)
        length = details(file.entry).auxiliary if volume.is_prodos else 0
        self._keep_open(command._replace(values={"L": length or 1, **command.values}), file)

    def do_append(self, command: Command) -> None:
        super().do_append(command)
        self._state.writing = command.name

    def _opened(self, command: Command) -> OpenFile:
        if command.name not in self._state.files:
            raise DiskError(Fault.FILE_NOT_OPEN)
        return self._state.files[command.name]

    def _go_to_record(self, command: Command) -> None:
        _, file, length = self._opened(command)
        if "R" in command.values:
            file.position = command.values["R"] * length
        self.files.skip_lines(command.name, command.values.get("F", 0))
        file.position += command.values.get("B", 0)

    # The rest

    def do_nomon(self, command: Command) -> Sequel:
        return Sequel()

    do_flush = do_fre = do_nomon

    def do_create(self, command: Command) -> None:
        raise DiskError(Fault.WRITE_PROTECTED, Prodos.refusal)

    do_store = do_create

    def do_chain(self, command: Command) -> Sequel:
        raise not_offered(f"ProDOS's {command.verb} command")

    do_restore = do_bye = do_chain


class ProdosHooks(Hooks):
    """ProDOS's rule for spotting a command: it is any PRINT statement whose first character is Ctrl-D."""

    def can_take_together(self, codes: bytes) -> bool:
        return _CTRL_D not in codes and super().can_take_together(codes)

    def _begins_a_command(self, code: int, index: int) -> bool:
        if code != _CTRL_D or index:
            return False
        ram, end = self._ram, word(self._ram, TEXT_POINTER)
        start = ram.rfind(TOKENS["PRINT"], max(end - 256, 0), end)
        return start >= 0 and parse_statement(ram, start).actions[0].end == end

    def _is_a_prompt(self, codes: bytes) -> bool:
        return codes[0] == _NO_PROMPT or super()._is_a_prompt(codes)

    def obey_typed(self) -> Sequel | None:
        sequel = super().obey_typed()
        if sequel is None:
            self._ram[PROMPT] = cells.AFTER_RUN  # so that GOTO and CONT count as running a program
        return sequel

    def next_key(self) -> int | None:
        key = super().next_key()
        if self._ram[cells.MODE] == Mode.READ_ECHO:
            statement = parse_statement(self._ram, word(self._ram, STATEMENT_START) + 1)
            if any(action.verb == "GET" for action in statement.actions):
                self._ram[cells.MODE] = Mode.TEXT  # GET has no echo to hide
        if key == RETURN:
            self._finish_line()
        return key

    def next_line(self) -> bytes | None:
        if line := super().next_line():
            self._finish_line()
        return line

    def _finish_line(self) -> None:
        if self._state.reading == _PREFIX:
            self._files.close(_PREFIX)
            self._state.reading = ""


def _volume_name(volume: Volume) -> str:
    return volume.name if isinstance(volume, Prodos) else "DOS"


def _file_holding(text: str) -> File:
    """Make an open, read-only file from text, so that a program can INPUT a catalog or the prefix."""
    data = text.replace("\n", "\r").encode().translate(HIGH_BITS)
    return File(Entry("", "TXT", True, 0, ""), data)


def _catalog(volume: Volume, folder: Entry | None, width: int) -> Iterator[str]:
    """Yield the rows of a folder's catalog: its name, a heading, the files and the totals."""
    if not isinstance(volume, Prodos):
        raise DiskError(Fault.IO_ERROR, "under ProDOS, only a ProDOS disk can be cataloged")
    yield folder.name.rpartition("/")[2] if folder else f"/{volume.name}"
    yield _HEADING[:width]
    yield ""
    for entry in volume.within(folder):
        yield _row(entry).ljust(width)[:width]
    yield ""
    free = volume.free_blocks()
    total = f"     TOTAL BLOCKS:{volume.blocks:5}" * (width == _WIDE)
    yield f"BLOCKS FREE:{free:5}     BLOCKS USED:{volume.blocks - free:5}{total}".ljust(width)


def _row(entry: Entry) -> str:
    about = details(entry)
    subtype = {"BIN": f"A=${about.auxiliary:04X}", "TXT": f"R={about.auxiliary:5}"}.get(entry.type, "")
    name = f"{' *'[entry.locked]}{entry.name.rpartition('/')[2]}"
    dates = f"{_date_and_time(about.modified):17}{_date_and_time(about.created):15}"
    return f"{name:17}{entry.type}{entry.sectors:8}  {dates}{about.length:9} {subtype}"


def _date_and_time(stamp: int) -> str:
    year, month, day = stamp >> 9 & 127, stamp >> 5 & 15, stamp & 31
    if not 1 <= month <= len(_MONTHS):
        return "<NO DATE>"
    return f"{day:2}-{_MONTHS[month - 1]}-{year % 100:02} {stamp >> 24 & 31:2}:{stamp >> 16 & 63:02}"
