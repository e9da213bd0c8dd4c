"""Saving the program in a live machine as text, and opening another."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from emu.applesoft.tokens import Line
from emu.engine import Status
from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.listing.escapes import listing_text
from emu.machine import Machine
from emu.session.dialogs import Dialog, ask, confirm
from emu.session.files import FileStore
from emu.session.subjects import LiveMachine


class Typed(NamedTuple):
    program: list[Line]
    unfinished: Line | None = None  # one of its lines, which still lacks its Return


def typed_program(machine: Machine) -> Typed:
    """Return the program as it will be once all the typing is entered. The machine is left as it is."""
    before = machine.snapshot()
    try:
        if not _take_typed_keys(machine):
            return Typed(machine.program)
        entered = machine.program
        machine.type("\n")
        finished = machine.program if _take_typed_keys(machine) else []
        added = set(finished) - set(entered)
        if len(added) == 1 and len(finished) >= len(entered):  # a line, then, and not a command
            return Typed(finished, added.pop())
        return Typed(entered)
    finally:
        machine.restore(before)
        machine.take_notes()


def _take_typed_keys(machine: Machine) -> bool:
    """Let the machine read the keys that are waiting, and return whether it then waits at the prompt."""
    keyboard = machine.bus.keyboard
    while machine.engine.position() is None:
        typed = keyboard.latch, keyboard.typed
        if machine.advance(CYCLES_PER_SECOND) is Status.WAITING:
            return machine.engine.position() is None
        if (keyboard.latch, keyboard.typed) == typed:  # a direct statement goes on and on
            break
    return False


class ProgramFile:
    """It knows whether the program has changed since it was opened or saved. Messages go to `tell`."""

    def __init__(
        self,
        live: LiveMachine,
        path: Path | None,
        tell: Callable[[str], None],
        files: FileStore | None = None,
    ) -> None:
        self._files = files or FileStore()
        self._live = live
        self._tell = tell
        self._path = path
        self._kept = live.machine.program
        # Only a file that we wrote is replaced unasked: any other may hold more than its program.
        self._written: Path | None = None

    def save(self) -> Dialog[None]:
        typed = typed_program(self._live.machine)
        if not typed.program:
            raise InputError("there is no program to save")
        yield from self._save(typed)

    def offer_to_save(self) -> Dialog[None]:
        typed = typed_program(self._live.machine)
        if self._is_unsaved(typed.program) and (yield from confirm("Save your program first?")):
            yield from self._save(typed)

    def open(self, path: Path | None = None) -> Dialog[Path]:
        path = path or _to_path((yield from ask("Open")))
        listing = self._files.read_listing(path)
        yield from self.offer_to_save()
        self._live.reset()
        self._live.driver.apply(lambda machine: machine.load(listing))
        self._path, self._kept = path, self._live.machine.program
        self._tell(f"Opened {path}. Type RUN or LIST.")
        return path

    def rescue(self) -> None:
        """Save any changes under a new name, here or else at home, when there is no chance to ask."""
        try:
            program = typed_program(self._live.machine).program
        except Exception:  # a fault in the engine may be the very reason that we are leaving
            program = self._live.machine.program
        if not self._is_unsaved(program):
            return
        try:
            self._write(program, self._files.free_name("unsaved", ".bas"))
        except InputError:
            self._write(program, self._files.free_name("unsaved", ".bas", Path.home()))
        with suppress(OSError):  # the terminal may be gone
            print(f"Your unsaved program is in {self._path}", file=sys.stderr)

    def _is_unsaved(self, program: list[Line]) -> bool:
        return bool(program) and program != self._kept

    def _save(self, typed: Typed) -> Dialog[None]:
        while True:
            path = _to_path((yield from ask("Save as", str(self._path or "program.bas"))))
            if (
                path == self._written
                or not self._files.exists(path)
                or (yield from confirm(f"Replace {path}?"))
            ):
                break
        self._write(typed.program, path)
        remark = f", with line {typed.unfinished.number} as far as it is typed" if typed.unfinished else ""
        self._tell(f"Saved {path}{remark}")

    def _write(self, program: list[Line], path: Path) -> None:
        self._files.write(path, listing_text(program).encode())
        self._path, self._written, self._kept = path, path, program


def _to_path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser fails on an unknown user)
