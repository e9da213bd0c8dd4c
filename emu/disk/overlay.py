"""A folder's files as bytes: what the host has now, with the machine's unsaved changes laid over it."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from emu.disk.forms import split_name
from emu.disk.volume import DiskError, Fault, damage
from emu.disk.writing import ChangedError, Version, is_locked, write_after, write_beside, write_over

LARGEST_FILE = 2**20
MOST_WRITTEN = 4 * 2**20
MOST_FILES_WRITTEN = 1000


class _Change(NamedTuple):
    name: str
    era: int  # one of an earlier era than its file's no longer counts
    version: Version | None


class Changes(NamedTuple):
    """All that the machine has written. It is all tuples, so that those who keep snapshots can weigh it."""

    files: tuple[_Change, ...] = ()


class _Known(NamedTuple):
    """The history of one of the host's files, kept to notice changes from outside and to undo ours."""

    era: int  # how often it has been changed from outside
    original: Version | None  # before our changes, so that rewinding can undo them
    on_host: Version | None  # when we last read or wrote it


def too_large() -> DiskError:
    return DiskError(Fault.DISK_FULL, f"a file in a folder can hold at most {LARGEST_FILE >> 20} MB")


def changed_outside(file_name: str, spare: str = "") -> DiskError:
    kept = f", and this machine's file is saved as {spare}" if spare else ""
    return damage(f"something else has changed {file_name} since it was read, so it is left alone{kept}")


class Overlay:
    def __init__(self, path: Path) -> None:
        self.changes = Changes()
        self._path = path
        self._by_name: dict[str, _Change] = {}  # the same changes
        self._known: dict[str, _Known] = {}
        self._unsaved: dict[str, Version | None] = {}  # the files on which we and the host differ
        self._additions: set[str] = set()  # those of them that only add to the end
        self._stamps: dict[str, tuple[int, ...]] = {}  # of files just after we wrote them

    def names(self) -> Iterable[str]:
        """Name the ordinary files."""
        try:
            with os.scandir(self._path) as found:
                names = {each.name for each in found if each.is_file(follow_symlinks=False)}
        except OSError as error:
            raise damage(f"cannot read the folder: {error.strerror}") from None
        return names - self._unsaved.keys() | {name for name, new in self._unsaved.items() if new}

    def size_and_lock(self, name: str) -> tuple[int, bool]:
        if version := self._unsaved.get(name):
            return len(version.data), version.locked
        with suppress(OSError):  # reading it will say what is wrong
            status = (self._path / name).lstat()
            return status.st_size, is_locked(status)
        return 0, False

    def get(self, name: str, trusts_the_clock: bool = False) -> Version | None:
        """Read a file as the machine sees it: our unsaved version, or else what the host has now.

        A caller that will replace no byte may trust the file's size and time to show it unchanged.
        """
        if name in self._unsaved:
            return self._unsaved[name]
        if trusts_the_clock and self._stamps.get(name) == self._stamp(name):
            return self._known[name].on_host
        found, known = self._read(name), self._known.get(name)
        if known is None or known.on_host != found:
            if known and known.on_host and found and known.on_host.data == found.data:
                self._known[name] = known._replace(on_host=found)  # only its lock has changed
            else:
                self._known[name] = _Known(known.era + 1 if known else 0, found, found)
            self._stamps.pop(name, None)
        return self._known[name].on_host

    def era(self, name: str) -> int:
        return self._known[name].era

    def is_written(self, name: str) -> bool:
        return name in self._by_name and self._by_name[name].era == self.era(name)

    def set(self, name: str, version: Version | None, only_adds: bool = False) -> None:
        """Replace or delete a file that has just been read with `get`."""
        if version and len(version.data) > LARGEST_FILE:
            raise too_large()
        files = self._by_name | {name: _Change(name, self.era(name), version)}
        sizes = [len(each.data) for _, _, each in files.values() if each]
        if version and (sum(sizes) > MOST_WRITTEN or len(sizes) > MOST_FILES_WRITTEN):
            limits = f"{MOST_FILES_WRITTEN:,} files and {MOST_WRITTEN >> 20} MB"
            raise DiskError(Fault.DISK_FULL, f"one run can write at most {limits} to a folder")
        if only_adds and name not in self._unsaved:
            self._additions.add(name)
        elif not only_adds:
            self._additions.discard(name)
        self.changes, self._by_name = Changes(tuple(files.values())), files
        self._compare(name)

    def spare_name(self, name: str) -> str:
        """Find a name like this one that no file has."""
        (stem, ending), number = split_name(name), 2
        while os.path.lexists(self._path / (spare := f"{stem}-{number}{ending}")) or self.get(spare):
            number += 1
        return spare

    def restore(self, changes: Changes) -> None:
        for name in {change.name for change in changes.files} - self._known.keys():
            self.get(name)
        self.changes, self._by_name = changes, {change.name: change for change in changes.files}
        self._additions.clear()
        for name in self._known:
            self._compare(name)

    def _compare(self, name: str) -> None:
        known = self._known[name]
        wanted = self._by_name[name].version if self.is_written(name) else known.original
        if wanted == known.on_host:
            self._unsaved.pop(name, None)
        else:
            self._unsaved[name] = wanted

    def save(self) -> None:
        """Bring the host up to date. After a DiskError, the files that were not reached are still unsaved."""
        # Deleting comes last, so that a kill or a failure in the middle of a RENAME loses nothing.
        for name, new in sorted(self._unsaved.items(), key=lambda item: item[1] is None):
            path, known = self._path / name, self._known[name]
            try:
                if name in self._additions and known.on_host and new:
                    write_after(path, known.on_host, new)
                else:
                    write_over(path, known.on_host, new)
            except ChangedError:
                stem, ending = split_name(name)
                spare = write_beside(self._path / stem, ending, new).name if new else ""
                self._give_up(name)
                raise changed_outside(name, spare) from None
            self._known[name], self._stamps[name] = known._replace(on_host=new), self._stamp(name)
            del self._unsaved[name]
            self._additions.discard(name)

    def undo(self) -> None:
        """Drop the changes that are not saved."""
        undone = {name: _Change(name, self.era(name), self._known[name].on_host) for name in self._unsaved}
        self.restore(Changes(tuple((self._by_name | undone).values())))

    def _give_up(self, name: str) -> None:
        """Leave a file to whoever has changed it."""
        del self._unsaved[name]
        self._known[name] = _Known(self.era(name) + 1, None, None)
        self._stamps.pop(name, None)

    def _stamp(self, name: str) -> tuple[int, ...]:
        with suppress(OSError):
            status = (self._path / name).lstat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_mode
        return ()

    def _read(self, name: str) -> Version | None:
        path = self._path / name
        try:
            status = path.lstat()
            if not stat.S_ISREG(status.st_mode):
                raise damage(f"{name} is a link or a folder, and only ordinary files are used")
            if status.st_size > LARGEST_FILE:
                raise damage(f"{name} is over {LARGEST_FILE >> 20} MB, the limit for a file in a folder")
            return Version(path.read_bytes(), is_locked(status))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise damage(f"cannot read {name}: {error.strerror}") from None
