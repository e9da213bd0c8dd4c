"""Saving the program in a live machine as text, and never losing one that is not saved."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from emu.applesoft.tokens import Line
from emu.engine import Status
from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.listing import Listing
from emu.listing.escapes import listing_text
from emu.listing.tail import tail_in
from emu.machine import Machine
from emu.session.dialogs import Dialog, confirm
from emu.session.disks import holds
from emu.session.files import FileStore, file_to_write
from emu.session.front_end import Drafts
from emu.session.subjects import LiveMachine

_USUAL_NAME = Path("program.bas")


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
        # This is only a trial, and `machine.advance` would write any disk or printout to the host.
        status = machine.engine.run(machine.bus.cycles + CYCLES_PER_SECOND)
        if status is Status.WAITING:
            return machine.engine.position() is None
        if status is Status.RUNNING and (keyboard.latch, keyboard.typed) == typed:
            break  # a direct statement goes on and on
    return False


class ProgramFile:
    """It knows whether the program has changed since it was opened or saved. Messages go to `tell`."""

    def __init__(
        self,
        live: LiveMachine,
        path: Path | None,
        tell: Callable[[str], None],
        files: FileStore | None = None,
        drafts: Drafts | None = None,
    ) -> None:
        self._live = live
        self._tell = tell
        self._files = files or FileStore()
        self._drafts = drafts
        self._path = path or _USUAL_NAME
        self._kept = live.machine.program
        self._drafted: list[Line] = []
        self._last_looked_for: tuple[list[Line], list[object]] = ([], [])  # with the disks as they were
        # Only a file that we wrote is replaced unasked: any other may hold more than its program.
        self._written: Path | None = None

    def save(self) -> Dialog[None]:
        typed = typed_program(self._live.machine)
        if not typed.program:
            raise InputError("There is no program to save.")
        yield from self._save(typed)

    def offer_to_save(self) -> Dialog[None]:
        typed = typed_program(self._live.machine)
        question = confirm("Save your program first?", "If you do not, your changes to it will be lost.")
        if self._is_unsaved(typed.program) and (yield from question):
            yield from self._save(typed)

    def replace(self, listing: Listing, path: Path | None = None) -> Dialog[None]:
        """Offer to save the program, and then load another."""
        yield from self.offer_to_save()
        self._live.reset()
        self._live.driver.apply(lambda machine: machine.load(listing))
        self.count_as_saved(path)

    def count_as_saved(self, path: Path | None = None) -> None:
        self._path, self._kept = path or _USUAL_NAME, self._live.machine.program

    def take_changes(self) -> str:
        """Return the program's text if it is unsaved, for a caller that will store it."""
        machine = self._live.machine
        if machine.is_running or self._live.driver.replaying or not self._is_unsaved(machine.program):
            return ""
        self._kept = machine.program
        return self._text(self._kept)

    def count_as_unsaved(self, path: Path) -> None:
        """Treat the program as new typing, which has a recovery copy from now on."""
        self._path, self._kept = path, []
        self._draft(self._live.machine.program)

    def keep_draft(self) -> None:
        """Bring the recovery copy up to date. If that fails, say so once, and go on without."""
        if self._drafts and not self._live.driver.replaying:
            program = self._live.machine.program
            try:
                self._draft(program if self._is_unsaved(program) else [])
            except (InputError, OSError) as error:
                self._drafts = None
                self._tell(f"No recovery copy can be kept, so save often: {error}")

    def drop_draft(self) -> None:
        with suppress(OSError):
            self._draft([])

    def rescue(self) -> None:
        """Save any changes under a new name, when there is no chance to ask."""
        try:
            program = typed_program(self._live.machine).program
        except Exception:  # a fault in the engine may be the very reason that we are leaving
            program = self._live.machine.program
        with suppress(InputError, OSError):
            self._draft(program if self._is_unsaved(program) else [])
        if self._is_unsaved(program):
            self._files.rescue("unsaved program", Path("unsaved.bas"), self._text(program).encode())

    def _is_unsaved(self, program: list[Line]) -> bool:
        if program and program != self._kept and self._is_on_a_disk(program):
            self._kept = program
        return bool(program) and program != self._kept

    def _is_on_a_disk(self, program: list[Line]) -> bool:
        """Say whether it has just been loaded from a disk, or saved on one that is itself in a file."""
        disks = self._live.machine.disks
        before, self._last_looked_for = self._last_looked_for, (program, [disk.snapshot() for disk in disks])
        if before == self._last_looked_for:
            return False
        return any(holds(disk, program) for disk in disks if program != before[0] or not disk.is_unsaved)

    def _text(self, program: list[Line]) -> str:
        return listing_text(program, tail_in(self._live.machine.bus.memory)) if program else ""

    def _draft(self, program: list[Line]) -> None:
        if self._drafts and program != self._drafted:
            self._drafts.keep(self._path.name, self._text(program))
            self._drafted = program

    def _save(self, typed: Typed) -> Dialog[None]:
        path = yield from file_to_write(self._files, "Save the program as", self._path, self._written)
        self._files.write(path, self._text(typed.program).encode())
        self._path, self._written, self._kept = path, path, typed.program
        remark = f", with line {typed.unfinished.number} as far as it is typed" if typed.unfinished else ""
        self._tell(f"Saved {path}{remark}")
