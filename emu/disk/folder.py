"""Lets a folder on the host act as a disk. Links and the folders inside it are left out."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from emu.disk import forms
from emu.disk.dos33 import blank_sectors
from emu.disk.image import Image
from emu.disk.sectors import SECTOR_SIZE
from emu.disk.volume import (
    NAME_LENGTH,
    Contents,
    Disk,
    DiskError,
    Entry,
    Fault,
    File,
    Volume,
    damage,
    spare_path,
)
from emu.errors import InputError
from emu.host.files import write_whole

LARGEST_FILE = 2**20
MOST_WRITTEN = 4 * 2**20
MOST_FILES_WRITTEN = 1000


class _HostFile(NamedTuple):
    data: bytes
    locked: bool = False


class _Change(NamedTuple):
    file_name: str
    era: int  # how often the file had been changed from outside. A change of an earlier era no longer counts
    file: _HostFile | None  # None if it was deleted


class _Known(NamedTuple):
    """The history of one of the host's files, kept to notice changes from outside and to undo ours."""

    era: int
    original: _HostFile | None  # before our changes, so that rewinding can undo them
    on_host: _HostFile | None  # when we last read or wrote it


class Folder(Volume, Disk):
    """The host's files as they are now, with the machine's changes laid over them until they are saved."""

    def __init__(self, path: Path, write_protected: bool, write_back: bool) -> None:
        self.name, self.volume = path.resolve().name or str(path), self
        self._path = path.resolve()
        self._write_protected, self._write_back = write_protected, write_back and not write_protected
        self._changes: tuple[_Change, ...] = ()
        self._known: dict[str, _Known] = {}
        self._failed: object = None  # what could not be saved, and so is not tried again
        super().__init__()
        if self._write_back and not os.access(path, os.W_OK):
            self._write_protected, self.refusal = True, "the folder is read-only"

    @property
    def title(self) -> str:
        return f"The folder {self.name}"

    def _read_host(self, file_name: str) -> _HostFile | None:
        path = self._path / file_name
        try:
            status = path.lstat()
            if not stat.S_ISREG(status.st_mode):
                raise damage(f"{file_name} is a link or a folder, and only ordinary files are used")
            if status.st_size > LARGEST_FILE:
                raise damage(f"{file_name} is over {LARGEST_FILE >> 20} MB, the limit for a file in a folder")
            return _HostFile(path.read_bytes(), _is_locked(status))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise damage(f"cannot read {file_name}: {error.strerror}") from None

    def _changed(self) -> dict[str, _HostFile | None]:
        return {name: file for name, era, file in self._changes if era == self._known[name].era}

    def _unsaved(self) -> dict[str, _HostFile | None]:
        """Return the changes that are not yet on the host, by file name. None means deleted."""
        wanted = {name: known.original for name, known in self._known.items()} | self._changed()
        return {name: file for name, file in wanted.items() if file != self._known[name].on_host}

    def _look_at(self, file_name: str) -> _HostFile | None:
        """Read a file as the machine sees it: our unsaved version, or else what the host has now."""
        unsaved = self._unsaved()
        if file_name in unsaved:
            return unsaved[file_name]
        file, known = self._read_host(file_name), self._known.get(file_name)
        if known is None or known.on_host != file:
            self._known[file_name] = _Known(known.era + 1 if known else 0, file, file)
        return file

    def _set(self, file_name: str, file: _HostFile | None) -> None:
        self._check_writable()
        if file_name not in self._known:
            self._look_at(file_name)
        others = [change for change in self._changes if change.file_name != file_name]
        changes = (*others, _Change(file_name, self._known[file_name].era, file))
        size = sum(len(change.file.data) for change in changes if change.file)
        if file and (size > MOST_WRITTEN or len(changes) > MOST_FILES_WRITTEN):
            limits = f"{MOST_FILES_WRITTEN:,} files and {MOST_WRITTEN >> 20} MB"
            raise DiskError(Fault.DISK_FULL, f"one run can write at most {limits} to a folder")
        self._changes = changes

    def _check_writable(self) -> None:
        if self._write_protected:
            raise self.protected()

    def entries(self) -> Iterator[Entry]:
        try:
            with os.scandir(self._path) as found:
                statuses = {each.name: each.stat() for each in found if each.is_file(follow_symlinks=False)}
        except OSError as error:
            raise damage(f"cannot read the folder: {error.strerror}") from None
        files = {name: (status.st_size, _is_locked(status)) for name, status in statuses.items()}
        for file_name, file in self._unsaved().items():
            files.pop(file_name, None)
            if file:
                files[file_name] = len(file.data), file.locked
        taken = set()
        for file_name in sorted((name for name in files if name[0] != "."), key=_in_order):
            name, kind, _ = forms.parse_name(file_name)
            name = _as_typed(file_name if _as_typed(name) in taken else name)
            taken.add(name)
            size, locked = files[file_name]
            yield Entry(name, kind, locked, 1 + -(-size // SECTOR_SIZE), file_name)

    def find(self, name: str) -> Entry | None:
        """Find a file in any case, by the name that the catalog shows or by its whole name on the host."""
        entries, name = list(self.entries()), _as_typed(name)
        shown = [entry for entry in entries if entry.name == name]
        return next(iter(shown or [entry for entry in entries if _as_typed(str(entry.place)) == name]), None)

    def _file(self, entry: Entry) -> _HostFile:
        if file := self._look_at(str(entry.place)):
            return file
        raise DiskError(Fault.FILE_NOT_FOUND)

    def read(self, entry: Entry) -> Contents:
        data = self._file(entry).data
        try:
            return forms.from_host(str(entry.place), data, self.lower_case)
        except InputError as error:
            raise damage(f"{entry.place}: {error}") from None

    def open(self, entry: Entry) -> File:
        return super().open(entry) if entry.kind == "T" else File(entry)

    def create(self, name: str, kind: str) -> File:
        self._check_writable()
        stem = forms.safe_name(name)
        file_name = stem + {"A": ".bas", "T": ".txt", "B": "#060000"}[kind]
        if forms.parse_name(stem)[:2] == (name[:-4], kind) and kind != "B":
            file_name = stem  # it ends in .BAS or .TXT already
        if self._look_at(file_name):
            raise DiskError(Fault.FILE_TYPE_MISMATCH)
        self._set(file_name, _HostFile(b""))
        return File(Entry(name, kind, False, 1, file_name))

    def put(self, file: File, data: bytes) -> None:
        self._check_writable()
        start, end = file.position, file.position + len(data)
        if end > LARGEST_FILE:
            raise DiskError(Fault.DISK_FULL, f"a file in a folder can hold at most {LARGEST_FILE >> 20} MB")
        if not file.is_dirty and not forms.is_plain_text(self._file(file.entry).data):
            cause = f"{file.entry.place} has characters that the Apple lacks, and writing would lose them"
            raise DiskError(Fault.FILE_LOCKED, cause)
        file.data = file.data[:start].ljust(start, b"\0") + data + file.data[end:]
        file.position, file.is_dirty = end, True

    def write(self, file: File, contents: Contents) -> None:
        old = str(file.entry.place)
        ending, data = forms.to_host(file.entry.kind, contents, self.lower_case).popitem()
        keeps_its_name = file.entry.kind == "T" or old.lower().endswith(ending)
        self._move(old, old if keeps_its_name else forms.split_name(old)[0] + ending, _HostFile(data))

    def _move(self, old: str, new: str, file: _HostFile) -> None:
        if new != old and (self._look_at(new) or self.find(new)):
            raise DiskError(Fault.FILE_LOCKED, f"the folder already has a file named {new}")
        self._set(new, file)
        if new != old:
            self._set(old, None)

    def close(self, file: File) -> None:
        if file.is_dirty:
            file.is_dirty = False
            self.write(file, Contents(file.data))

    def delete(self, entry: Entry) -> None:
        self._set(str(entry.place), None)

    def rename(self, entry: Entry, name: str) -> None:
        old = str(entry.place)
        self._move(old, forms.safe_name(name) + forms.split_name(old)[1], self._file(entry))

    def lock(self, entry: Entry, locked: bool) -> None:
        self._set(str(entry.place), self._file(entry)._replace(locked=locked))

    def format(self, number: int, greeting: str) -> None:
        raise DiskError(Fault.WRITE_PROTECTED, "INIT would erase every file in the folder, so it is refused")

    def snapshot(self) -> object:
        return self._changes

    def restore(self, state: object) -> None:
        if not isinstance(state, tuple) or not all(isinstance(change, _Change) for change in state):
            raise InputError("that snapshot is of a machine with another kind of disk")
        for change in state:
            if change.file_name not in self._known:
                self._look_at(change.file_name)
        self._changes = state

    def save(self) -> None:
        if not self._write_back or self._changes is self._saved or self._changes is self._failed:
            return
        try:
            # Deleting comes last, so that a kill in the middle of a RENAME loses nothing.
            for file_name, file in sorted(self._unsaved().items(), key=lambda item: item[1] is None):
                self._save(file_name, file)
        except (InputError, OSError) as error:
            if self._failed is None:
                self.note(f"the latest changes are not saved: {error}")
            self._failed = self._changes
        else:
            self._saved, self._failed = self._changes, None

    def _save(self, file_name: str, file: _HostFile | None) -> None:
        path, known, found = self._path / file_name, self._known[file_name], self._read_host(file_name)
        if found == known.on_host:
            _write_host(path, file)
            self._known[file_name] = known._replace(on_host=file)
            return
        message = f"something else has changed {file_name}, so it is left alone"
        if file:
            stem, ending = forms.split_name(file_name)
            spare = spare_path(self._path / stem, ending)
            _write_host(spare, file)
            message += f", and this machine's file is saved as {spare.name}"
        self._known[file_name] = _Known(known.era + 1, found, found)
        self.note(message)

    def to_bytes(self) -> bytes:
        """Copy the files that the machine has written to an empty DOS 3.3 disk."""
        image, changed = Image(blank_sectors(), self.name, False), self._changed()
        for entry in self.entries():
            if changed.get(str(entry.place)):
                file = image.volume.create(entry.name, entry.kind)
                image.volume.write(file, self.read(entry))
                image.volume.close(file)
        return image.to_bytes()


def _as_typed(name: str) -> str:
    """Turn a host's name into one that can be typed in a DOS command: at most 30 capitals, with no comma."""
    return name.encode("ascii", "replace").decode().upper().replace(",", "?")[:NAME_LENGTH].rstrip(" ")


def _in_order(file_name: str) -> tuple[str, str]:
    return file_name.upper(), file_name


def _is_locked(status: os.stat_result) -> bool:
    return not status.st_mode & stat.S_IWUSR


def _write_host(path: Path, file: _HostFile | None) -> None:
    if path.exists() and _is_locked(status := path.stat()):
        if status.st_nlink > 1:  # its other names may be outside the folder
            raise InputError(f"{path.name} is read-only, and has other names")
        path.chmod(status.st_mode | stat.S_IWUSR)
    if file is None:
        path.unlink(missing_ok=True)
        return
    write_whole(path, file.data)
    if file.locked:
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
