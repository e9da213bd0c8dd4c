"""The two drives in slot 6, and every disk that has been in them."""

from emu.disk.volume import Disk, DiskError, Fault
from emu.dos.cells import SLOT
from emu.errors import InputError, Note, Remedy

DRIVES = (1, 2)

Saved = tuple[tuple[int | None, ...], tuple[object, ...]]


class Drives:
    def __init__(self) -> None:
        self.disks: list[Disk] = []  # those taken out are kept, since rewinding can put one back
        # Whether each command goes straight to the host. Not so for a front end's trial on the bare engine.
        self.commits = False
        self.last_program = (0, "")  # how many programs have been read from a disk, and the last one's name
        self._when_inserted: list[object] = []
        self._held: tuple[int | None, ...] = (None,) * len(DRIVES)

    @property
    def loaded(self) -> list[Disk]:
        return [self.disks[index] for index in self._held if index is not None]

    def insert(self, disk: Disk, drive: int) -> None:
        if drive not in DRIVES:
            raise InputError(f"there are two drives, so there is no drive {drive}")
        if disk not in self.disks:
            self.disks.append(disk)
            self._when_inserted.append(disk.snapshot())
        held = dict(zip(DRIVES, self._held, strict=True)) | {drive: self.disks.index(disk)}
        self._held = tuple(held.values())

    def index(self, slot: int, drive: int) -> int:
        """Return the position in `disks` of the disk in a drive. Raises DiskError if there is none."""
        if slot != SLOT or drive not in DRIVES:
            raise DiskError(Fault.NO_DEVICE_CONNECTED, f"there is no drive {drive} in slot {slot}")
        if (index := self._held[drive - 1]) is None:
            raise DiskError(Fault.NO_DEVICE_CONNECTED, Note(f"drive {drive} is empty; ", Remedy.FILL_DRIVE_2))
        return index

    def snapshot(self) -> Saved:
        return self._held, tuple(disk.snapshot() for disk in self.disks)

    def restore(self, saved: Saved | None) -> None:
        held, contents = saved or ((None,) * len(DRIVES), ())
        if len(contents) > len(self.disks):
            raise InputError("that snapshot is of a machine with more disks")
        for disk, state in zip(self.disks, [*contents, *self._when_inserted[len(contents) :]], strict=True):
            disk.restore(state)
        self._held = held
