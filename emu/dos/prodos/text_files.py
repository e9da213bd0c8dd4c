"""ProDOS's commands for text files."""

from emu.disk.prodos import TYPES, Prodos, details
from emu.disk.volume import HIGH_BITS, DiskError, Entry, Fault, File, Volume
from emu.dos.prodos.catalog import WIDE, catalog_rows
from emu.dos.prodos.paths import PathCommands, as_prodos
from emu.dos.state import OpenFile
from emu.dos.syntax import Command


class TextFileCommands(PathCommands):
    def do_open(self, command: Command) -> None:
        self._before_using(command.name)
        if command.name in self._state.files:
            raise DiskError(Fault.FILE_BUSY)
        if TYPES.get(command.values.get("T", 0)) == "DIR":
            rows = catalog_rows(*self._folder(command), WIDE)
            quoted = "".join(f'"{row}\n' for row in rows)  # so that INPUT keeps spaces and colons
            self._keep_open(command, file_holding(quoted))
            return
        is_new = self._look_up(command)[1] is None
        volume, file = self._open_or_create(command, "T", to_change=False)
        length = command.values.get("L", details(file.entry).auxiliary if volume.is_prodos else 0)
        if is_new and isinstance(volume, Prodos):
            volume.set_auxiliary(file.entry, length)
        self._keep_open(command._replace(values={"L": length}), file)

    def do_append(self, command: Command) -> None:
        if command.name not in self._state.files:
            self.do_open(command)
        volume, (_, file, length) = self._volume_of(command), self._opened(command)
        if isinstance(volume, Prodos):
            file.position = volume.length(file) + (
                -volume.length(file) % length if file.entry.kind == "T" and length else 0
            )
        while text := self.files.ahead(command.name):
            file.position += len(text)
        self._state.writing = command.name

    def do_write(self, command: Command) -> None:
        if self._opened(command).file.entry.locked:
            raise DiskError(Fault.FILE_LOCKED)
        super().do_write(command)

    def do_flush(self, command: Command) -> None:
        if command.names:
            self._opened(command)
        for name in command.names or list(self._state.files):
            self.files.flush(name)

    def _volume_of(self, command: Command) -> Volume:
        return self._drives.disks[self._opened(command).disk].volume

    def _opened(self, command: Command) -> OpenFile:
        if command.name not in self._state.files:
            raise DiskError(Fault.FILE_NOT_OPEN)
        return self._state.files[command.name]

    def _go_to_record(self, command: Command) -> None:
        _, file, length = self._opened(command)
        self._state.line_length = 0
        if "R" in command.values:
            self._move_to(command, command.values["R"] * length, may_grow=True)
        self.files.skip_lines(command.name, command.values.get("F", 0))
        if "B" in command.values and self._move_to(command, file.position + command.values["B"], not length):
            raise DiskError(Fault.RANGE_ERROR)  # as ProDOS does, even though the file has grown

    def _move_to(self, command: Command, position: int, may_grow: bool) -> bool:
        """Move within an open file, or for a WRITE perhaps beyond its end. Say whether the file has grown."""
        volume, file = self._volume_of(command), self._opened(command).file
        if grows := isinstance(volume, Prodos) and position > volume.length(file):
            if not (may_grow and command.verb == "WRITE"):
                raise DiskError(Fault.RANGE_ERROR)
            as_prodos(volume, command).resize(file, position)
        file.position = position
        return grows


def file_holding(text: str) -> File:
    """Make an open, read-only file from text, so that a program can INPUT a catalog or the prefix."""
    data = text.replace("\n", "\r").encode().translate(HIGH_BITS)
    return File(Entry("", "TXT", True, 0, ""), data)
