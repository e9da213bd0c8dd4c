"""Reads, writes and closes the files that are open, each known by the name that it was opened with."""

from contextlib import ExitStack, suppress

from emu.disk.volume import HIGH_BITS, RETURN, DiskError, Fault, File, UndoneError, Volume
from emu.dos.cells import EXECUTING
from emu.dos.drives import Drives
from emu.dos.state import State
from emu.hardware.bus import Bus


class Files:
    closes_after_errors = True

    def __init__(self, bus: Bus, state: State, drives: Drives) -> None:
        self._ram, self._tell = bus.memory, bus.transcript.note
        self._state = state
        self._drives, self._disks = drives, drives.disks

    def _open(self, name: str) -> tuple[Volume, File]:
        disk, file, _ = self._state.files[name]
        return self._disks[disk].volume, file

    def ahead(self, name: str) -> bytes:
        """Return the next piece of a file's text without moving on. It is empty where the data ends."""
        volume, file = self._open(name)
        text = file.data[file.position :] if type(file) is File else volume.ahead(file)
        return (text if volume.is_prodos else text.partition(b"\0")[0]).translate(HIGH_BITS)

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

    def write(self, name: str, data: bytes) -> None:
        volume, file = self._open(name)
        if file.entry.locked:
            raise self._closing(name, Fault.FILE_LOCKED)
        volume.put_text(file, data)

    def flush(self, name: str) -> None:
        """Put a file's changes on the disk, and leave it open."""
        volume, file = self._open(name)
        try:
            if type(file) is not File:
                volume.close(file)
        finally:
            self.commit()

    def close(self, name: str) -> None:
        if name in self._state.files:
            try:
                self.flush(name)
            finally:
                self._forget(name)

    def _forget(self, name: str) -> None:
        self._state.files.pop(name, None)
        if name == self._state.executing:
            self._state.executing, self._ram[EXECUTING] = "", 0

    def forget_all_on(self, disk: int) -> None:
        """Drop a disk's open files after it has changed under them, since closing them would damage it."""
        for name in [name for name, each in self._state.files.items() if each.disk == disk]:
            self._forget(name)

    def commit(self) -> None:
        """Put what has been written on the host, or raise DiskError."""
        for index, disk in enumerate(self._disks if self._drives.commits else ()):
            try:
                disk.commit()
            except UndoneError:
                if disk.volume.shares_its_space:
                    self.forget_all_on(index)
                raise

    def close_all(self) -> None:
        """Close every file but the one that EXEC is reading, even if one of them fails."""
        with ExitStack() as closing:
            for name in reversed(self._state.files):
                if name != self._state.executing:
                    closing.callback(self._close_with_a_note, name)

    def _close_with_a_note(self, name: str) -> None:
        try:
            self.close(name)
        except DiskError as error:
            if error.cause:  # only one error reaches the program, and the user must hear of each
                self._tell(error.cause)
            raise

    def _closing(self, name: str, fault: Fault) -> DiskError:
        """Close a file, as DOS 3.3 does after an error, and return the error for the caller to raise."""
        if self.closes_after_errors:
            self.close(name)
        return DiskError(fault)
