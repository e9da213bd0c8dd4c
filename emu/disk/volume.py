"""The interfaces that every kind of disk shares: Disk, its Volume of files, and their errors."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from emu.errors import InputError, Note, Remedy
from emu.host.files import StrPath, write_whole

RETURN = 0x8D
HIGH_BITS = bytes(code | 0x80 for code in range(256))
LOW_BITS = bytes(code & 0x7F for code in range(256))
NAME_LENGTH = 30

_KINDS = {"BAS": "A", "BIN": "B", "TXT": "T", "INT": "I"}
_DESCRIPTIONS = {
    "A": "an Applesoft program",
    "B": "a binary file",
    "T": "a text file",
    "I": "an Integer BASIC program, and this machine runs only Applesoft",
    "DIR": "a folder",
    "SYS": "a ProDOS system program, which needs the real ProDOS",
}
_PROGRAMS_SUGGESTED = 12


class Fault(IntEnum):
    """DOS's errors, by the code that ONERR handlers read from location 222."""

    LANGUAGE_NOT_AVAILABLE = 1
    RANGE_ERROR = 2
    NO_DEVICE_CONNECTED = 3  # DOS 3.3 calls this an I/O error
    WRITE_PROTECTED = 4
    END_OF_DATA = 5
    FILE_NOT_FOUND = 6
    VOLUME_MISMATCH = 7
    IO_ERROR = 8
    DISK_FULL = 9
    FILE_LOCKED = 10
    SYNTAX_ERROR = 11
    NO_BUFFERS_AVAILABLE = 12
    FILE_TYPE_MISMATCH = 13
    PROGRAM_TOO_LARGE = 14
    NOT_DIRECT_COMMAND = 15
    # Only ProDOS has these:
    DIRECTORY_FULL = 17
    FILE_NOT_OPEN = 18
    DUPLICATE_FILE_NAME = 19
    FILE_BUSY = 20

    @property
    def message(self) -> str:
        return self.name.replace("_", " ").replace("IO ", "I/O ")


class DiskError(InputError):
    """An error that DOS reports. `cause` tells the user what DOS's few words cannot."""

    def __init__(self, fault: Fault, cause: str = "") -> None:
        super().__init__(cause or fault.message)
        self.fault = fault
        self.cause = cause


class UndoneError(DiskError):
    """The host refused a write, and the disk is back as it was last saved."""


def damage(cause: str) -> DiskError:
    return DiskError(Fault.IO_ERROR, cause)


class Entry(NamedTuple):
    """A file in a catalog."""

    name: str  # on ProDOS, with its folders
    type: str  # as the catalog shows it
    locked: bool
    sectors: int  # on ProDOS, blocks
    place: tuple[int, ...] | str  # where its volume finds it
    label: bytes = b""  # the name as DOS 3.3 stores it, which may show as inverse or flashing

    @property
    def kind(self) -> str:
        """The type by its DOS 3.3 letter, if it has one."""
        return _KINDS.get(self.type, self.type)

    @property
    def description(self) -> str:
        return _DESCRIPTIONS.get(self.kind, f"a file of type {self.type}")


class Contents(NamedTuple):
    data: bytes  # without the header that DOS 3.3 puts first
    address: int = 0  # where a binary file loads; for ProDOS's text files, the length of a record


class File:
    """An open file. Its fields are plain values, so that it can go in a snapshot.

    Each volume has its own subclass. One of this very class is on no disk, and holds all its `data`.
    """

    def __init__(self, entry: Entry, data: bytes = b"") -> None:
        self.entry = entry
        self.data = data  # all of it, or the part that its volume has at hand
        self.position = 0
        self.is_dirty = False


class Volume(ABC):
    """The files on a disk. Any method may raise DiskError."""

    number = 254
    is_prodos = False
    shares_its_space = (
        True  # whether its files have one map of free space, so that undoing a write concerns all
    )
    lower_case = False  # whether programs that are kept as text keep their case

    @abstractmethod
    def entries(self) -> Iterator[Entry]:
        """Yield the files in the catalog's order. If it is damaged, raise DiskError after the sound ones."""

    @abstractmethod
    def read(self, entry: Entry) -> Contents:
        """Read a whole file. The holes in a sparse one read as zeros."""

    @property
    def title(self) -> str:
        return f"DOS 3.3 volume {self.number}"

    def check_catalog(self) -> None:
        """Raise DiskError if the catalog is damaged, even in a part beyond its last file."""
        return

    def flaw(self, entry: Entry) -> str:
        """Describe any damage that `read` passes over, and real DOS would not."""
        return ""

    def size(self, entry: Entry) -> int:
        """Count a file's bytes."""
        return len(self.read(entry).data)

    def find(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.name == name), None)

    def answers_to(self, number: int) -> bool:
        """Say whether a command's V number means this volume. V0 means any volume."""
        return number in (0, self.number)

    def greeting_names(self) -> list[str]:
        """List the names that the program to run first may have, the likeliest first."""
        return ["HELLO"]

    def load(self, entry: Entry) -> Contents:
        """Read a whole file for a command of the Apple's. `read` is for those who only look."""
        return self.read(entry)

    @abstractmethod
    def open(self, entry: Entry) -> File: ...

    @abstractmethod
    def open_at_the_end(self, entry: Entry) -> File:
        """Open a text file where its data ends, as APPEND does."""

    @abstractmethod
    def ahead(self, file: File) -> bytes:
        """Return the next piece of an open file without moving on. It is empty only if there is no data."""

    @abstractmethod
    def close(self, file: File) -> None:
        """Write whatever the file has not yet put on the disk."""

    @abstractmethod
    def create(self, name: str, kind: str) -> File:
        """Make an empty file, and open it."""

    @abstractmethod
    def put(self, file: File, data: bytes) -> None:
        """Write at the file's position, and move on."""

    def put_text(self, file: File, text: bytes) -> None:
        """Do as `put` does with printed characters, which come with the high bit set."""
        self.put(file, text)

    @abstractmethod
    def write(self, file: File, contents: Contents) -> None:
        """Write the whole of a file that has just been opened, as SAVE and BSAVE do."""

    @abstractmethod
    def delete(self, entry: Entry) -> None: ...

    @abstractmethod
    def rename(self, entry: Entry, name: str) -> None: ...

    @abstractmethod
    def lock(self, entry: Entry, locked: bool) -> None: ...

    @abstractmethod
    def format(self, number: int, greeting: str) -> None:
        """Erase the disk, and note the name of the program that it is to start with."""


class Disk(ABC):
    """What goes in a drive: a volume of files, and the means to snapshot it and save it on the host."""

    name: str
    volume: Volume
    has_failed = False  # whether a write has ever failed to reach the file that it was meant for

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._saved = self.snapshot()
        self._refused: object = None  # what `save` could not write, and so does not try again

    @abstractmethod
    def snapshot(self) -> object:
        """Return its contents as an immutable value. It is the same object until something is written."""

    @abstractmethod
    def restore(self, state: object) -> None: ...

    @property
    @abstractmethod
    def writes_back(self) -> bool:
        """Whether its changes are to reach the host."""

    @abstractmethod
    def _write_to_host(self) -> None:
        """Write by the rule in `writing`, or raise DiskError. A disk kept elsewhere counts as saved."""

    @abstractmethod
    def _undo(self) -> None:
        """Go back to what the host has."""

    def commit(self) -> None:
        """Finish a command: its changes reach the host, or else it is undone and raises DiskError."""
        try:
            self._bring_host_up_to_date()
        except DiskError as error:
            if not self.is_unsaved:
                raise
            self._undo()
            self.mark_saved()
            raise UndoneError(error.fault, error.cause) from None

    def save(self) -> None:
        """Write what has changed between commands, as by rewinding. Trouble is left as a note."""
        if self.snapshot() is not self._refused:
            try:
                self._bring_host_up_to_date()
            except DiskError as error:
                if self._refused is None:
                    self._notes.append(error.cause)
                self._refused = self.snapshot() if self.is_unsaved else None

    def _bring_host_up_to_date(self) -> None:
        if self.writes_back and self.snapshot() is not self._saved:
            try:
                self._write_to_host()
            except DiskError:
                self.has_failed = True
                raise
            self._saved, self._refused = self.snapshot(), None

    @abstractmethod
    def to_bytes(self, name: str = "") -> bytes:
        """Return an image of the disk, in the format that a file's name says, or else in its own.

        Raises InputError for a format that cannot be written.
        """

    @property
    def copy_name(self) -> str:
        """A name for a file that holds `to_bytes()`."""
        return f"{self.name}-copy.dsk"

    @property
    def is_unsaved(self) -> bool:
        """Whether it has been written to, and those changes are in no file."""
        return self.snapshot() != self._saved

    def mark_saved(self) -> None:
        self._saved = self.snapshot()

    def keep_copy(self, path: StrPath) -> None:
        write_whole(path, self.to_bytes(Path(path).name))
        self.mark_saved()

    def note(self, message: str) -> None:
        self._notes.append(f"{self.name}: {message}")

    def take_notes(self) -> list[str]:
        taken, self._notes = self._notes, []
        return taken

    def catalog(self) -> tuple[list[Entry], str]:
        """List the files that can be read, and say what damage hides any others."""
        entries = []
        try:
            for entry in self.volume.entries():
                entries.append(entry)
            self.volume.check_catalog()
        except DiskError as error:
            return entries, str(error)
        return entries, ""

    def greeting(self) -> Entry | None:
        """Find the program that the disk starts with."""
        entries = self.catalog()[0]
        named = (entry for name in self.volume.greeting_names() for entry in entries if entry.name == name)
        return next(named, None)

    def file_named(self, name: str) -> Entry:
        """Find a file by a name that a person gave, forgiving its case and any control characters."""
        entries, damaged = self.catalog()
        for spelled in (str, _plainly):
            for entry in entries:
                if spelled(entry.name) == spelled(name):
                    return entry
        if not damaged and (found := self.volume.find(name)):
            return found
        raise InputError(Note(f"{self.name} has no file named {name}; ", damaged or self.advice()))

    def advice(self) -> str:
        names = [entry.name for entry in self.catalog()[0] if entry.kind == "A"]
        if not names:
            return "it holds no Applesoft program"
        more = (", and more that ", Remedy.SEE_THE_CATALOG) * (len(names) > _PROGRAMS_SUGGESTED)
        return Note(Remedy.NAME_A_PROGRAM, ": ", ", ".join(names[:_PROGRAMS_SUGGESTED]), *more)


def _plainly(name: str) -> str:
    return "".join(character for character in name.upper() if character >= " ").strip()


def spare_path(stem: Path, ending: str) -> Path:
    """Find a name that no file has, by putting a number between a stem and an ending."""
    number = 2
    while (spare := stem.with_name(f"{stem.name}-{number}{ending}")).exists() or spare.is_symlink():
        number += 1
    return spare
