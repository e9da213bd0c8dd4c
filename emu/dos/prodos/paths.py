"""Finds the volume and the file that a ProDOS command's path leads to."""

from emu.disk.prodos import Prodos
from emu.disk.prodos.layout import type_name
from emu.disk.volume import DiskError, Entry, Fault, File, Volume
from emu.dos import cells
from emu.dos.commands import Commands, checked
from emu.dos.drives import DRIVES
from emu.dos.syntax import Command

_NOT_FOR_A_VOLUME = ("LOCK", "UNLOCK", "DELETE", "CREATE", "RENAME")


class PathCommands(Commands):
    def _locate(self, command: Command) -> tuple[Volume, str]:
        """Return the volume that a command's path is on, and the path from that volume's top folder."""
        path = command.name
        if not path.startswith("/") and not command.values.keys() & {"S", "D"}:
            path = self._state.prefix + path
        if not path.startswith("/"):
            return self._volume(command._replace(values={})), path.rstrip("/")
        name, _, path = path.strip("/").partition("/")
        for drive in DRIVES[: len(self._drives.loaded)]:
            if volume_name(self._drives.disks[self._drives.index(cells.SLOT, drive)].volume) == name:
                self._ram[cells.KEYWORDS["S"]], self._ram[cells.KEYWORDS["D"]] = cells.SLOT, drive
                return self._volume(command._replace(values={})), path
        raise DiskError(Fault.FILE_NOT_FOUND)

    def _before_using(self, name: str) -> None:
        """Leave a file open, and so busy, unless EXEC has come to its end."""
        if name and name == self._state.executing and not self.files.has_more(name):
            self.files.close(name)

    def _look_up(self, command: Command) -> tuple[Volume, Entry | None]:
        volume, path = self._locate(command)
        if not path:
            raise DiskError(
                Fault.SYNTAX_ERROR if command.verb in _NOT_FOR_A_VOLUME else Fault.FILE_TYPE_MISMATCH
            )
        entry = volume.find(path)
        opened = [
            each.file.entry.name for each in self._state.files.values() if each.disk == self._disk_index()
        ]
        if entry and entry.name in opened and command.verb not in ("LOCK", "UNLOCK", "VERIFY", "CREATE"):
            raise DiskError(Fault.FILE_BUSY)
        return volume, entry

    def _open_or_create(self, command: Command, kind: str, to_change: bool) -> tuple[Volume, File]:
        """Open a file of this kind, or of the type that T names. Only the first is ever created."""
        volume, entry = self._look_up(command)
        if entry is None and "T" not in command.values:
            return volume, self._create(command, kind)
        if entry and "T" in command.values:
            kind = entry.kind if entry.type == type_name(command.values["T"]) else "?"
        return volume, volume.open(checked(entry, kind, to_change))

    def _create(self, command: Command, kind: str) -> File:
        volume, path = self._locate(command)
        return (volume if kind in ("A", "B", "T") else as_prodos(volume, command)).create(path, kind)

    def _folder(self, command: Command) -> tuple[Volume, Entry | None]:
        """Find the folder that a command names, and its volume. None stands for the top folder."""
        volume, path = self._locate(command)
        return (volume, self._find(command, "DIR")[1]) if path else (volume, None)


def as_prodos(volume: Volume, command: Command) -> Prodos:
    if not isinstance(volume, Prodos):
        raise DiskError(Fault.IO_ERROR, f"this {command.verb} works only on a ProDOS disk")
    return volume


def volume_name(volume: Volume) -> str:
    return volume.name if isinstance(volume, Prodos) else "DOS"
