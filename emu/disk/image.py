"""Opens a disk image file, telling its format from its content, and saves changes back to it safely."""

import zlib
from pathlib import Path
from typing import NamedTuple

from emu.disk.containers import SIGNATURES, Unwrapped, is_nib, unwrap
from emu.disk.dos33 import Dos33
from emu.disk.prodos import BLOCK_SIZE, Prodos
from emu.disk.sectors import (
    DOS_ORDER,
    MOST_TRACKS,
    PRODOS_ORDER,
    SECTORS,
    TRACK_SIZE,
    TRACKS,
    Sectors,
    Tracks,
    join,
    split,
)
from emu.disk.volume import Disk, spare_path
from emu.errors import InputError
from emu.host.files import check_output, write_whole

_SUFFIXES = (".dsk", ".do", ".po", ".2mg", ".2img", ".nib", ".woz", ".hdv", ".d13")
_FLOPPY_SIZE, _OLD_FLOPPY_SIZE = TRACKS * TRACK_SIZE, 116_480
_USUAL_SIZES = (_OLD_FLOPPY_SIZE, _FLOPPY_SIZE, 163_840, 232_960, 819_200)
_ORDERS = (DOS_ORDER, PRODOS_ORDER)
_PROTECTED = "the disk is damaged or copy-protected"


class _State(NamedTuple):
    tracks: Tracks
    number: int
    origin: tuple[int, str]  # the checksum and path of the file that it was opened from


def looks_like_an_image(data: bytes, name: str = "") -> bool:
    if data.startswith(SIGNATURES) or is_nib(data):
        return True
    return len(data) in _USUAL_SIZES or name.lower().endswith(_SUFFIXES) or bool(_identify(Unwrapped(data)))


class Image(Disk):
    def __init__(self, data: bytes, name: str, write_protected: bool, path: Path | None = None) -> None:
        """Read an image file's bytes. With a `path`, `save` writes to that file."""
        self.name = name
        try:
            self._file = unwrap(data)
            found = _identify(self._file)
            if path and data == bytes(_FLOPPY_SIZE):  # a new disk, which INIT can format
                found = Dos33(Sectors(split(data, DOS_ORDER))), DOS_ORDER
            if not found:
                raise InputError(_why_no_volume(self._file))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        self.volume, self._order = found
        self._sectors = self.volume.sectors if isinstance(self.volume, Dos33) else Sectors(())
        self._path = None if write_protected else path
        self._on_host = data
        self._origin = zlib.crc32(data), str(path or name)
        self._state = _State(self._sectors.tracks, self.volume.number, self._origin)
        self._failed: _State | None = None  # what could not be saved, and so is not tried again
        super().__init__()
        self._sectors.refusal = self._why_protected()
        self._sectors.write_protected = write_protected or bool(self._sectors.refusal)
        if self._is_cut_short:
            self.note(f"{_cut_short(self._file)}, so some of it cannot be read")

    @property
    def _is_cut_short(self) -> bool:
        whole = self.volume.blocks * BLOCK_SIZE if isinstance(self.volume, Prodos) else _FLOPPY_SIZE
        return len(self._file.data) < min(whole, _FLOPPY_SIZE)  # a hard disk's unused end is often left off

    def _why_protected(self) -> str:
        if self._file.locked:
            return "its 2MG header marks it as write-protected"
        if self._path is None:
            return ""
        if self._file.read_only:
            return f"a {self._file.read_only} image can be read, but not written"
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
        if not isinstance(state, _State) or bool(state.tracks) != bool(self._sectors.tracks):
            raise InputError("that snapshot is of a machine with another kind of disk")
        self._state, self._sectors.tracks, self.volume.number = state, state.tracks, state.number

    def to_bytes(self) -> bytes:
        file = self._file
        if self.volume.is_prodos:
            return file.before + file.data + file.after
        sectors = join(self._sectors.tracks, self._order)
        return file.before + sectors + file.data[len(sectors) :] + file.after

    @property
    def copy_name(self) -> str:
        stem = Path(self.name.removesuffix(".gz")).stem
        suffix = ".2mg" if self._file.before else ".dsk" if self._order is DOS_ORDER else ".po"
        return f"{stem}-copy{suffix}"

    def save(self) -> None:
        state = self.snapshot()
        if not self._path or self._sectors.write_protected or state is self._failed or not self.is_unsaved:
            return
        try:
            if not set(state.origin) & set(self._origin):
                self._divert(self._path, "the snapshot that was restored is of another disk")
                self._origin = state.origin
            elif not self._is_as_we_left_it(self._path):
                self._divert(self._path, "something else has changed the file since it was opened")
            data = self.to_bytes()
            write_whole(self._path, data)
        except (InputError, OSError) as error:
            if not self._failed:
                self.note(f"the latest changes are not saved: {error}")
            self._failed = state
        else:
            self._on_host, self._saved, self._failed = data, state, None

    def _is_as_we_left_it(self, path: Path) -> bool:
        if not path.is_file():
            return not self._on_host
        return path.stat().st_size == len(self._on_host) and path.read_bytes() == self._on_host

    def _divert(self, path: Path, reason: str) -> None:
        """Save under a new name from now on, and tell the user why."""
        self._path, self._on_host = spare_path(path.with_suffix(""), path.suffix), b""
        self.note(f"{reason}, so it is left alone, and this machine's disk is saved as {self._path}")


def _identify(file: Unwrapped) -> tuple[Dos33 | Prodos, tuple[int, ...]] | None:
    """Try an image as DOS and as ProDOS in each sector order, and return the reading that fits best."""
    data = file.data
    why = _PROTECTED if file.tracks else _cut_short(file)
    volumes: list[tuple[Dos33 | Prodos, tuple[int, ...]]] = []
    if file.tracks:
        lost = {
            track * SECTORS // 2 + PRODOS_ORDER.index(number) // 2
            for track, sectors in enumerate(file.tracks)
            for number, sector in enumerate(sectors)
            if sector is None
        }
        volumes.append((Dos33(Sectors(file.tracks, why), file.volume), DOS_ORDER))
        volumes.append((Prodos(join(file.tracks, PRODOS_ORDER), why, lost), DOS_ORDER))
    else:
        if len(data) < (MOST_TRACKS + 1) * TRACK_SIZE:
            volumes += [(Dos33(Sectors(split(data, order), why), file.volume), order) for order in _ORDERS]
            volumes.append((Prodos(_as_blocks(data), why), DOS_ORDER))
        volumes.append((Prodos(data, why), PRODOS_ORDER))
    scores = [volume.likelihood() for volume, _ in volumes]
    if any(score for score, (volume, _) in zip(scores, volumes, strict=True) if volume.is_prodos):
        # A disk that ProDOS has taken over may still have the remains of an empty DOS catalog.
        scores = [score * _has_files(volume) for score, (volume, _) in zip(scores, volumes, strict=True)]
    return volumes[scores.index(max(scores))] if any(scores) else None


def _has_files(volume: Dos33 | Prodos) -> bool:
    try:
        return volume.is_prodos or any(volume.entries())
    except InputError:
        return False


def _as_blocks(data: bytes) -> bytes:
    """Turn an image in DOS's order into one in ProDOS's."""
    return join(split(data, DOS_ORDER), PRODOS_ORDER)[: len(data) - len(data) % TRACK_SIZE]


def _cut_short(file: Unwrapped) -> str:
    return f"the image is cut short, at {len(file.data):,} bytes"


def _why_no_volume(file: Unwrapped) -> str:
    data = file.data
    readings = [data, _as_blocks(data[:_FLOPPY_SIZE])]
    if len(data) == _OLD_FLOPPY_SIZE:
        from emu.disk.nibbles import THIRTEEN_SECTORS

        return THIRTEEN_SECTORS
    for kind, is_of_kind in (("an Apple Pascal", _is_pascal), ("a CP/M", _is_cpm), ("a Macintosh", _is_mac)):
        if any(map(is_of_kind, readings)):
            return f"it is {kind} disk, and only DOS 3.3 and ProDOS disks can be read"
    if file.tracks and not all(map(all, file.tracks)):
        lost = sum(track.count(None) for track in file.tracks)
        problem = f"{lost} of its sectors are not in the standard form, and no catalog can be found"
        return f"{_PROTECTED}: {problem}"
    if len(data) < _FLOPPY_SIZE and file.read_only:
        return "it is a gzip archive with no whole disk image in it; if it holds a listing, unpack it first"
    if len(data) < _FLOPPY_SIZE:
        return f"it holds no catalog: it is no disk image, or it is cut short, at {len(data):,} bytes"
    return (
        "it has no DOS 3.3 or ProDOS catalog: it is unformatted, copy-protected,"
        " or a disk that starts up with code of its own, which needs a full emulator"
    )


def _is_pascal(blocks: bytes) -> bool:
    header = blocks[2 * BLOCK_SIZE :][:7]
    return header[:6] == b"\0\0\6\0\0\0" and b"\1" <= header[6:] <= b"\7"


def _is_mac(blocks: bytes) -> bool:
    return blocks[2 * BLOCK_SIZE :][:2] in (b"BD", b"\xd2\xd7") or blocks.startswith(b"ER")


def _is_cpm(data: bytes) -> bool:
    """Recognise the directory on track 3: each entry is unused, or a user's number and a name."""
    sector = data[3 * TRACK_SIZE :][:256]
    entries = [sector[start : start + 12] for start in range(0, len(sector), 32)]
    return bool(entries) and all(
        entry[0] == 0xE5 or (entry[0] < 32 and all(32 <= code % 128 < 127 for code in entry[1:]))
        for entry in entries
    )
