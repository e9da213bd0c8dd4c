"""Where a session reads and writes the user's files, and how the user points to one."""

import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from emu.disk import is_disk, open_disk
from emu.disk.volume import Disk
from emu.errors import InputError
from emu.host.files import write_whole
from emu.listing import Listing, read_listing
from emu.listing.escapes import printable
from emu.session.cards import Card, Choice, Text, Tone
from emu.session.dialogs import Dialog, ask, confirm

_NEVER_PROGRAMS = (".png", ".gif", ".jpg", ".pdf", ".py", ".json", ".exe")


class FileStore:
    """The files of this computer. A front end that keeps files elsewhere overrides these methods."""

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises if it may not look)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)  # noqa: PTH112

    def contents(self, folder: Path) -> list[Path]:
        return list(folder.iterdir())

    def read_listing(self, path: Path, lower_case: bool) -> Listing:
        return read_listing(path, lower_case)

    def is_disk(self, path: Path) -> bool:
        return is_disk(path)

    def open_disk(self, path: Path, write_back: bool) -> Disk:
        return open_disk(path, write_back=write_back)

    def write(self, path: Path, data: bytes) -> None:
        write_whole(path, data)

    def rescue(self, what: str, name: Path, data: bytes) -> None:
        """Write a file under a numbered form of `name`, here or else at home, and say where `what` went."""
        try:
            self.write(path := self.free_name(name.stem, name.suffix), data)
        except InputError:
            self.write(path := self.free_name(name.stem, name.suffix, Path.home()), data)
        with suppress(OSError):  # the terminal may be gone
            print(printable(f"Your {what} is in {path}"), file=sys.stderr)

    def free_name(self, stem: str, suffix: str, folder: Path = Path()) -> Path:
        """Return a numbered name that no file has yet."""
        return next(
            path for number in count(1) if not self.exists(path := folder / f"{stem}-{number}{suffix}")
        )


def file_to_open(files: FileStore, folder: Path) -> Dialog[Path]:
    """Let the user take a file from a list, going from folder to folder, or type its name."""
    while True:
        listed = {Choice("..", detail="up one folder"): Path(os.path.normpath(folder / ".."))}
        shown = [path for path in files.contents(folder) if _may_be_opened(path)]
        for path in sorted(shown, key=lambda path: (not files.is_folder(path), path.name.casefold())):
            listed[Choice(printable(path.name), detail="folder" * files.is_folder(path))] = path
        choices = (Choice("Open the name typed above", group="typed"), *listed)
        where = Text(printable(str(folder.resolve())), Tone.FAINT)
        answer = yield Card("Open a program or a disk", (where,), choices, selected=None, entry="")
        path = folder / _to_path(answer) if isinstance(answer, str) else listed[choices[answer]]
        if not files.is_folder(path):
            return path
        folder = path


def file_to_write(files: FileStore, title: str, suggestion: Path, ours: Path | None = None) -> Dialog[Path]:
    """Ask for a file's name. Only `ours` is replaced without a question."""
    while True:
        path = _to_path((yield from ask(title, str(suggestion), "Save")))
        if path == ours or not files.exists(path):
            return path
        if (yield from confirm("Replace the file?", printable(f"There is already a file named {path}."))):
            return path


def _may_be_opened(path: Path) -> bool:
    return not path.name.startswith(".") and path.suffix.lower() not in _NEVER_PROGRAMS


def _to_path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser fails on an unknown user)
