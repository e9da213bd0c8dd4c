"""Describes the program that is explored or compared, and the machine that it runs on."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from emu.applesoft.model import Program
from emu.disk import open_disk
from emu.listing import Listing
from emu.listing.escapes import line_text, printable
from emu.listing.program import split_number
from emu.machine import Machine, Snapshot
from emu.peripherals.draws import Draws
from emu.porting.script import Script

_program = lru_cache(maxsize=2)(Program)

ERROR_MESSAGE = re.compile(r"\n(\?[A-Z' ]+ ERROR)\a?( IN \d+)?\Z")


class Subject(NamedTuple):
    listing: Listing
    rom: Path | None = None
    cpu: str | None = None
    lower_case: bool = False
    max_seconds: float = 600  # of the Apple's time, for one script
    disks: tuple[Path, ...] = ()  # what a program writes to them stays in memory

    def machine(self) -> Machine:
        """Switch on a machine, and load the listing."""
        disks = [open_disk(path) for path in self.disks]
        machine = Machine(self.rom, self.cpu, disks, lower_case=self.lower_case)
        machine.load(self.listing._replace(notes=()))
        return machine

    def started(self, script: Script) -> tuple[Machine, Draws]:
        """Return a machine that is about to run the listing on a script. The next call may take it back."""
        machine, draws, switched_on = _workbench(self)
        machine.restore(switched_on)
        machine.bus.transcript.sources, draws.listener, draws.chosen = None, None, dict(script.chosen)
        machine.start(script.seed)
        machine.type(script.keys)
        return machine, draws

    @property
    def program(self) -> Program:
        return _program(self.listing.lines)

    def source(self, number: int) -> str:
        """Return the text of a line, as the user wrote it if we have that."""
        typed = (
            row.strip() for row in self.listing.typed[::-1] if (split_number(row) or [None])[0] == number
        )
        listed = (line_text(line, self.lower_case) for line in self.listing.lines if line.number == number)
        return printable(next(typed, "") or next(listed, ""))


@lru_cache(maxsize=2)  # so that the listing is compiled only once
def _workbench(subject: Subject) -> tuple[Machine, Draws, Snapshot]:
    machine = subject.machine()
    return machine, machine.control_draws(), machine.snapshot()


def error_message(text: str, notes: list[str]) -> str:
    """Say which error stopped a run, given what it printed last and the machine's notes."""
    if found := ERROR_MESSAGE.search(text):
        return found[1]
    return re.sub(r"^in line \d+, ", "", notes[-1]) if notes else text.strip().rpartition("\n")[2]
