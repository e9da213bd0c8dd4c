"""Opens a disk image file, and saves changes back to it."""

import zlib
from pathlib import Path
from typing import NamedTuple

from emu.disk.containers import image_named, unwrap
from emu.disk.dos33 import Dos33
from emu.disk.identifying import Reading, cut_short, identify, why_no_volume
from emu.disk.prodos import BLOCK_SIZE, Prodos
from emu.disk.sectors import (
    DOS_ORDER,
    FLOPPY_SIZE,
    PHYSICAL_ORDER,
    PRODOS_ORDER,
    Sectors,
    Tracks,
    join,
    split,
)
from emu.disk.volume import Disk, damage
from emu.disk.writing import ChangedError, Version, write_beside, write_over
from emu.errors import InputError
from emu.host.files import check_output

_SUFFIXES = {DOS_ORDER: ".dsk", PRODOS_ORDER: ".po", PHYSICAL_ORDER: ".img"}


class _State(NamedTuple):
    tracks: Tracks
    number: int
    is_prodos: bool
    origin: tuple[int, str]  # the checksum and path of the file that it was opened from


class Image(Disk):
    volume: Dos33 | Prodos

    def __init__(self, data: bytes, name: str, write_protected: bool, path: Path | None = None) -> None:
        """Read an image file's bytes. With a `path`, changes are saved to that file."""
        self.name = name
        try:
            self._file = unwrap(data)
            found = identify(self._file)
            if path and data == bytes(FLOPPY_SIZE):  # a new disk, which INIT can format
                order = PRODOS_ORDER if path.suffix.lower() == ".po" else DOS_ORDER
                found = Reading(Dos33(Sectors(split(data, order))), order)
            if not found:
                raise InputError(why_no_volume(self._file))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        self.volume, self._order, other_system = found
        self._sectors = self.volume.sectors
        self._path = path.resolve() if path and not write_protected else None
        self._on_host = Version(data)
        self._origin = zlib.crc32(data), str(path or name)
        self._state = _State(self._sectors.tracks, self.volume.number, self.volume.is_prodos, self._origin)
        super().__init__()
        self._sectors.refusal = self._why_protected()
        self._sectors.write_protected = write_protected or bool(self._sectors.refusal)
        if self._is_cut_short:
            self.note(f"{cut_short(self._file)}, so some of it cannot be read")
        if other_system:
            self.note(f"it has two systems, and only its DOS 3.3 files are used, not {other_system}")

    @property
    def _is_cut_short(self) -> bool:
        whole = self.volume.blocks * BLOCK_SIZE if isinstance(self.volume, Prodos) else FLOPPY_SIZE
        return len(self._file.data) < min(whole, FLOPPY_SIZE)  # a hard disk's unused end is often left off

    def _why_protected(self) -> str:
        if self._file.locked:
            return "its 2MG header marks it as write-protected"
        if self._path is None:
            return ""
        if self._file.read_only:
            return f"an image in {self._file.read_only} format can be read, but not written"
        if self._is_cut_short:
            return "an image that is cut short can be read, but not written"
        try:
            check_output(self._path)
        except InputError as error:
            return str(error)
        return "" if self._path.is_file() else "it is not an ordinary file"

    def snapshot(self) -> _State:
        if self._state.tracks is not self._sectors.tracks:
            self._state = self._state._replace(tracks=self._sectors.tracks, number=self.volume.number)
        return self._state

    def restore(self, state: object) -> None:
        if not isinstance(state, _State) or state.is_prodos != self.volume.is_prodos:
            raise InputError("that snapshot is of a machine with another kind of disk")
        self._state, self._sectors.tracks, self.volume.number = state, state.tracks, state.number

    def to_bytes(self, name: str = "") -> bytes:
        file = self._file
        sectors = join(self._sectors.tracks, self._order, trimmed=True)
        own = file.before + sectors + file.data[len(sectors) :] + file.after
        return image_named(name, self._sectors.tracks, self._order, own)

    @property
    def copy_name(self) -> str:
        stem = Path(self.name.removesuffix(".gz")).stem
        return f"{stem}-copy{'.2mg' if self._file.before else _SUFFIXES[self._order]}"

    @property
    def writes_back(self) -> bool:
        return self._path is not None and not self._sectors.write_protected

    def _write_to_host(self) -> None:
        """Write to the image's file. If that would lose something, move to a new file beside it."""
        assert self._path
        if not self.is_unsaved:
            return
        new, origin = Version(self.to_bytes()), self.snapshot().origin
        reason = "the snapshot that was restored is of another disk"
        if set(origin) & set(self._origin):
            try:
                write_over(self._path, self._on_host, new)
            except ChangedError:
                reason = "something else has changed the file since it was opened"
            else:
                self._on_host = new
                return
        self._path = write_beside(self._path.with_suffix(""), self._path.suffix, new)
        self._on_host, self._origin = new, origin
        self.mark_saved()
        raise damage(
            f"{self.name}: {reason}, so it is left alone, and this machine's disk is saved as {self._path}"
        )

    def _undo(self) -> None:
        self.restore(self._saved)
