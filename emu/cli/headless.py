"""Runs a machine at full speed with no display, for `run` and for the piped prompt."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from emu.cli.camera import Camera
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.host.progress import Progress
from emu.host.quoting import tell
from emu.machine import Machine, Result

EXIT_STATUSES = {"end": 0, "error": 1, "break": 3, "input": 3, "limit": 3}


class Headless:
    """Runs a machine, prints what it prints unless `quiet`, and makes the pictures that `args` ask for."""

    def __init__(self, machine: Machine, args: Namespace, quiet: bool = False) -> None:
        self._machine = machine
        self._args = args
        self._quiet = quiet
        self._line_is_open = False
        self._camera = Camera(args)
        if args.inspect and not args.screenshot:
            self._tell(["with no window, the inspector shows only in a --screenshot"])

    def run(self) -> Iterator[Result]:
        """Run to the next stop or to the limit, a second at a time, so that output appears as it is made."""
        machine = self._machine
        deadline = machine.cycles + self._args.max_seconds * CYCLES_PER_SECOND
        with Progress("emulated seconds") as progress:
            uncounted = 0
            while True:
                seconds = min(1, (deadline - machine.cycles) / CYCLES_PER_SECOND)
                result = self._camera.run(machine, seconds)
                notes = machine.take_notes()
                if notes or (result.text and not self._quiet):
                    progress.clear()
                self.print(result.text)
                self._tell(notes)
                if result.stop == "input" and self._lacks_last_return():
                    machine.type("\n")
                    result = result._replace(stop="limit")  # as for any other slice that leaves more to run
                yield result
                if result.stop != "limit" or deadline - result.cycles < 1:
                    return
                uncounted += 1
                if not self._line_is_open:  # or it would write over the program's own output
                    progress.advance(uncounted)
                    uncounted = 0

    def finish(self, stop: str) -> int:
        """Say why the run stopped short, if it did, and write the pictures. Returns the exit status."""
        if self._line_is_open:
            self.print("\n")
        if stop == "input" and not self._quiet:
            self._tell(["stopped, because the program wants a key and none is left"])
        if stop == "limit" and not self._quiet:
            self._tell([f"stopped after {self._args.max_seconds:g} emulated seconds (--max-seconds)"])
        self._camera.save(self._machine, self._args.inspect)
        has_lost_work = self._machine.has_lost_work()
        self._tell(self._machine.take_notes())
        return EXIT_STATUSES[stop] or EXIT_STATUSES["error"] * has_lost_work

    def print(self, text: str) -> None:
        if text and not self._quiet:
            print(text, end="", flush=True)
            self._line_is_open = not text.endswith("\n")

    def _lacks_last_return(self) -> bool:
        """Tell whether INPUT is waiting only because the keys file has no newline after its last line."""
        last_key = self._machine.bus.keyboard.script[-1:]
        from_file = getattr(self._args, "keys_file", None)
        return bool(from_file) and last_key not in (b"", b"\r") and self._machine.wants_a_line

    def _tell(self, notes: list[str]) -> None:
        if notes and self._line_is_open and sys.stdout.isatty():
            self.print("\n")
        for note in notes:
            tell("applesoft", note)
