"""Putting disks in the drives, and keeping what was written to one that lives only in memory."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from emu.applesoft.tokens import Line
from emu.disk import blank_disk, read_program
from emu.disk.volume import Disk
from emu.errors import InputError
from emu.listing.escapes import printable
from emu.session.cards import Card, Choice
from emu.session.dialogs import Dialog, confirm, pick
from emu.session.files import FileStore, file_to_write
from emu.session.menu import MENU_KEY
from emu.session.subjects import LiveMachine


class Drives:
    def __init__(self, live: LiveMachine, files: FileStore, tell: Callable[[str], None]) -> None:
        self._live = live
        self._files = files
        self._tell = tell
        self._warned_of: list[Disk] = []

    def insert(self, disk: Disk, drive: int = 1) -> Dialog[None]:
        """Put a disk in, after offering to keep a copy of the one that comes out."""
        yield from self._offer_copies(self._disks()[drive - 1 : drive])
        self._live.driver.apply(lambda machine: machine.insert(disk, drive))

    def make_blank(self) -> Dialog[None]:
        """Make an image, and put it in drive 1. Unlike one that is opened, it is written to."""
        path = yield from file_to_write(
            self._files, "Make a blank disk named", self._files.free_name("disk", ".dsk")
        )
        disks = self._disks()
        yield from self._offer_copies(disks[:1])
        self._files.write(path, blank_disk().to_bytes(path.name))
        disk = self._files.open_disk(path, write_back=True)
        self._live.driver.apply(lambda machine: machine.insert(disk))
        if not disks:
            self._live.reset()
            self._live.clear_screen()
        self._tell(f"{path} is in drive 1. SAVE NAME puts your program on it, and CATALOG lists its files.")

    def keep_copy(self) -> Dialog[None]:
        disks = self._disks()
        if not disks:
            raise InputError("There is no disk in the drive.")
        names = {Choice(printable(disk.name), str(drive)): disk for drive, disk in enumerate(disks, 1)}
        yield from self._copy(disks[0] if len(disks) == 1 else (yield from pick(Card("Which disk?"), names)))

    def offer_copies(self) -> Dialog[None]:
        return self._offer_copies(self._disks())

    def warn_of_writes(self) -> None:
        """Say, once for each disk, that what was written to it is in no file."""
        for disk in () if self._live.driver.replaying else self._live.machine.disks:
            if disk.is_unsaved and disk not in self._warned_of:
                self._warned_of.append(disk)
                self._tell(f"{_only_in_memory(disk)} The menu ({MENU_KEY}) can save a copy.")

    def rescue(self) -> None:
        """Copy each such disk under a new name, when there is no chance to ask."""
        for disk in self._disks():
            if disk.is_unsaved:
                name = Path(disk.copy_name)
                self._files.rescue(f"changed {disk.name}", name, disk.to_bytes(name.name))
                disk.mark_saved()

    def _disks(self) -> list[Disk]:
        """Return the disks in the drives with all that was written to them, even if time was rewound."""
        self._live.leave_the_past()
        return self._live.machine.disks

    def _offer_copies(self, disks: list[Disk]) -> Dialog[None]:
        for disk in disks:
            if disk.is_unsaved and (
                yield from confirm("Keep a copy of the disk?", printable(_only_in_memory(disk)))
            ):
                yield from self._copy(disk)

    def _copy(self, disk: Disk) -> Dialog[None]:
        path = yield from file_to_write(self._files, "Save a copy of the disk as", Path(disk.copy_name))
        self._files.write(path, disk.to_bytes(path.name))
        disk.mark_saved()
        self._tell(f"Saved {path}")


def holds(disk: Disk, program: list[Line]) -> bool:
    """Say whether one of a disk's files is this program."""
    for entry in disk.catalog()[0]:
        with suppress(InputError):  # a damaged file
            if entry.kind == "A" and list(read_program(disk, entry.name).lines) == program:
                return True
    return False


def _only_in_memory(disk: Disk) -> str:
    return f"The Apple has written to {disk.name}, but only in memory: the file is unchanged."
