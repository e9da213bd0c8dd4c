"""The disk in the page's drive. Whatever is written to it goes on the shelf."""

from emu.disk import blank_disk, open_disk
from emu.disk.volume import Disk
from emu.web.live.shelf import Slot

_MOST_FILES_SHOWN = 500


class Drive:
    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.disk: Disk | None = None
        self._image = b""  # as it is in the present, even while the machine shows the past
        self._listed: object = None  # the disk's contents when its catalog was last read
        self._catalog: list[dict[str, object]] = []

    def insert(self, name: str, image: bytes) -> None:
        self.disk, self._image = open_disk(image, name), image
        self.slot.begin(name)

    def insert_blank(self) -> None:
        self.insert("work.dsk", blank_disk().to_bytes())

    def take(self, name: str) -> None:
        """Insert a disk that is on the shelf."""
        self._image = self.slot.take(name)
        self.disk = open_disk(self._image, name)

    def eject(self) -> None:
        self.disk = None
        self.slot.begin("")

    def keep(self) -> None:
        if self.disk:
            self._image = self.disk.to_bytes()
            self.slot.keep(self._image)
            self.disk.mark_saved()

    @property
    def has_changes(self) -> bool:
        return bool(self.disk and self.disk.is_unsaved)

    def keep_changes(self) -> None:
        if self.has_changes:
            self.keep()

    def file(self) -> dict[str, object] | None:
        """Return the disk as a download."""
        if self.disk is None:
            return None
        disk = open_disk(self._image, self.slot.name)
        return {"name": disk.copy_name, "data": disk.to_bytes(disk.copy_name)}

    def state(self) -> dict[str, object] | None:
        """Return the name and the catalog. A file is listed only once it would survive a reload."""
        if self.disk is None:
            return None
        if self.disk.snapshot() is not self._listed and not self.has_changes:
            self._listed = self.disk.snapshot()
            entries = self.disk.catalog()[0][:_MOST_FILES_SHOWN]
            self._catalog = [
                {"name": each.name, "type": each.type, "runs": each.kind == "A"} for each in entries
            ]
        return {"name": self.slot.name, "files": self._catalog}
