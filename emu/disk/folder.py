"""Lets a folder on the host act as a disk. Links and the folders inside it are left out."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from emu.disk import forms
from emu.disk.dos33 import blank_sectors
from emu.disk.image import Image
from emu.disk.overlay import LARGEST_FILE, Changes, Overlay, changed_outside, too_large
from emu.disk.pages import Pages
from emu.disk.sectors import SECTOR_SIZE
from emu.disk.volume import NAME_LENGTH, Contents, Disk, DiskError, Entry, Fault, File, Volume, damage
from emu.disk.writing import Version
from emu.errors import InputError, Note

_ENDINGS = {"A": ".bas", "T": ".txt", "B": "#060000"}
_TEXT_SUFFIXES = (".TXT", ".CSV", ".TSV")  # a name that ends so needs no other


class _File(File):
    def __init__(self, entry: Entry, version: Version | None = None, text: Pages | None = None) -> None:
        super().__init__(entry)
        self.version = version  # that it was opened from
        self.text = text or Pages()
        self.untouched = self.text.size  # how many of its first bytes have not been written over


class Folder(Volume, Disk):
    shares_its_space = False

    def __init__(self, path: Path, write_protected: bool, write_back: bool) -> None:
        self.name, self.volume = path.resolve().name or str(path), self
        self._files = Overlay(path.resolve())
        self._write_protected, self._write_back = write_protected, write_back and not write_protected
        self._seen: dict[str, int] = {}  # the era in which the Apple last read or wrote each file
        self._former: dict[tuple[str, str], str] = {}  # the names on the host of files that have gone
        self._last_text: dict[str, tuple[Version, Pages]] = {}  # as we wrote them, to save converting them
        super().__init__()
        self._refusal = "the folder is read-only" * (self._write_back and not os.access(path, os.W_OK))

    @property
    def title(self) -> str:
        return f"The folder {self.name}"

    # Names

    def entries(self) -> Iterator[Entry]:
        return (self._entry(*names) for names in _named(self._files.names()))

    def _entry(self, name: str, file_name: str) -> Entry:
        size, locked = self._files.size_and_lock(file_name)
        kind = forms.parse_name(file_name)[1]
        return Entry(name[:NAME_LENGTH].rstrip(" "), kind, locked, 1 + -(-size // SECTOR_SIZE), file_name)

    def find(self, name: str) -> Entry | None:
        """Find a file in any case: by its own name, by its name on the host, or as DOS would cut either."""
        name = _as_typed(name)
        cut = name[:NAME_LENGTH].rstrip(" ")
        starts = (cut, _own_name(name))
        named = _named(each for each in self._files.names() if _own_name(each).startswith(starts))
        for matches in (
            [pair for pair in named if pair[0] == name],
            [pair for pair in named if _as_typed(pair[1]) == name],
            [pair for pair in named if pair[0] == cut],
            [pair for pair in named if pair[0][:NAME_LENGTH].rstrip(" ") == name],
        ):
            if len(matches) > 1:
                choices = " or ".join(file_name for _, file_name in matches[:2])
                raise damage(f"{name} could mean {choices}; give the whole name, or rename one")
            if matches:
                return self._entry(*matches[0])
        return None

    def _file_name(self, name: str, kind: str, ending: str) -> str:
        """Choose the host's name for a file that is new. One that has been here before gets its name back."""
        own_endings = {"A": (".BAS",), "T": _TEXT_SUFFIXES}.get(kind, ())
        usual = forms.safe_name(name) + ending * (not name.upper().endswith(own_endings))
        return self._former.get((_as_typed(name), kind), usual)

    # Reading

    def _version(self, entry: Entry, trusts_the_clock: bool = False) -> Version:
        if version := self._files.get(str(entry.place), trusts_the_clock):
            return version
        raise DiskError(Fault.FILE_NOT_FOUND)

    def _converted(self, entry: Entry, version: Version) -> tuple[Contents, tuple[str, ...]]:
        try:
            return forms.from_host(str(entry.place), version.data, self.lower_case)
        except InputError as error:
            raise damage(f"{entry.place}: {error}") from None

    def read(self, entry: Entry) -> Contents:
        return self._converted(entry, self._version(entry))[0]

    def load(self, entry: Entry) -> Contents:
        return self._take_in(entry, self._version(entry))

    def _take_in(self, entry: Entry, version: Version) -> Contents:
        """Read a file for the Apple, and tell the user what that changes, once for each version."""
        contents, notes = self._converted(entry, version)
        file_name = str(entry.place)
        if self._seen.get(file_name) != self._files.era(file_name):
            self._notes += (Note(f"{file_name}: ", note) for note in notes)
        self._seen[file_name] = self._files.era(file_name)
        return contents

    def open(self, entry: Entry) -> File:
        return self._open_text(entry, self._version(entry)) if entry.kind == "T" else _File(entry)

    def open_at_the_end(self, entry: Entry) -> File:
        file = self._open_text(entry, self._version(entry, trusts_the_clock=True))
        file.position = file.text.first_zero()
        return file

    def _open_text(self, entry: Entry, version: Version) -> _File:
        text = self._as_written(str(entry.place), version)
        return _File(entry, version, text or Pages().patched(0, self._take_in(entry, version).data))

    def _as_written(self, file_name: str, version: Version | None) -> Pages | None:
        """Return a text file's bytes if we wrote this version ourselves."""
        written, text = self._last_text.get(file_name, (None, None))
        return text if written is version else None

    def ahead(self, file: File) -> bytes:
        assert isinstance(file, _File)
        return file.text.piece(file.position, SECTOR_SIZE)

    # Writing

    def _check_writable(self) -> None:
        if self._write_protected or self._refusal:
            raise DiskError(Fault.WRITE_PROTECTED, self._refusal)

    def _set(self, file_name: str, version: Version | None, only_adds: bool = False) -> None:
        self._check_writable()
        self._files.set(file_name, version, only_adds)
        self._seen[file_name] = self._files.era(file_name)

    def _is_news(self, file_name: str) -> bool:
        """Say whether a file that has just been looked at has changed since the Apple read or wrote it."""
        return self._seen.get(file_name) not in (None, self._files.era(file_name))

    def _set_aside(self, file_name: str, version: Version) -> DiskError:
        """Keep the Apple's version of a file under another name, and return the error to raise."""
        self._set(spare := self._files.spare_name(file_name), version)
        self.has_failed = True
        return changed_outside(file_name, spare)

    def create(self, name: str, kind: str) -> File:
        self._check_writable()
        file_name = self._file_name(name, kind, _ENDINGS[kind])
        if self._files.get(file_name):
            raise DiskError(Fault.FILE_TYPE_MISMATCH)
        self._seen.pop(file_name, None)
        entry = Entry(name, kind, False, 1, file_name)
        if kind != "T":
            return _File(entry)  # `write` is about to make it
        self._set(file_name, empty := Version(b""))
        return _File(entry, empty)

    def put(self, file: File, data: bytes) -> None:
        assert isinstance(file, _File)
        self._check_writable()
        if file.position + len(data) > LARGEST_FILE:
            raise too_large()
        file_name = str(file.entry.place)
        is_ours = file.is_dirty or self._as_written(file_name, file.version)
        if not is_ours and file.version and not forms.is_plain_text(file.version.data):
            cause = f"{file_name} has characters that the Apple lacks, and writing would lose them"
            raise DiskError(Fault.FILE_LOCKED, cause)
        file.text, file.untouched = file.text.patched(file.position, data), min(file.untouched, file.position)
        file.position, file.is_dirty = file.position + len(data), True

    def close(self, file: File) -> None:
        if not (isinstance(file, _File) and file.is_dirty and file.version):
            return
        file.is_dirty = False
        file_name, old = str(file.entry.place), file.version.data
        before = self._as_written(file_name, file.version)
        only_adds = before is not None and before.size == file.untouched
        added = file.text.since(file.untouched if only_adds else 0)
        new = Version(old * only_adds + forms.text_for_host(added, like=old))
        if self._files.get(file_name, only_adds) != file.version:
            raise self._set_aside(file_name, new)
        self._set(file_name, new, only_adds)
        file.version, file.untouched = new, file.text.size  # since ProDOS's FLUSH leaves it open
        self._last_text.pop(file_name, None)
        if forms.ends_its_line(added):  # or reading it would add a Return
            self._last_text[file_name] = new, file.text

    def write(self, file: File, contents: Contents) -> None:
        old, kind = str(file.entry.place), file.entry.kind
        ending, data = forms.to_host(kind, contents, self.lower_case).popitem()
        is_as_loaded = kind == "B" and forms.parse_name(old)[2] == contents.address
        new = old if is_as_loaded or old.lower().endswith(ending) else forms.split_name(old)[0] + ending
        is_there = self._files.get(old)
        if is_there and self._is_news(old):
            raise self._set_aside(new, Version(data))
        if new != old and self._files.get(new):
            raise _taken(new)
        self._move(old if is_there else new, new, Version(data))

    def _move(self, old: str, new: str, version: Version) -> None:
        before = self._files.changes
        try:
            if new != old:
                self._set(old, None)
            self._set(new, version)
        except DiskError:
            self._files.restore(before)
            raise

    def delete(self, entry: Entry) -> None:
        self._check_writable()
        self._version(entry)
        if self._is_news(file_name := str(entry.place)):
            raise changed_outside(file_name)
        self._set(file_name, None)
        self._remember(entry)

    def _remember(self, entry: Entry) -> None:
        file_name = str(entry.place)
        for name in _as_typed(file_name), _own_name(file_name):
            self._former[name, entry.kind] = file_name

    def rename(self, entry: Entry, name: str) -> None:
        old, version = str(entry.place), self._version(entry)
        ending = forms.split_name(old)[1]
        new = self._file_name(name, entry.kind, ending)
        if forms.parse_name(new)[1:] != forms.parse_name(old)[1:] or ("#" in new) != ("#" in old):
            new = forms.safe_name(name) + ending  # the ending says how to read it
        if new != old and (self._files.get(new) or self.find(name) not in (None, entry)):
            raise _taken(name)
        self._move(old, new, version)
        self._remember(entry)

    def lock(self, entry: Entry, locked: bool) -> None:
        self._check_writable()
        self._files.set(str(entry.place), self._version(entry)._replace(locked=locked))

    def format(self, number: int, greeting: str) -> None:
        raise DiskError(Fault.WRITE_PROTECTED, "INIT would erase every file in the folder, so it is refused")

    # As a disk

    def snapshot(self) -> Changes:
        return self._files.changes

    def restore(self, state: object) -> None:
        if not isinstance(state, Changes):
            raise InputError("that snapshot is of a machine with another kind of disk")
        self._files.restore(state)

    @property
    def writes_back(self) -> bool:
        return self._write_back

    def _write_to_host(self) -> None:
        self._files.save()

    def _undo(self) -> None:
        self._files.undo()

    def to_bytes(self, name: str = "") -> bytes:
        """Copy the files that the machine has written to an empty DOS 3.3 disk."""
        written = (entry for entry in self.entries() if self._files.is_written(str(entry.place)))
        return self._image_of(written).to_bytes(name)

    def whole_image(self) -> bytes:
        """Copy every file to an empty DOS 3.3 disk. Raises InputError if one cannot go on it."""
        return self._image_of(self.entries()).to_bytes()

    def _image_of(self, entries: Iterable[Entry]) -> Image:
        image = Image(blank_sectors(), self.name, False)
        for entry in entries:
            try:
                file = image.volume.create(entry.name, entry.kind)
                image.volume.write(file, self.read(entry))
                image.volume.close(file)
            except DiskError as error:
                raise InputError(
                    f"{self.name}: {entry.place} cannot go on a disk of 140 KB: {error}"
                ) from None
        return image


def _taken(name: str) -> DiskError:
    return DiskError(Fault.FILE_LOCKED, f"the folder already has a file named {name}")


def _as_typed(name: str) -> str:
    """Turn a host's name into one that can be typed in a DOS command: in capitals, with no comma."""
    return name.encode("ascii", "replace").decode().upper().replace(",", "?").rstrip(" ")


@lru_cache(maxsize=2**14)
def _own_name(file_name: str) -> str:
    return _as_typed(forms.parse_name(file_name)[0])


def _named(file_names: Iterable[str]) -> list[tuple[str, str]]:
    """Pair the Apple's name for each file with the host's. The second of two alike keeps its ending."""
    pairs, taken = [], set()
    for _, file_name in sorted((each.upper(), each) for each in file_names if each[0] != "."):
        name = _own_name(file_name)
        taken.add(name := _as_typed(file_name) if name in taken else name)
        pairs.append((name, file_name))
    return pairs
