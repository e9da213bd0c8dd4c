"""DOS's file manager: the routine that machine code calls to open, read, write and delete files.

The caller first fills in a block of parameters at a fixed address, and finds the result there afterwards.
"""

from emu.applesoft.memory import word
from emu.disk.dos33 import TYPES
from emu.disk.volume import LOW_BITS, NAME_LENGTH, DiskError, Fault
from emu.dos import cells
from emu.dos.commands import Commands
from emu.dos.state import Sequel, State
from emu.dos.syntax import Command
from emu.hardware.bus import Bus

# The block. Its second to ninth bytes mean one thing in a call that names a file, and another in the rest.
_CALL, _FORM, _RESULT, _WORK_AREA = (cells.FILE_MANAGER_BLOCK + offset for offset in (0, 1, 10, 12))
_RECORD_LENGTH, _VOLUME, _DRIVE, _SLOT, _TYPE, _NAME = (_CALL + offset for offset in (2, 4, 5, 6, 7, 8))
_RECORD, _OFFSET, _LENGTH, _DATA = (_CALL + offset for offset in (2, 4, 6, 8))
_NEW_NAME = _CALL + 2

_OPEN, _CLOSE, _READ, _WRITE, _POSITION = 1, 2, 3, 4, 10
_COMMANDS = {5: "DELETE", 6: "CATALOG", 7: "LOCK", 8: "UNLOCK", 9: "RENAME", 12: "VERIFY"}
_RANGE, _BYTE_AT, _RANGE_AT = 2, 3, 4  # the forms of reading and writing; 1 is a single byte
_KINDS = {code: kind for kind, code in TYPES.items()}


class FileManager:
    def __init__(self, bus: Bus, state: State, commands: Commands) -> None:
        self._bus, self._ram = bus, bus.memory
        self._state = state
        self._commands = commands

    def call(self, may_create: bool) -> tuple[Sequel, bool]:
        """Carry out the request in the block. Return anything left to print, and whether it worked."""
        sequel, self._ram[_RESULT] = Sequel(), 0
        try:
            if verb := _COMMANDS.get(self._ram[_CALL]):
                sequel = self._commands.carry_out(self._command(verb))
            else:
                self._use_an_open_file(may_create)
        except DiskError as error:
            self._ram[_RESULT] = self._commands.failure(error)[0]
            return sequel, False
        return sequel, True

    def _command(self, verb: str) -> Command:
        ram = self._ram
        pointers = {"CATALOG": (), "RENAME": (_NAME, _NEW_NAME)}.get(verb, (_NAME,))
        names = (ram[word(ram, pointer) :][:NAME_LENGTH].translate(LOW_BITS) for pointer in pointers)
        values = {"V": ram[_VOLUME], "D": ram[_DRIVE], "S": ram[_SLOT]}
        return Command(verb, tuple(name.decode().rstrip(" ") for name in names), values)

    def _use_an_open_file(self, may_create: bool) -> None:
        ram, files = self._ram, self._commands.files
        call, key = ram[_CALL], f"${word(ram, _WORK_AREA)}"  # no file's name can be like that
        if call == _OPEN:
            self._state.files.pop(key, None)
            kind = _KINDS.get(ram[_TYPE] & 0x7F, "T") if may_create else None
            opened, is_new = self._commands.open_any(self._command("OPEN"), kind)
            self._state.files[key] = opened._replace(record_length=word(ram, _RECORD_LENGTH) or 256)
            ram[_TYPE] = TYPES[opened.file.entry.type] | 0x80 * opened.file.entry.locked
            ram[_RESULT] = Fault.FILE_NOT_FOUND * is_new
        elif call == _CLOSE:
            files.close(key)
        elif call not in (_READ, _WRITE, _POSITION) or key not in self._state.files:
            raise DiskError(Fault.RANGE_ERROR, f"the file manager cannot carry out call {call} here")
        else:
            _, file, length = self._state.files[key]
            if call == _POSITION or ram[_FORM] in (_BYTE_AT, _RANGE_AT):
                file.position = word(ram, _RECORD) * length + word(ram, _OFFSET)
            if call != _POSITION:
                self._transfer(key, is_writing=call == _WRITE)

    def _transfer(self, key: str, is_writing: bool) -> None:
        """Copy one byte, or a range of bytes, between memory and an open file."""
        ram, files = self._ram, self._commands.files
        start, count = _DATA, 1
        if ram[_FORM] in (_RANGE, _RANGE_AT):
            start = word(ram, _DATA)
            count = word(ram, _LENGTH) + is_writing  # a writer gives its length less 1
        if is_writing:
            files.write(key, bytes(ram[start : start + count]))
            return
        data = files.read_bytes(key, count)
        for offset, byte in enumerate(data):
            self._bus.write((start + offset) & 0xFFFF, byte)
        if len(data) < count:
            raise DiskError(Fault.END_OF_DATA)
