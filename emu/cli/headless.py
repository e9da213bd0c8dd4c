"""Running with no display and no pacing, for `run` and for the piped prompt."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from emu.bus import CYCLES_PER_SECOND
from emu.cli.options import print_notes
from emu.machine import Machine, Result
from emu.progress import Progress

EXIT_STATUSES = {"end": 0, "error": 1, "break": 3, "input": 3, "limit": 3}


class Headless:
    """Runs a machine, prints what it prints unless `quiet`, and makes the pictures that `args` ask for."""

    def __init__(self, machine: Machine, args: Namespace, quiet: bool = False) -> None:
        self._machine = machine
        self._args = args
        self._quiet = quiet
        self._line_is_open = False
        self._film = None
        if args.gif:
            from emu.video.film import Film

            self._film = Film(args.colour)
        if args.inspect:
            print("applesoft: the inspector needs a window, so it stays shut", file=sys.stderr)

    def run(self) -> Iterator[Result]:
        """Run to the next stop or to the limit, a second at a time, so that output appears as it is made."""
        machine = self._machine
        deadline = machine.cycles + self._args.max_seconds * CYCLES_PER_SECOND
        with Progress("emulated seconds") as progress:
            while True:
                seconds = min(1, (deadline - machine.cycles) / CYCLES_PER_SECOND)
                result = self._film.record(machine, seconds) if self._film else machine.run(seconds)
                self.print(result.text)
                print_notes(machine)
                yield result
                if result.stop != "limit" or deadline - result.cycles < 1:
                    return
                if self._quiet:  # otherwise it would break into the program's own output
                    progress.advance()

    def finish(self, stop: str) -> int:
        """Say why the run stopped short, if it did, and write the pictures. Returns the exit status."""
        if self._line_is_open:
            self.print("\n")
        if stop == "input" and not self._quiet:
            print("applesoft: stopped, because the program wants a key and none is left", file=sys.stderr)
        if stop == "limit" and not self._quiet:
            seconds = self._args.max_seconds
            print(f"applesoft: stopped after {seconds:g} emulated seconds (--max-seconds)", file=sys.stderr)
        if self._args.screenshot:
            from emu.video.frame import capture
            from emu.video.still import save_screenshot

            save_screenshot(self._args.screenshot, capture(self._machine), self._args.colour)
        if self._film:
            self._film.save(self._args.gif)
        return EXIT_STATUSES[stop]

    def print(self, text: str) -> None:
        if text and not self._quiet:
            print(text, end="", flush=True)
            self._line_is_open = not text.endswith("\n")
