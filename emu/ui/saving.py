"""Saving the program in a live machine as text, and opening another."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path

from emu.applesoft.tokens import Line
from emu.errors import InputError
from emu.files import write_whole
from emu.listing import read_listing
from emu.listing.escapes import listing_text
from emu.ui.dialogs import Dialog, ask, confirm
from emu.ui.subjects import LiveMachine


def free_name(stem: str, suffix: str, folder: Path = Path()) -> Path:
    """A numbered file that does not exist yet."""
    return next(path for number in count(1) if not (path := folder / f"{stem}-{number}{suffix}").exists())


class ProgramFile:
    """Knows whether the program has changed since it was opened or saved. Messages go to `tell`."""

    def __init__(self, live: LiveMachine, path: Path | None, tell: Callable[[str], None]) -> None:
        self._live = live
        self._tell = tell
        self._path = path
        self._kept = live.machine.program
        # Only a file that we wrote is replaced unasked: any other may hold more than its program.
        self._written: Path | None = None

    def is_unsaved(self) -> bool:
        program = self._program()
        return bool(program) and program != self._kept

    def save(self) -> Dialog[None]:
        if not self._program():
            raise InputError("there is no program to save")
        while True:
            path = _to_path((yield from ask("Save as", str(self._path or "program.bas"))))
            if path == self._written or not path.is_file() or (yield from confirm(f"Replace {path}?")):
                break
        self._write(path)
        self._tell(f"Saved {path}")

    def offer_to_save(self) -> Dialog[None]:
        if self.is_unsaved() and (yield from confirm("Save your program first?")):
            yield from self.save()

    def open(self, path: Path | None = None) -> Dialog[Path]:
        path = path or _to_path((yield from ask("Open")))
        listing = read_listing(path)
        yield from self.offer_to_save()
        self._live.reset()
        self._live.driver.apply(lambda machine: machine.load(listing))
        self._path, self._kept = path, self._live.machine.program
        self._tell(f"Opened {path}. Type RUN or LIST.")
        return path

    def rescue(self) -> Path:
        """Save under a new name, here or else at home, when there is no chance to ask."""
        try:
            return self._write(free_name("unsaved", ".bas"))
        except InputError:
            return self._write(free_name("unsaved", ".bas", Path.home()))

    def _program(self) -> list[Line]:
        self._live.catch_up()
        return self._live.machine.program

    def _write(self, path: Path) -> Path:
        program = self._program()
        write_whole(path, listing_text(program).encode())
        self._path, self._written, self._kept = path, path, program
        return path


def _to_path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser fails on an unknown user)
