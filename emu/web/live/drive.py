"""The disk in the page's drive. Whatever is written to it goes on the shelf."""

from emu.disk import blank_disk, open_disk
from emu.disk.volume import Disk
from emu.web.live.shelf import Slot

_MOST_FILES_SHOWN = 500


class Drive:
    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.disk: Disk | None = None
        self._listed: object = None  # the disk's contents when its catalog was last read
        self._catalog: list[dict[str, object]] = []

    def insert(self, name: str, image: bytes) -> None:
        self.disk = open_disk(image, name)
        self.slot.begin(name)

    def insert_blank(self) -> None:
        self.disk = blank_disk("work.dsk")
        self.slot.begin(self.disk.name)

    def take(self, name: str) -> None:
        """Insert a disk that is on the shelf."""
        self.disk = open_disk(self.slot.take(name), name)

    def eject(self) -> None:
        self.disk = None
        self.slot.begin("")

    def keep(self) -> None:
        if self.disk:
            self.slot.keep(self.disk.to_bytes())
            self.disk.mark_saved()

    @property
    def has_changes(self) -> bool:
        return bool(self.disk and self.disk.is_unsaved)

    def keep_changes(self) -> None:
        if self.has_changes:
            self.keep()

    def file(self) -> dict[str, object] | None:
        """Return the disk as a download."""
        return {"name": self.disk.copy_name, "data": self.disk.to_bytes()} if self.disk else None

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
