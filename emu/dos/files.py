"""Reads, writes and closes the files that are open, each known by the name that it was opened with."""

from contextlib import suppress

from emu.disk.volume import HIGH_BITS, RETURN, DiskError, Fault, File, Volume
from emu.dos.cells import EXECUTING
from emu.dos.drives import Drives
from emu.dos.state import State

_KEYS = b"\0" + HIGH_BITS[1:]  # ProDOS stores text without the high bit


class Files:
    def __init__(self, ram: bytearray, state: State, drives: Drives) -> None:
        self._ram = ram
        self._state = state
        self._disks = drives.disks

    def _open(self, name: str) -> tuple[Volume, File]:
        disk, file, _ = self._state.files[name]
        return self._disks[disk].volume, file

    def ahead(self, name: str) -> bytes:
        """Return the next piece of a file's text without moving on. It is empty where the data ends."""
        volume, file = self._open(name)
        return volume.ahead(file).partition(b"\0")[0].translate(_KEYS)

    def has_more(self, name: str) -> bool:
        try:
            return bool(self.ahead(name))
        except DiskError:
            return True  # reading it will report the error

    def read_byte(self, name: str) -> int:
        if not (text := self.ahead(name)):
            raise self._closing(name, Fault.END_OF_DATA)
        self._state.files[name].file.position += 1
        return text[0]

    def read_bytes(self, name: str, count: int) -> bytes:
        """Read up to `count` bytes exactly as they are stored, zeros included."""
        volume, file = self._open(name)
        data = b""
        while len(data) < count and (part := volume.ahead(file)[: count - len(data)]):
            data += part
            file.position += len(part)
        return data

    def next_line(self, name: str, longest: int) -> bytes:
        """Return the next line and its Return without moving on, or nothing if it is over `longest` bytes."""
        file, line = self._state.files[name].file, b""
        start = file.position
        with suppress(DiskError):
            while RETURN not in line and len(line) <= longest and (text := self.ahead(name)):
                line += text
                file.position += len(text)
        file.position = start
        return line[: line.find(RETURN, 0, longest + 1) + 1]

    def skip_lines(self, name: str, count: int) -> None:
        file = self._state.files[name].file
        while count:
            if not (text := self.ahead(name)):
                raise DiskError(Fault.END_OF_DATA)
            count -= RETURN in text
            file.position += text.find(RETURN) + 1 or len(text)

    def skip_to_end(self, name: str) -> None:
        while text := self.ahead(name):
            self._state.files[name].file.position += len(text)

    def write(self, name: str, text: bytes) -> None:
        volume, file = self._open(name)
        if file.entry.locked:
            raise self._closing(name, Fault.FILE_LOCKED)
        volume.put(file, text)

    def close(self, name: str) -> None:
        state = self._state
        if name in state.files:
            volume, file = self._open(name)
            del state.files[name]
            if name == state.executing:
                state.executing, self._ram[EXECUTING] = "", 0
            volume.close(file)

    def close_all(self) -> None:
        """Close every file but the one that EXEC is reading."""
        for name in [name for name in self._state.files if name != self._state.executing]:
            self.close(name)

    def _closing(self, name: str, fault: Fault) -> DiskError:
        """Close a file, and return the error for the caller to raise."""
        self.close(name)
        return DiskError(fault)
